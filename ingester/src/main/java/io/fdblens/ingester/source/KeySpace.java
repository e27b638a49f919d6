package io.fdblens.ingester.source;

import static com.apple.foundationdb.tuple.ByteArrayUtil.keyAfter;

import com.apple.foundationdb.KeyValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads ranges of keys at one version, from a live cluster or a capture. For use by one thread. */
public interface KeySpace extends AutoCloseable {
  int PAGE_BYTES = 1_000_000;

  /**
   * Runs the reads at one version, perhaps more than once, so they must have no other effect. On a
   * cluster a version lasts five seconds.
   */
  <T> T read(Function<Snapshot, T> reads);

  /** Whether new records can appear. */
  boolean live();

  /** Whether the cluster starves batch priority, so that it is read at default priority. */
  default boolean throttled() {
    return false;
  }

  /** Empty if the cluster does not give it in time. A capture has only the storage servers. */
  default Optional<ClusterStatus> status() {
    return Optional.empty();
  }

  @Override
  void close();

  /**
   * Visits a range of any size, page by page at changing versions, until the visitor says false.
   */
  default void scan(byte[] begin, byte[] end, Predicate<KeyValue> visitor) {
    byte[] next = begin;
    while (true) {
      byte[] from = next;
      Page page = read(snapshot -> snapshot.range(from, end, Integer.MAX_VALUE, PAGE_BYTES));
      for (KeyValue row : page.rows()) {
        if (!visitor.test(row)) {
          return;
        }
        next = keyAfter(row.getKey());
      }
      if (!page.more()) {
        return;
      }
    }
  }

  /** Rows in key order, their key and value bytes, and whether a limit ended the read. */
  record Page(List<KeyValue> rows, long bytes, boolean more) {}

  /** The keys at one version. */
  interface Snapshot {
    long version();

    /** Stops with the row that reaches either limit. A read budget may stop it sooner. */
    Page range(byte[] begin, byte[] end, int maxRows, int maxBytes);

    byte @Nullable [] firstKey(byte[] begin, byte[] end);

    /** For a range that is known to be small. */
    default List<KeyValue> all(byte[] begin, byte[] end) {
      Page page = range(begin, end, Integer.MAX_VALUE, PAGE_BYTES);
      List<KeyValue> rows = new ArrayList<>(page.rows());
      if (page.more()) {
        rows.addAll(all(keyAfter(rows.get(rows.size() - 1).getKey()), end));
      }
      return rows;
    }

    default byte @Nullable [] get(byte[] key) {
      List<KeyValue> rows = range(key, keyAfter(key), 1, 1).rows();
      return rows.isEmpty() ? null : rows.get(0).getValue();
    }
  }
}
