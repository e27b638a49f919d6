CREATE TABLE IF NOT EXISTS {{table}} AS {{table}}_local
ENGINE = Distributed('{{cluster}}', currentDatabase(), '{{table}}_local', cityHash64(CAST(cluster AS String)));
