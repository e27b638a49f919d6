CREATE {{#replace}}OR REPLACE TABLE{{/replace}}{{^replace}}TABLE IF NOT EXISTS{{/replace}} {{table}} AS {{table}}_local
ENGINE = Distributed('{{cluster}}', currentDatabase(), '{{table}}_local', cityHash64(CAST(cluster AS String)))
