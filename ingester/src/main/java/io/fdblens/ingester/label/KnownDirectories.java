package io.fdblens.ingester.label;

import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;

import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.Directories;
import io.fdblens.ingester.source.Directories.Directory;
import io.fdblens.ingester.source.Directories.Scan;
import io.fdblens.ingester.source.KeySpace;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the directory layer. A removed directory is remembered for a while, because the records
 * of its last use arrive after it has gone.
 */
public final class KnownDirectories {
  private static final Logger LOG = LoggerFactory.getLogger(KnownDirectories.class);

  /** The metadata sits on few storage servers, so scans are spaced to read no more than this. */
  static final long BYTES_PER_SECOND = 20_000;

  private static final long REMEMBERED = 600 * VERSIONS_PER_SECOND;

  private final KeySpace source;
  private final Bytes tenantPrefix;
  private final Map<Bytes, Directory> directories = new LinkedHashMap<>();
  private final Map<Bytes, Long> lastSeen = new LinkedHashMap<>();
  private long scannedAt = -1;
  private long nextScan;
  private long scannedBytes;
  private boolean warned;

  public KnownDirectories(KeySpace source) {
    this(source, Bytes.EMPTY);
  }

  KnownDirectories(KeySpace source, Bytes tenantPrefix) {
    this.source = source;
    this.tenantPrefix = tenantPrefix;
  }

  /** Scans if a flush is newer than the last scan. Returns whether anything changed. */
  public boolean refresh(long flushVersion, long now) {
    if (flushVersion <= scannedAt || now < nextScan) {
      return false;
    }
    Scan scan = Directories.scan(source, tenantPrefix, row -> {});
    scannedBytes = scan.bytes();
    scannedAt = now;
    nextScan = now + scan.bytes() * VERSIONS_PER_SECOND / BYTES_PER_SECOND;
    if (!scan.complete() && !warned) {
      warned = true;
      LOG.warn("Only the first {} directories get their paths", scan.directories().size());
    }
    boolean changed = !directories.entrySet().containsAll(scan.directories().entrySet());
    directories.putAll(scan.directories());
    scan.directories().keySet().forEach(prefix -> lastSeen.put(prefix, now));
    lastSeen.values().removeIf(seen -> flushVersion - seen > REMEMBERED);
    return directories.keySet().retainAll(lastSeen.keySet()) || changed;
  }

  /** What the last scan read. */
  long scannedBytes() {
    return scannedBytes;
  }

  public Collection<Directory> all() {
    return directories.values();
  }
}
