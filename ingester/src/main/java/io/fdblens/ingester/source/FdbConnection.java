package io.fdblens.ingester.source;

import static com.apple.foundationdb.tuple.ByteArrayUtil.keyAfter;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.apple.foundationdb.Database;
import com.apple.foundationdb.FDB;
import com.apple.foundationdb.FDBException;
import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Transaction;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.keys.KeyText;
import io.fdblens.core.spec.ConnectionString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A handle on the database that a cluster file names. The client rewrites its cluster file when the
 * coordinators change, so it gets a private copy, which is made afresh when the original changes.
 */
public final class FdbConnection implements AutoCloseable {
  /** The newest version that every client library from 7.1 on supports. */
  private static final int API_VERSION = 710;

  private static final int TIMED_OUT = 1031;
  private static final byte[] HEALTH = KeyText.parse("\\xff\\xff/metrics/health/aggregate");
  private static final Duration HEALTH_TIMEOUT = Duration.ofSeconds(2);
  private static final byte[] STATUS = KeyText.parse("\\xff\\xff/status/json");

  /** The cluster itself waits 5 s for its probes, which happens while batch priority is starved. */
  private static final Duration STATUS_TIMEOUT = Duration.ofSeconds(8);

  private static final int MAX_FILE_BYTES = 1 << 16;
  private static final Supplier<FDB> CLIENT = Suppliers.memoize(FdbConnection::startClient);

  private final FDB client;
  private final Path clusterFile;
  private final Duration timeout;
  private String connectionString;
  private @Nullable Opened opened;

  private record Opened(Database database, Path copy) {}

  /** The timeout bounds each transaction with its retries. */
  public FdbConnection(Path clusterFile, Duration timeout) {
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
      throw Throwables.getRootCause(e) instanceof RuntimeException own ? own : e;
    }
  }

  /**
   * Whether ratekeeper limits batch priority, or empty if the cluster does not answer. The answer
   * needs no read version, so it comes however hard transactions are throttled.
   */
  Optional<Boolean> isBatchLimited() {
    try (Transaction transaction = database().createTransaction()) {
      transaction.options().setTimeout(HEALTH_TIMEOUT.toMillis());
      List<KeyValue> rows = transaction.getRange(HEALTH, keyAfter(HEALTH)).asList().join();
      return rows.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new ObjectMapper()
                  .readTree(rows.get(0).getValue())
                  .path("batch_limited")
                  .asBoolean());
    } catch (CompletionException | IOException unanswered) {
      return Optional.empty();
    }
  }

  /** The status as JSON. It needs no read version either. */
  byte[] statusDocument() {
    try (Transaction transaction = database().createTransaction()) {
      transaction.options().setTimeout(STATUS_TIMEOUT.toMillis());
      return requireNonNullElse(transaction.get(STATUS).join(), new byte[0]);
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
            BadInput.CLUSTER_FILE,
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
          BadInput.CLUSTER_FILE,
          "the cluster file " + clusterFile + " is missing or unreadable",
          e);
    }
  }

  private Problem explain(FDBException failure) {
    if (failure.getCode() == TIMED_OUT && isBatchLimited().orElse(false)) {
      return new Problem(
          "FoundationDBThrottled",
          "FoundationDB answers, but is so overloaded that it served no transaction within %d s; see the limit's cause in fdbcli's status"
              .formatted(timeout.toSeconds()),
          failure);
    }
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
