package io.fdblens.ingester.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.apple.foundationdb.Database;
import com.apple.foundationdb.FDB;
import com.apple.foundationdb.FDBException;
import com.apple.foundationdb.Transaction;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import io.fdblens.core.Problem;
import io.fdblens.core.spec.ConnectionString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A handle on the database that a cluster file names. The client rewrites its cluster file when the
 * coordinators change, so it gets a private copy, which is made afresh when the original changes.
 */
public final class Connection implements AutoCloseable {
  /** The newest version that every client library from 7.1 on supports. */
  private static final int API_VERSION = 710;

  private static final int TIMED_OUT = 1031;
  private static final int MAX_FILE_BYTES = 1 << 16;
  private static final Supplier<FDB> CLIENT = Suppliers.memoize(Connection::startClient);

  private final FDB client;
  private final Path clusterFile;
  private final Duration timeout;
  private String connectionString;
  private @Nullable Opened opened;

  private record Opened(Database database, Path copy) {}

  /** The timeout bounds each transaction with its retries. */
  public Connection(Path clusterFile, Duration timeout) {
    this.clusterFile = clusterFile;
    this.timeout = timeout;
    this.connectionString = readClusterFile();
    this.client = CLIENT.get();
  }

  /** Retries what FoundationDB calls retryable, and commits. */
  <T> T run(Function<Transaction, T> work) {
    try {
      return database().run(work);
    } catch (RuntimeException e) {
      if (Throwables.getRootCause(e) instanceof FDBException failure) {
        throw explain(failure);
      }
      throw Throwables.getRootCause(e) instanceof Problem problem ? problem : e;
    }
  }

  private Database database() {
    String current = readClusterFile();
    if (!current.equals(connectionString)) {
      close();
      connectionString = current;
    }
    if (opened == null) {
      try {
        Path copy = Files.createTempDirectory("fdblens").resolve("fdb.cluster");
        Files.writeString(copy, connectionString + "\n");
        opened = new Opened(client.open(copy.toString()), copy);
      } catch (IOException e) {
        throw new Problem(
            "InvalidClusterFile",
            "cannot copy the cluster file to the temporary directory: " + e,
            e);
      }
      opened.database().options().setTransactionTimeout(timeout.toMillis());
    }
    return opened.database();
  }

  private String readClusterFile() {
    try (var in = Files.newInputStream(clusterFile)) {
      return ConnectionString.parse(new String(in.readNBytes(MAX_FILE_BYTES), UTF_8));
    } catch (IOException e) {
      throw new Problem(
          "InvalidClusterFile", "the cluster file " + clusterFile + " is missing or unreadable", e);
    }
  }

  private Problem explain(FDBException failure) {
    if (failure.getCode() == TIMED_OUT) {
      return new Problem(
          "FoundationDBUnreachable",
          "FoundationDB at %s did not answer within %d s; check the cluster file, the network, TLS, and that a client library matches the cluster's version"
              .formatted(
                  connectionString.substring(connectionString.indexOf('@') + 1),
                  timeout.toSeconds()),
          failure);
    }
    return new Problem(
        "FoundationDBError",
        "FoundationDB failed with error %d: %s".formatted(failure.getCode(), failure.getMessage()),
        failure);
  }

  private static FDB startClient() {
    try {
      FDB fdb = FDB.selectAPIVersion(API_VERSION);
      fdb.options().setDisableClientStatisticsLogging();
      return fdb;
    } catch (LinkageError | FDBException e) {
      throw new Problem(
          "ClientLibraryMissing",
          "cannot load FoundationDB's client library (%s); install foundationdb-clients 7.3 or newer, or put libfdb_c on LD_LIBRARY_PATH"
              .formatted(Throwables.getRootCause(e).getMessage()),
          e);
    }
  }

  @Override
  public void close() {
    if (opened != null) {
      opened.database().close();
      opened.copy().toFile().delete();
      opened.copy().resolveSibling("").toFile().delete();
      opened = null;
    }
  }
}
