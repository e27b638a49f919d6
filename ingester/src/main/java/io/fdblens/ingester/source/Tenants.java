package io.fdblens.ingester.source;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.strinc;

import com.apple.foundationdb.KeyValue;
import com.apple.foundationdb.tuple.Tuple;
import com.google.common.primitives.Longs;
import io.fdblens.core.keys.KeyText;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds where tenants' keys lie, on 7.3 and 7.4. The index maps (name) to (id), both as tuples, and
 * a tenant's prefix is its id in eight big-endian bytes.
 */
public final class Tenants {
  private static final byte[] NAME_INDEX = KeyText.parse("\\xff/tenant/nameIndex/");

  private Tenants() {}

  /** Null if there is no such tenant. */
  public static @Nullable Bytes prefix(KeySpace source, Bytes name) {
    byte[] key = join(NAME_INDEX, new Tuple().add(name.toArray()).pack());
    List<KeyValue> rows =
        source.read(snapshot -> snapshot.range(key, join(key, new byte[1]), 1, 1).rows());
    return rows.isEmpty() ? null : prefix(rows.get(0));
  }

  /** Visits each tenant's row of the index and its prefix, until the visitor says false. */
  public static void scan(KeySpace source, BiPredicate<KeyValue, Bytes> visitor) {
    source.scan(
        NAME_INDEX,
        strinc(NAME_INDEX),
        row -> {
          Bytes prefix = prefix(row);
          return prefix == null || visitor.test(row, prefix);
        });
  }

  /** From a row of the index. */
  public static Bytes name(KeyValue row) {
    byte[] key = row.getKey();
    return Bytes.of(
        Tuple.fromBytes(key, NAME_INDEX.length, key.length - NAME_INDEX.length).getBytes(0));
  }

  private static @Nullable Bytes prefix(KeyValue row) {
    try {
      List<Object> value = Tuple.fromBytes(row.getValue()).getItems();
      return value.size() == 1 && value.get(0) instanceof Long id
          ? Bytes.of(Longs.toByteArray(id))
          : null;
    } catch (IllegalArgumentException notATuple) {
      return null;
    }
  }
}
