package io.fdblens.ingester.source;

import static com.apple.foundationdb.tuple.ByteArrayUtil.join;
import static com.apple.foundationdb.tuple.ByteArrayUtil.strinc;
import static io.fdblens.core.keys.KeyText.parse;

/** Where FoundationDB keeps what we read. Nobody may change the arrays. */
@SuppressWarnings("MutablePublicArray")
public final class SystemKeys {
  public static final long VERSIONS_PER_SECOND = 1_000_000;

  public static final byte[] CLIENT_INFO = parse("\\xff\\x02/fdbClientInfo/");
  public static final byte[] BUFFER = join(CLIENT_INFO, parse("client_latency/"));
  public static final byte[] BUFFER_END = strinc(BUFFER);
  public static final byte[] BUFFER_COUNTER = join(CLIENT_INFO, parse("client_latency_counter/"));
  public static final byte[] TIME_KEEPER = parse("\\xff\\x02/timeKeeper/map/");
  public static final byte[] CLUSTER_ID = parse("\\xff/clusterIdKey");

  /** Where 7.1 and 7.2 keep the id, with no header. */
  public static final byte[] EARLY_CLUSTER_ID = parse("\\xff/clusterId");

  public static final byte[] GLOBAL_CONFIG = parse("\\xff/globalConfig/");

  public static final byte[] KEY_SERVERS = parse("\\xff/keyServers/");

  private SystemKeys() {}

  /** The version of the flush that wrote a key of the buffer, or 0 if the key is too short. */
  public static long flushVersion(byte[] key) {
    return key.length < BUFFER.length + Long.BYTES
        ? 0
        : new Bytes(key, BUFFER.length, Long.BYTES).head();
  }
}
