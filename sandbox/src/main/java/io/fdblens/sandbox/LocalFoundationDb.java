package io.fdblens.sandbox;

import static io.fdblens.engine.Machine.LOOPBACK;

import io.fdblens.core.Problem;
import io.fdblens.engine.Child;
import io.fdblens.engine.Machine;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A real FoundationDB cluster on loopback, from the installed programs. */
public final class LocalFoundationDb implements AutoCloseable {
  private static final String CLUSTER_FILE = "fdb.cluster";

  private final ScratchDirectory directory;
  private final String host;
  private final @Nullable Certificate certificate;
  private final Map<Integer, Child> servers = new HashMap<>();
  private final int firstPort = Machine.freePort();
  private final Set<Integer> storagePorts = new HashSet<>(Set.of(firstPort));
  private final String redundancy;
  private List<String> knobs;

  /**
   * How many processes store data, in which of FoundationDB's redundancy modes, and with which
   * knobs, each written as name=value.
   */
  public record Size(int processes, String redundancy, List<String> knobs) {
    public static final Size ONE_PROCESS = new Size(1, "single", List.of());
    public static final Size THREE_PROCESSES = new Size(3, "double", List.of());
  }

  private LocalFoundationDb(
      ScratchDirectory directory, String host, @Nullable Certificate certificate, Size size) {
    this.redundancy = size.redundancy();
    this.knobs = size.knobs();
    this.host = host;
    this.directory = directory;
    this.certificate = certificate;
    directory.write(CLUSTER_FILE, "sandbox:p" + firstPort + "@" + address(firstPort) + "\n");
    while (storagePorts.size() < size.processes()) {
      storagePorts.add(Machine.freePort());
    }
    storagePorts.forEach(this::serve);
    try {
      createDatabase();
    } catch (RuntimeException e) {
      kill();
      throw e;
    }
  }

  public static LocalFoundationDb start(Path directory) {
    return startOn(LOOPBACK, directory);
  }

  public static LocalFoundationDb start(Path directory, Size size) {
    return new LocalFoundationDb(new ScratchDirectory(directory), LOOPBACK, null, size);
  }

  /** For another address of the loopback device, inside a private network namespace. */
  public static LocalFoundationDb startOn(String host, Path directory) {
    return new LocalFoundationDb(new ScratchDirectory(directory), host, null, Size.ONE_PROCESS);
  }

  /** A cluster that speaks only TLS. Clients need {@link #clientEnvironment}. */
  public static LocalFoundationDb startWithTls(Path directory) {
    return startWithTls(directory, Size.ONE_PROCESS);
  }

  public static LocalFoundationDb startWithTls(Path directory, Size size) {
    ScratchDirectory scratch = new ScratchDirectory(directory);
    return new LocalFoundationDb(scratch, LOOPBACK, Certificate.create(scratch), size);
  }

  /** Why FoundationDB cannot run on this machine, if it cannot. */
  public static Optional<String> unavailable() {
    return Stream.of("fdbserver", "fdbcli")
        .filter(name -> program(name).isEmpty())
        .findFirst()
        .or(() -> clientLibrary().isEmpty() ? Optional.of("libfdb_c") : Optional.empty())
        .map(name -> "FoundationDB is not installed: found no " + name);
  }

  /** The installed client library. */
  public static Optional<Path> clientLibrary() {
    String given = System.getenv().getOrDefault("LD_LIBRARY_PATH", "");
    return Stream.concat(
            Stream.of(given.split(File.pathSeparator)),
            Stream.of("/usr/local/lib", "/usr/lib", "/usr/lib64"))
        .map(folder -> Path.of(folder, System.mapLibraryName("fdb_c")).toAbsolutePath())
        .filter(Files::exists)
        .findFirst();
  }

  /** A cluster file that follows changes of coordinators. */
  public Path clusterFile() {
    return directory.file(CLUSTER_FILE);
  }

  public String connectionString() {
    return directory.read(CLUSTER_FILE).lines().filter(l -> l.contains("@")).findFirst().get();
  }

  /** The certificate that the servers present and trust, if they speak TLS. */
  public Optional<Certificate> certificate() {
    return Optional.ofNullable(certificate);
  }

  /** What a client process needs in its environment to be let in. */
  public Map<String, String> clientEnvironment() {
    return certificate == null
        ? Map.of()
        : Map.of(
            "FDB_TLS_CERTIFICATE_FILE", certificate.file().toString(),
            "FDB_TLS_KEY_FILE", certificate.key().toString(),
            "FDB_TLS_CA_FILE", certificate.file().toString());
  }

  /** Runs commands in fdbcli, and returns what it printed. */
  public String fdbcli(String commands) {
    return directory.run(
        clientEnvironment(),
        List.of(require("fdbcli"), "-C", CLUSTER_FILE, "--timeout", "90", "--exec", commands));
  }

  /** Sends SIGKILL to every server. */
  public synchronized void kill() {
    servers.values().forEach(Child::kill);
  }

  /** Kills the servers if they are running, and waits until they serve the same data again. */
  public synchronized void restart() {
    kill();
    List.copyOf(servers.keySet()).forEach(this::serve);
    fdbcli("getversion");
  }

  /** Restarts with these knobs, each written as name=value, in place of any earlier ones. */
  public synchronized void restartWithKnobs(String... settings) {
    knobs = List.of(settings);
    restart();
  }

  /** Restarts with limits so low that ratekeeper gives batch priority nothing. */
  public void starveBatchPriority() {
    restartWithKnobs(
        "target_bytes_per_storage_server_batch=1",
        "spring_bytes_storage_server_batch=1",
        "target_bytes_per_tlog_batch=1",
        "spring_bytes_tlog_batch=1");
  }

  /** Replaces the database with an empty one at the same connection string. */
  public synchronized void rebuild() {
    kill();
    for (int port : List.copyOf(servers.keySet())) {
      directory.directory("server-" + port).close();
      serve(port);
    }
    createDatabase();
  }

  /**
   * Makes a new process the only coordinator. The old one forwards clients, unless it was itself
   * added this way: then it is removed, and a stale cluster file leads nowhere.
   */
  public synchronized void changeCoordinators() {
    List<Integer> retired = new ArrayList<>(servers.keySet());
    retired.removeAll(storagePorts);
    int port = Machine.freePort();
    Child server = serve(port);
    server.awaitReady("fdbserver", () -> server.output().contains("FDBD joined cluster"));
    fdbcli("coordinators " + address(port));
    fdbcli("getversion");
    retired.forEach(old -> servers.remove(old).kill());
  }

  @Override
  public void close() {
    kill();
  }

  private void createDatabase() {
    fdbcli("configure new %s memory".formatted(redundancy));
    fdbcli("getversion");
  }

  private Child serve(int port) {
    ScratchDirectory home = directory.directory("server-" + port);
    home.write(CLUSTER_FILE, connectionString() + "\n");
    List<String> command =
        List.of(
            require("fdbserver"),
            "--cluster-file=" + CLUSTER_FILE,
            "--public-address=" + address(port),
            "--class=" + (storagePorts.contains(port) ? "unset" : "coordinator"),
            // Replicas go to different machines.
            "--machine-id=machine-" + port,
            "--datadir=data",
            "--logdir=.",
            "--maxlogssize=20MiB",
            // By default writes stop when a disk of any size is 95% full.
            "--knob_min_available_space_ratio=0.001");
    Child server =
        Child.start(
            Stream.concat(command.stream(), knobs.stream().map(knob -> "--knob_" + knob)).toList(),
            clientEnvironment(),
            home.newLog("fdbserver"));
    servers.put(port, server);
    return server;
  }

  private String address(int port) {
    return host + ":" + port + (certificate == null ? "" : ":tls");
  }

  private static Optional<Path> program(String name) {
    // The official package puts the server where only root's PATH looks.
    return Machine.program(name)
        .or(() -> Optional.of(Path.of("/usr/sbin", name)).filter(Files::isExecutable));
  }

  private static String require(String name) {
    return program(name)
        .orElseThrow(() -> new Problem("NoFoundationDb", unavailable().orElseThrow()))
        .toString();
  }
}
