package io.fdblens.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import com.sun.jna.NativeLibrary;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * A real ClickHouse on loopback, in a child process: the {@code clickhouse} on the PATH, else the
 * embedded engine. It throws IllegalStateException, with the cause, when it cannot start.
 */
public final class LocalClickHouse implements AutoCloseable {
  /**
   * The two pieces of XML are the insides of a {@code <clickhouse>} element, and are merged into
   * the server's configuration and its users.
   *
   * @param tcpPort the native protocol's port, which other nodes use
   * @param password empty to let anyone on this machine in as {@code default}
   */
  public record Options(
      int httpPort, int tcpPort, String configXml, String usersXml, String password) {
    /** Free ports, and no password. */
    public static Options defaults() {
      return new Options(Machine.freePort(), Machine.freePort(), "", "", "");
    }

    public Options withConfigXml(String xml) {
      return new Options(httpPort, tcpPort, xml, usersXml, password);
    }

    public Options withUsersXml(String xml) {
      return new Options(httpPort, tcpPort, configXml, xml, password);
    }

    /** Shuts out the machine's other users. Use it for real data. */
    public Options withRandomPassword() {
      return new Options(httpPort, tcpPort, configXml, usersXml, UUID.randomUUID().toString());
    }
  }

  private final Path directory;
  private volatile Options options;
  private volatile Child child;

  private LocalClickHouse(Path directory, Options options) {
    this.directory = directory.toAbsolutePath();
    this.options = options;
    this.child = launch();
  }

  public static LocalClickHouse start(Path dataDir) {
    return start(dataDir, Options.defaults());
  }

  public static LocalClickHouse start(Path dataDir, Options options) {
    unavailable()
        .ifPresent(
            reason -> {
              throw new IllegalStateException(reason);
            });
    return new LocalClickHouse(dataDir, options);
  }

  /** Why ClickHouse cannot run on this machine, if it cannot. */
  public static Optional<String> unavailable() {
    return Machine.program("clickhouse").isPresent()
        ? Optional.empty()
        : EngineLibrary.obstacle().map(why -> "No clickhouse is on the PATH, and " + why);
  }

  public String url() {
    return "http://" + Machine.LOOPBACK + ":" + options.httpPort();
  }

  /** The user who may do everything. */
  public String user() {
    return options.password().isEmpty() ? "default" : "fdblens";
  }

  public String password() {
    return options.password();
  }

  public long pid() {
    return child.process().pid();
  }

  /** Sends SIGKILL and waits for the end. */
  public synchronized void kill() {
    child.kill();
  }

  /** Kills the server if it is running, and starts it on the same ports and data. */
  public synchronized void restart() {
    kill();
    child = launch();
  }

  /** Restarts with other extra users, as when a password is rotated. */
  public synchronized void restartWithUsers(String usersXml) {
    options = options.withUsersXml(usersXml);
    restart();
  }

  @Override
  public synchronized void close() {
    kill();
  }

  private Child launch() {
    if (!Machine.isFree(options.httpPort())) {
      throw new IllegalStateException("Port " + options.httpPort() + " is taken");
    }
    try {
      configure();
      Optional<Path> server = Machine.program("clickhouse");
      List<String> command =
          server.isPresent()
              ? List.of(server.get().toString(), "server", "--config-file=config.xml")
              : embedded();
      Map<String, String> environment = Map.of("TZ", "UTC", "CLICKHOUSE_WATCHDOG_ENABLE", "0");
      return Child.start(command, environment, directory.resolve("clickhouse.log"))
          .awaitReady("ClickHouse", this::answers);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void configure() throws IOException {
    Files.createDirectories(directory.resolve("config.d"));
    Files.createDirectories(directory.resolve("users.d"));
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
    write("config.xml", resource("config.xml").formatted(options.httpPort(), options.tcpPort()));
    write("users.xml", resource("users.xml"));
    write("config.d/extra.xml", document(options.configXml()));
    write(
        "users.d/closed.xml",
        password().isEmpty() ? document("") : resource("closed.xml").formatted(password()));
    write("users.d/extra.xml", document(options.usersXml()));
  }

  private List<String> embedded() throws IOException {
    // The engine cannot reopen its own log tables.
    Path system = directory.resolve("db/data/system");
    if (Files.exists(system)) {
      MoreFiles.deleteRecursively(system, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    write("listen.sql", resource("listen.sql"));
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xmx16m",
        "-Xss16m",
        "-Xint",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-cp",
        location(EngineMain.class) + File.pathSeparator + location(NativeLibrary.class),
        EngineMain.class.getName(),
        EngineLibrary.fetch().toString(),
        "clickhouse",
        "--path=" + directory.resolve("db"),
        "--config-file=config.xml",
        "--log-level=warning",
        "--queries-file",
        "listen.sql",
        "/dev/stdin");
  }

  private boolean answers() {
    try {
      var ping =
          (HttpURLConnection) URI.create(url() + "/ping").toURL().openConnection(Proxy.NO_PROXY);
      ping.setReadTimeout(5_000);
      int status = ping.getResponseCode();
      ping.disconnect();
      return status == HttpURLConnection.HTTP_OK;
    } catch (IOException e) {
      return false;
    }
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(directory.resolve(name), text);
  }

  private static String document(String xml) {
    return "<clickhouse>" + xml + "</clickhouse>";
  }

  private static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource(LocalClickHouse.class, name), UTF_8);
  }

  private static Path location(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
