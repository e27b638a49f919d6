package io.fdblens.sandbox.incident;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.apple.foundationdb.tuple.Tuple;
import com.google.common.primitives.Longs;
import java.util.List;

/** How an application writes its keys. A key is a table, a row's id and perhaps an item's. */
enum KeyLayout {
  TEXT,
  TUPLE,
  /** A directory for each table. */
  DIRECTORIES,
  /** Tuples, in a dozen tenants. */
  TENANTS,
  /** A letter for the table, and then ids of eight bytes. */
  BINARY;

  /** Their first letters differ, for the binary layout. */
  static final List<String> TABLES =
      List.of("accounts", "baskets", "comments", "devices", "emails", "files", "groups", "holds");

  byte[] table(int table) {
    String name = TABLES.get(table);
    return switch (this) {
      case TEXT -> ("/" + name + "/").getBytes(ISO_8859_1);
      case TUPLE, TENANTS -> Tuple.from(name).pack();
      case DIRECTORIES -> Tuple.from(40 + table).pack();
      case BINARY -> ("db\u00fd" + letter(table)).getBytes(ISO_8859_1);
    };
  }

  byte[] row(int table, long id) {
    return join(table(table), id(id));
  }

  byte[] item(int table, long id, long item) {
    return join(row(table, id), this == TEXT ? new byte[] {'/'} : new byte[0], id(item));
  }

  /** The end of the range of all keys that start with this one. */
  static byte[] end(byte[] prefix) {
    return join(prefix, new byte[] {(byte) 0xff});
  }

  /** What a shape that touches the table must contain. */
  String textOf(int table) {
    return this == BINARY ? "\\xfd" + letter(table) : TABLES.get(table);
  }

  private static char letter(int table) {
    return (char) ('A' + table);
  }

  private byte[] id(long id) {
    return switch (this) {
      case TEXT -> "%09d".formatted(id).getBytes(ISO_8859_1);
      case BINARY -> Longs.toByteArray(id);
      default -> Tuple.from(id).pack();
    };
  }
}
