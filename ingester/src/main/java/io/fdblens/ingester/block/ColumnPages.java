package io.fdblens.ingester.block;

import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** The memory of a column. It grows by pages, and never cuts what is added at once in two. */
final class ColumnPages {
  private static final int PAGE = 1 << 15;

  /**
   * Pages that were released, up to 32 MB. A batch's pages live long enough to reach the old
   * generation, so new ones for each batch would cause a full collection every other batch.
   */
  private static final Queue<byte[]> FREE = new ArrayBlockingQueue<>(1024);

  private static final byte[] NO_PAGE = {};
  private static final byte[] ZEROS = new byte[PAGE];

  private final List<Bytes> full = new ArrayList<>();
  private byte[] page = NO_PAGE;
  private int used;
  private long size;

  void add(byte[] bytes, int offset, int length) {
    if (length > page.length - used) {
      full.add(new Bytes(page, 0, used));
      // The first pages are small, since most columns of a quiet cluster's batch are.
      int wanted = Math.max(length, Math.min(PAGE, 4 * page.length));
      byte[] free = wanted == PAGE ? FREE.poll() : null;
      page = free == null ? new byte[wanted] : free;
      used = 0;
    }
    System.arraycopy(bytes, offset, page, used, length);
    used += length;
    size += length;
  }

  long size() {
    return size;
  }

  boolean isAllZero() {
    return all().stream()
        .allMatch(
            bytes ->
                bytes.length() <= PAGE
                    && Arrays.equals(bytes.array(), 0, bytes.length(), ZEROS, 0, bytes.length()));
  }

  List<Bytes> all() {
    List<Bytes> pages = new ArrayList<>(full);
    pages.add(new Bytes(page, 0, used));
    return pages;
  }

  void release() {
    for (Bytes bytes : all()) {
      if (bytes.array().length == PAGE) {
        FREE.offer(bytes.array());
      }
    }
    full.clear();
    page = NO_PAGE;
    used = 0;
    size = 0;
  }
}
