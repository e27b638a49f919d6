package io.fdblens.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fdblens.engine.LocalClickHouse.Options;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalClickHouseTest {
  @TempDir Path directory;

  @BeforeAll
  static void needsClickHouse() {
    LocalClickHouse.unavailable()
        .ifPresent(why -> assumeTrue("true".equals(System.getenv("CI")), why));
  }

  @Test
  void keepsItsDataAcrossAKillAndFreesItsPortWhenClosed() throws Exception {
    Options options = Options.defaults();
    try (var server = LocalClickHouse.start(directory.resolve("with space"), options)) {
      sql(server, "CREATE DATABASE d");
      sql(server, "CREATE TABLE d.t (n UInt8) ENGINE MergeTree ORDER BY n");
      sql(server, "INSERT INTO d.t VALUES (3), (4)");
      server.restart();
      assertThat(sql(server, "SELECT sum(n), timezone() FROM d.t")).isEqualTo("7\tUTC");
      assertThatThrownBy(() -> LocalClickHouse.start(directory.resolve("other"), options))
          .hasMessageContaining("is taken");
    }
    assertThat(Machine.isFree(options.httpPort())).isTrue();
  }

  @Test
  void aPasswordShutsOutTheDefaultUser() throws Exception {
    try (var server = LocalClickHouse.start(directory, Options.defaults().withRandomPassword())) {
      assertThat(sql(server, "CREATE DATABASE d")).isEmpty();
      assertThat(sql(server, "default", "", "CREATE DATABASE e")).contains("ACCESS_DENIED");
      assertThat(sql(server, "default", "", "SELECT * FROM file('users.xml', LineAsString)"))
          .contains("ACCESS_DENIED");
    }
  }

  @Test
  void takesExtraConfigurationAndUsers() throws Exception {
    Options options = Options.defaults();
    String cluster =
        "<remote_servers><c><shard><replica><host>127.0.0.1</host><port>%d</port></replica></shard>"
            + "</c></remote_servers>";
    String users = "<users><app><password>%s</password></app></users>";
    options =
        options
            .withConfigXml(cluster.formatted(options.tcpPort()))
            .withUsersXml(users.formatted("old"));
    try (var server = LocalClickHouse.start(directory, options)) {
      assertThat(sql(server, "app", "old", "SELECT count() FROM cluster(c, system.one)"))
          .isEqualTo("1");
      server.restartWithUsers(users.formatted("new"));
      assertThat(sql(server, "app", "old", "SELECT 1")).contains("AUTHENTICATION_FAILED");
      assertThat(sql(server, "app", "new", "SELECT 1")).isEqualTo("1");
    }
  }

  private static String sql(LocalClickHouse server, String sql) throws Exception {
    return sql(server, server.user(), server.password(), sql);
  }

  private static String sql(LocalClickHouse server, String user, String password, String sql)
      throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(server.url()))
            .headers("X-ClickHouse-User", user, "X-ClickHouse-Key", password)
            .POST(HttpRequest.BodyPublishers.ofString(sql))
            .build();
    return HttpClient.newHttpClient()
        .send(request, HttpResponse.BodyHandlers.ofString())
        .body()
        .strip();
  }
}
