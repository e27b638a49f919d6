package io.fdblens.operator.reconcile;

import static java.util.Objects.requireNonNull;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.ClickHouseSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The operator's own ClickHouse login, which makes and upgrades the schema so that ingesters need
 * no such right. It goes only to the servers and the database that the administrator named.
 *
 * @param directory a mounted Secret with username, password and perhaps ca.crt
 */
public record SchemaLogin(Path directory, ClickHouseSpec named) {
  public SchemaLogin {
    if (named.url() == null) {
      throw new Problem(BadInput.USAGE, "a schema login needs a clickhouse.url in the defaults");
    }
    // In a resource, a bare host name is a Service that the resource's author could run.
    if (Stream.concat(Stream.of(named.url()), named.servers(url -> url).nodes().stream())
        .anyMatch(url -> !ClickHouseSpec.qualified(url, "any").equals(url))) {
      throw new Problem(
          BadInput.USAGE,
          "with a schema login, each ClickHouse URL in the defaults needs its namespace, as in http://clickhouse.analytics:8123");
    }
  }

  /** Empty for any other ClickHouse. The files are read each time, to follow a new password. */
  Optional<Endpoint> endpointFor(ClickHouseSpec wanted) {
    String url = requireNonNull(named.url());
    if (!url.equals(wanted.url())
        || !named.database().equals(wanted.database())
        || !Objects.equals(named.topology(), wanted.topology())) {
      return Optional.empty();
    }
    String ca = Files.exists(directory.resolve("ca.crt")) ? read("ca.crt") : null;
    return Optional.of(new Endpoint(url, named.database(), read("username"), read("password"), ca));
  }

  private String read(String key) {
    try {
      return Files.readString(directory.resolve(key));
    } catch (IOException e) {
      throw new Problem(
          "KeyNotFound",
          "waiting for the key %s in the Secret of the operator's schema login".formatted(key),
          e);
    }
  }
}
