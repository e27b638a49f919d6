package io.fdblens.sandbox.drill;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.apple.foundationdb.Database;
import com.apple.foundationdb.FDB;
import com.apple.foundationdb.FDBException;
import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.Range;
import com.apple.foundationdb.Transaction;
import com.apple.foundationdb.tuple.ByteArrayUtil;
import com.apple.foundationdb.tuple.Tuple;
import io.fdblens.sandbox.Certificate;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Lists every record that reaches the buffer, and the sample rate over time. It shares no code with
 * the ingester, and reads so often that nothing is trimmed before it has been seen. Times are Unix
 * seconds.
 */
final class BufferObserver implements AutoCloseable {
  private static final String PROFILER = "\377\002/fdbClientInfo/";
  private static final Range BUFFER = Range.startsWith(bytes(PROFILER + "client_latency/"));
  private static final byte[] RATE =
      bytes("\377/globalConfig/k/config/fdb_client_info/client_txn_sample_rate");
  private static final int ID_OFFSET = 43;
  private static final int ID_LENGTH = 16;
  private static final int CHUNK_NUMBER_OFFSET = 60;
  // After the protocol version and the first event's type.
  private static final int START_TIME_OFFSET = 12;

  private final FDB fdb = FDB.selectAPIVersion(710);
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private final Map<String, Double> starts = new HashMap<>();
  private final Set<String> profilersOwn = new HashSet<>();
  private final NavigableMap<Double, Double> rates = new TreeMap<>(Map.of(0.0, 0.0));
  private Database database;
  private byte[] next = BUFFER.begin;
  private String oldestId = "";

  BufferObserver(Path clusterFile, Certificate certificate) {
    fdb.disableShutdownHook();
    fdb.options().setDisableClientStatisticsLogging();
    fdb.options().setTLSCertPath(certificate.file().toString());
    fdb.options().setTLSKeyPath(certificate.key().toString());
    fdb.options().setTLSCaPath(certificate.file().toString());
    database = fdb.open(clusterFile.toString());
    var unused = thread.scheduleWithFixedDelay(this::poll, 0, 200, TimeUnit.MILLISECONDS);
  }

  /** Starts from the beginning of a rebuilt cluster's buffer. */
  synchronized void reopen(Path clusterFile) {
    database.close();
    database = fdb.open(clusterFile.toString());
    next = BUFFER.begin;
  }

  /** When each of the application's attempts began, by record id. */
  synchronized Map<String, Double> attempts() {
    Map<String, Double> attempts = new HashMap<>(starts);
    attempts.keySet().removeAll(profilersOwn);
    return attempts;
  }

  /** The rate from each moment at which it changed. */
  synchronized NavigableMap<Double, Double> rates() {
    return new TreeMap<>(rates);
  }

  synchronized double rate() {
    return rates.lastEntry().getValue();
  }

  /** When the attempt at the head of the buffer began, or 0. */
  synchronized double oldest() {
    return starts.getOrDefault(oldestId, 0.0);
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }

  static double now() {
    return System.currentTimeMillis() / 1e3;
  }

  private synchronized void poll() {
    try (Transaction transaction = database.createTransaction()) {
      transaction.options().setReadSystemKeys();
      transaction.options().setTimeout(3_000);
      byte[] setting = transaction.get(RATE).join();
      double rate = setting == null ? 0 : Tuple.fromBytes(setting).getDouble(0);
      if (rate != rate()) {
        rates.put(now(), rate);
      }
      transaction.getRange(next, BUFFER.end).forEach(this::note);
      transaction.getRange(BUFFER, 1).forEach(chunk -> oldestId = id(chunk));
    } catch (CompletionException | FDBException e) {
      // The drill has taken the cluster down. The next poll goes on from the same key.
    }
  }

  private void note(KeyValue chunk) {
    if (ByteBuffer.wrap(chunk.getKey()).getInt(CHUNK_NUMBER_OFFSET) == 1) {
      var record = ByteBuffer.wrap(chunk.getValue()).order(ByteOrder.LITTLE_ENDIAN);
      starts.put(id(chunk), record.getDouble(START_TIME_OFFSET));
    }
    if (new String(chunk.getValue(), ISO_8859_1).contains(PROFILER)) {
      profilersOwn.add(id(chunk));
    }
    next = ByteArrayUtil.keyAfter(chunk.getKey());
  }

  private static String id(KeyValue chunk) {
    return new String(chunk.getKey(), ID_OFFSET, ID_LENGTH, ISO_8859_1);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }
}
