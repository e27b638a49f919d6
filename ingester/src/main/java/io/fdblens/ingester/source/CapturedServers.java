package io.fdblens.ingester.source;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.strinc;

import com.apple.foundationdb.KeyValue;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.primitives.Longs;
import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.core.keys.KeyText;
import io.fdblens.ingester.source.ClusterStatus.StorageServer;
import io.fdblens.ingester.source.KeySpace.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The storage servers' status in a capture: a row of JSON for each, under a key that no cluster
 * has. The rest of the status document, which lists clients and command lines, is left out.
 */
public final class CapturedServers {
  private static final byte[] PREFIX = KeyText.parse("\\xff\\xff/fdblens/storageServer/");
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

  private CapturedServers() {}

  public static KeyValue row(StorageServer server) {
    try {
      return new KeyValue(
          join(PREFIX, Longs.toByteArray(server.id())), JSON.writeValueAsBytes(server));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<StorageServer> read(Snapshot capture) {
    List<StorageServer> servers = new ArrayList<>();
    for (KeyValue row : capture.all(PREFIX, strinc(PREFIX))) {
      try {
        servers.add(JSON.readValue(row.getValue(), StorageServer.class));
      } catch (IOException e) {
        throw new Problem(BadInput.CAPTURE, "the capture's list of storage servers is damaged", e);
      }
    }
    return servers;
  }
}
