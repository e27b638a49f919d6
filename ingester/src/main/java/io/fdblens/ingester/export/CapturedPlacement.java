package io.fdblens.ingester.export;

import com.apple.foundationdb.KeyValue;
import io.fdblens.ingester.mask.Masks;
import io.fdblens.ingester.placement.KeyServers;
import io.fdblens.ingester.placement.Shard;
import io.fdblens.ingester.placement.TenantPrefixes;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.ingester.source.CaptureFile;
import io.fdblens.ingester.source.CapturedServers;
import io.fdblens.ingester.source.KeySpace;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the rows of a capture that hold the storage servers and the shard map, without its masked
 * boundaries.
 */
final class CapturedPlacement {
  private static final Logger LOG = LoggerFactory.getLogger(CapturedPlacement.class);

  private final List<KeyValue> rows = new ArrayList<>();
  private Bytes end = Bytes.EMPTY;
  private long bytes;

  private CapturedPlacement() {}

  static List<KeyValue> read(KeySpace source, Masks masks) {
    CapturedPlacement placement = new CapturedPlacement();
    KeyServers map =
        new KeyServers(source, new TenantPrefixes(source).masking(masks, placement::add));
    boolean more;
    do {
      more = map.readPage(KeySpace.PAGE_BYTES);
      if (placement.bytes > CaptureFile.MAX_SHARD_MAP_BYTES - KeySpace.PAGE_BYTES) {
        LOG.warn("The shard map is too large for a capture, and is left out");
        return List.of();
      }
    } while (more);
    if (!placement.rows.isEmpty()) {
      placement.rows.add(KeyServers.row(placement.end, List.of()));
    }
    source
        .status()
        .ifPresent(
            status ->
                status.servers().forEach(one -> placement.rows.add(CapturedServers.row(one))));
    return placement.rows;
  }

  private void add(Shard shard) {
    KeyValue row = KeyServers.row(shard.begin(), shard.servers());
    rows.add(row);
    bytes += CaptureFile.heldBytes(row);
    end = shard.end();
  }
}
