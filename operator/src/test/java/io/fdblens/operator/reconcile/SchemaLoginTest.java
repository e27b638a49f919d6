package io.fdblens.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fdblens.core.clickhouse.Endpoint;
import io.fdblens.core.spec.ClickHouseSpec;
import io.fdblens.core.spec.YamlDocument;
import io.fdblens.operator.objects.ResourceDefaults;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaLoginTest {
  private static final String URL = "http://clickhouse.analytics:8123";

  private final ResourceDefaults defaults =
      new ResourceDefaults(
          Map.of("url", URL, "database", "fleet", "credentialsSecretRef", Map.of("name", "login")),
          Map.of());

  private ClickHouseSpec ofResource(String clickHouse) {
    return defaults
        .applyTo(
            Map.of(
                "clusterFile", Map.of("connectionString", "a:b@host:4500"),
                "clickhouse", YamlDocument.value(clickHouse)))
        .clickhouse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{} | true",
        "{credentialsSecretRef: {name: own}} | true",
        "{url: 'http://clickhouse.analytics:8123', database: fleet} | true",
        "{url: 'http://clickhouse.theirs:8123', database: fleet} | false",
        "{database: theirs} | false",
        "{topology: {cluster: c, nodes: ['http://node.theirs:8123']}} | false"
      })
  void itGoesOnlyWhereTheAdministratorSaid(String clickHouse, boolean used, @TempDir Path dir)
      throws IOException {
    Files.writeString(dir.resolve("username"), "schema\n");
    Files.writeString(dir.resolve("password"), "secret\n");

    assertThat(new SchemaLogin(dir, defaults.clickHouseSpec()).endpointFor(ofResource(clickHouse)))
        .isEqualTo(
            used
                ? Optional.of(new Endpoint(URL, "fleet", "schema", "secret", null))
                : Optional.empty());
  }

  @Test
  void aResourceWithItsOwnUrlGetsNoDefaultLogin() {
    assertThat(ofResource("{}").credentialsSecretRef().name()).isEqualTo("login");
    assertThat(ofResource("{url: 'http://clickhouse.theirs:8123'}").credentialsSecretRef())
        .isNull();
  }

  @Test
  void aHostThatEachNamespaceCouldAnswerForIsRefused() {
    ClickHouseSpec bare =
        new ResourceDefaults(Map.of("url", "http://clickhouse:8123"), Map.of()).clickHouseSpec();

    assertThatThrownBy(() -> new SchemaLogin(Path.of("login"), bare))
        .hasMessageContaining("needs its namespace");
  }
}
