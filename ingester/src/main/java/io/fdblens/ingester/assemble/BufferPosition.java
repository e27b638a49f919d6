package io.fdblens.ingester.assemble;

import io.fdblens.ingester.assemble.Assembler.Unfinished;
import java.util.List;

/**
 * How far one database's buffer has been read.
 *
 * @param cursor the last key read, in hex; empty if there is none or it is known to be gone
 * @param throughVersion every flush before this version has been read; 0 before the first read
 * @param unstored the most recent ids, in hex, that were skipped or lost
 */
public record BufferPosition(
    String cursor, long throughVersion, List<Unfinished> unfinished, List<String> unstored) {
  public static final BufferPosition START = new BufferPosition("", 0, List.of(), List.of());

  /** The same place, where nothing new was flushed up to this version. */
  public BufferPosition idleUntil(long version) {
    return new BufferPosition(cursor, Math.max(version, throughVersion), unfinished, unstored);
  }
}
