package io.fdblens.ingester.assemble;

import com.apple.foundationdb.KeyValue;
import io.fdblens.ingester.source.Bytes;
import java.util.List;

/**
 * The profile of one attempt, whole but not yet decoded.
 *
 * @param version of the flush that wrote its last chunk
 * @param flushes how many commits wrote its chunks
 */
public record ProfileRecord(
    Bytes id, Bytes debugId, long version, Bytes payload, List<KeyValue> chunks, int flushes) {}
