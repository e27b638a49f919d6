package io.fdblens.cli;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.ClickHouseSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * Where the history is. The login comes from the environment, since any user of the machine can see
 * flags.
 */
final class ClickHouseOptions {
  @Option(
      names = "--clickhouse",
      paramLabel = "URL",
      description =
          "ClickHouse's HTTP address, such as http://localhost:8123. The login comes from CLICKHOUSE_USER and CLICKHOUSE_PASSWORD or CLICKHOUSE_PASSWORD_FILE.")
  private @Nullable String url;

  @Option(names = "--database", paramLabel = "NAME", description = "Default: fdb_profiles.")
  private @Nullable String database;

  @Option(
      names = "--clickhouse-ca",
      paramLabel = "FILE",
      description = "PEM certificates to trust for an https URL.")
  private @Nullable Path ca;

  /** Flags win over the configuration. Empty if neither gives a URL. */
  Optional<Endpoint> endpoint(ClickHouseSpec configured) {
    Map<String, String> environment = System.getenv();
    String passwordFile = environment.get("CLICKHOUSE_PASSWORD_FILE");
    return Optional.ofNullable(url == null ? configured.url() : url)
        .map(
            address ->
                new Endpoint(
                    address,
                    database == null ? configured.database() : database,
                    environment.getOrDefault("CLICKHOUSE_USER", "default"),
                    passwordFile == null
                        ? environment.getOrDefault("CLICKHOUSE_PASSWORD", "")
                        : read(Path.of(passwordFile), "password file"),
                    ca == null ? null : read(ca, "CA file")));
  }

  Endpoint required(ClickHouseSpec configured) {
    return endpoint(configured)
        .orElseThrow(
            () ->
                new Problem(
                    BadInput.USAGE, "give --clickhouse URL, or clickhouse.url in --config"));
  }

  private static String read(Path file, String what) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new Problem(
          BadInput.FILE, "the %s %s is missing or unreadable".formatted(what, file), e);
    }
  }
}
