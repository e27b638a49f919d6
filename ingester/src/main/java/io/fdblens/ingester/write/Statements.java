package io.fdblens.ingester.write;

import static java.util.concurrent.TimeUnit.DAYS;

import com.clickhouse.data.ClickHouseFormat;
import io.fdblens.core.clickhouse.ClickHouse;
import io.fdblens.core.clickhouse.Sql;
import io.fdblens.ingester.block.Answer;
import io.fdblens.ingester.block.NativeBlock;
import java.io.IOException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;

/** Runs this package's SQL files for one batch, whose manifest gives them their parameters. */
final class Statements {
  private final ClickHouse clickHouse;
  private final Map<String, Object> parameters;

  private Statements(ClickHouse clickHouse, Map<String, Object> parameters) {
    this.clickHouse = clickHouse;
    this.parameters = parameters;
  }

  /** Inserts that race must have the same token. */
  static Statements of(ClickHouse clickHouse, String cluster, Manifest manifest, String token) {
    Manifest.Retention days = manifest.retention();
    Settling.Step settling = manifest.settling();
    long now = manifest.ingestedAt();
    Map<String, Object> parameters = new HashMap<>();
    parameters.put("token", token + "/" + cluster);
    parameters.put("cluster", cluster);
    parameters.put("batch", manifest.batch());
    parameters.put("day", LocalDate.ofEpochDay(manifest.day()));
    parameters.put("now", now);
    parameters.put("expires", now + DAYS.toSeconds(days.operations()));
    parameters.put(
        "details_expire", now + DAYS.toSeconds(Math.min(days.mutations(), days.operations())));
    parameters.put("rollups_expire", now + DAYS.toSeconds(days.rollups()));
    parameters.put("blame_after", settling.blame().after());
    parameters.put("blame_through", settling.blame().through());
    parameters.put("winners_after", settling.winnersAfter());
    parameters.put("seal_after", settling.seal().after());
    return new Statements(clickHouse, parameters);
  }

  Statements with(String name, Object value) {
    Map<String, Object> changed = new HashMap<>(parameters);
    changed.put(name, value);
    return new Statements(clickHouse, changed);
  }

  /** Fills a table inside the server. */
  void derive(String table) {
    clickHouse.execute(Sql.load("ingester/derive/" + table, Map.of("table", table)), once());
  }

  void insert(String file, String table, NativeBlock rows) {
    Map<String, String> layout =
        Map.of("table", table, "names", rows.names(), "structure", rows.structure());
    clickHouse.insert(
        Sql.load("ingester/insert/" + file, layout),
        once(),
        ClickHouseFormat.Native,
        rows::writeTo);
  }

  interface Reader<T> {
    T read(Answer answer) throws IOException;
  }

  <T> T read(String file, ClickHouseFormat format, Reader<T> reader) {
    return clickHouse.query(
        Sql.load("ingester/" + file), parameters, format, in -> reader.read(new Answer(in)));
  }

  private Map<String, Object> once() {
    return with(ClickHouse.TOKEN, parameters.get("batch") + "/" + parameters.get("token"))
        .parameters;
  }
}
