package io.fdblens.ingester.source;

import com.apple.foundationdb.KeyValue;
import io.fdblens.ingester.source.KeySpace.Page;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Cuts pages the same way for every source. */
final class Pages {
  private Pages() {}

  static Page take(Iterator<KeyValue> source, int maxRows, int maxBytes) {
    List<KeyValue> rows = new ArrayList<>();
    long bytes = 0;
    while (source.hasNext()) {
      KeyValue row = source.next();
      rows.add(row);
      bytes += row.getKey().length + row.getValue().length;
      if (rows.size() >= maxRows || bytes >= maxBytes) {
        return new Page(rows, bytes, true);
      }
    }
    return new Page(rows, bytes, false);
  }
}
