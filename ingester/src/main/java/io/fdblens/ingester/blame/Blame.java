package io.fdblens.ingester.blame;

import io.fdblens.ingester.block.Column;
import io.fdblens.ingester.block.Cursor;
import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.decode.MutationType;
import io.fdblens.ingester.source.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Blames one read range of each loser in a few whole batches. The losers are held, and the writers
 * stream past them in order of commit version, so memory does not grow with the writers.
 *
 * <p>A loser's winner is the first sampled commit to write into one of its read ranges after its
 * read version. With no winner, the range that was written most is blamed.
 */
public final class Blame {
  /** Once it holds this much, it takes no further batch. A batch has limits of its own. */
  private static final long MAX_BYTES = 24_000_000;

  /** About what the objects for a loser, or for a distinct range, take. */
  private static final int OVERHEAD = 230;

  private final Map<Bytes, ReadIndex> tenants = new HashMap<>();
  private final List<Reader> losers = new ArrayList<>();
  private List<Reader> byReadVersion = List.of();
  private int started;
  private long lastBatch;
  private long oldestRead;
  private long newestRead;
  private long bytes;

  private final NativeBlock rows = new NativeBlock();
  private final Column eventTime = rows.column("event_time", "DateTime64(6)");
  private final Column id = rows.column("transaction_id", "FixedString(16)");
  private final Column debugId = rows.column("debug_id", "String");
  private final Column datacenter = rows.column("datacenter", "String");
  private final Column tenant = rows.column("tenant", "String");
  private final Column sampleRate = rows.column("sample_rate", "Float64");
  private final Column shape = rows.column("shape", "UInt16");
  private final Column wasted = rows.column("wasted_us", "UInt32");

  private record Reader(Loser loser, ReadIndex index) {}

  /** Takes losers in order of batch. Returns false at the first batch that it has no room for. */
  public boolean addLosers(NativeBlock block) {
    Cursor batches = block.values("batch");
    Cursor ids = block.values("transaction_id");
    Cursor debugIds = block.values("debug_id");
    Cursor datacenters = block.values("datacenter");
    Cursor tenantNames = block.values("tenant");
    Cursor rates = block.values("sample_rate");
    Cursor shapes = block.values("shape");
    Cursor durations = block.values("duration_us");
    Cursor versions = block.values("read_version");
    Cursor starts = block.values("start_time");
    Cursor offsets = block.values("commit_offset_us");
    Cursor reads = block.lengths("labels");
    Cursor labels = block.values("labels");
    Cursor begins = block.values("begins");
    Cursor ends = block.values("ends");
    for (int row = 0; row < block.rows(); row++) {
      long batch = batches.i64();
      if (batch != lastBatch && bytes >= MAX_BYTES) {
        return false;
      }
      lastBatch = batch;
      Bytes tenantName = tenantNames.string();
      Bytes debugName = debugIds.string();
      ReadIndex index = tenants.computeIfAbsent(tenantName, unused -> new ReadIndex());
      Loser loser = new Loser(versions.i64(), starts.i64(), offsets.u32(), reads.length());
      for (int i = 0; i < loser.reads.length; i++) {
        loser.labels[i] = (char) labels.u16();
        ReadRange range = index.add(begins.string(), ends.string());
        loser.reads[i] = range;
        bytes += range.begin.length() + range.end.length() + (range.readers == 1 ? OVERHEAD : 10);
      }
      losers.add(new Reader(loser, index));
      if (loser.readVersion > 0) {
        oldestRead = oldestRead == 0 ? loser.readVersion : Math.min(oldestRead, loser.readVersion);
        newestRead = Math.max(newestRead, loser.readVersion);
      }
      bytes += OVERHEAD + tenantName.length() + debugName.length();

      eventTime.i64(loser.failedAt);
      id.fixed(ids.fixed(16));
      debugId.string(debugName);
      datacenter.string(datacenters.string());
      tenant.string(tenantName);
      sampleRate.f64(rates.f64());
      shape.u16(shapes.u16());
      wasted.u32(durations.u32());
      rows.addRows(1);
    }
    return true;
  }

  public boolean isEmpty() {
    return losers.isEmpty();
  }

  public long lastBatch() {
    return lastBatch;
  }

  /** Of the read versions that are known, or else 0. */
  public long oldestRead() {
    return oldestRead;
  }

  public long newestRead() {
    return newestRead;
  }

  /** Ends the losers. */
  public void close() {
    tenants.values().forEach(ReadIndex::build);
    byReadVersion =
        losers.stream().sorted(Comparator.comparingLong(one -> one.loser().readVersion)).toList();
  }

  /**
   * Takes writers in order of commit version, which is 0 for those that failed. It takes them all.
   */
  public boolean addWriters(NativeBlock block) {
    Cursor ids = block.values("transaction_id");
    Cursor shapes = block.values("shape");
    Cursor tenantNames = block.values("tenant");
    Cursor versions = block.values("version");
    Cursor sendings = block.values("sent_at");
    Cursor latencies = block.values("latency_us");
    Cursor mutations = block.lengths("mutation_type");
    Cursor types = block.values("mutation_type");
    Cursor areRanges = block.values("mutation_is_range");
    Cursor keys = block.values("mutation_key");
    Cursor keyEnds = block.values("mutation_end");
    Cursor writes = block.lengths("write_begin");
    Cursor begins = block.values("write_begin");
    Cursor ends = block.values("write_end");
    for (int row = 0; row < block.rows(); row++) {
      Loser.Commit commit =
          new Loser.Commit(
              ids.fixed(16).copy(), shapes.u16(), versions.i64(), sendings.i64(), latencies.u32());
      startLosersBefore(commit.version());
      Loser.Commit stored = commit.version() > 0 ? commit : null;
      ReadIndex index = tenants.get(tenantNames.string());
      for (int left = mutations.length(); left > 0; left--) {
        Bytes key = keys.string();
        Bytes end = keyEnds.string();
        boolean stamped = types.u8() == MutationType.SET_VERSIONSTAMPED_KEY.code();
        if ((areRanges.bool() || stamped) && index != null) {
          index.write(key, end, stored);
        }
      }
      for (int left = writes.length(); left > 0; left--) {
        Bytes begin = begins.string();
        Bytes end = ends.string();
        if (index != null) {
          index.write(begin, end, stored);
        }
      }
    }
    return true;
  }

  private void startLosersBefore(long version) {
    for (; started < byReadVersion.size(); started++) {
      Reader next = byReadVersion.get(started);
      if (next.loser().readVersion >= version) {
        return;
      }
      for (ReadRange range : next.loser().reads) {
        next.index().await(range, next.loser());
      }
    }
  }

  /** Ends the writers, and returns the rows of the {@code blames} table. */
  public NativeBlock verdicts() {
    tenants.values().forEach(ReadIndex::countWrites);
    Column label = rows.column("label", "UInt16");
    Column begin = rows.column("begin_key", "String");
    Column end = rows.column("end_key", "String");
    Column winnerId = rows.column("winner_id", "String");
    Column winnerShape = rows.column("winner_shape", "UInt16");
    for (Reader reader : losers) {
      Loser loser = reader.loser();
      int read = loser.blamed();
      ReadRange range = read < 0 ? new ReadRange(Bytes.EMPTY, Bytes.EMPTY) : loser.reads[read];
      label.u16(read < 0 ? 0 : loser.labels[read]);
      begin.string(range.begin);
      end.string(range.end.isEmpty() ? keyAfter(range.begin) : range.end);
      winnerId.string(loser.winner == null ? Bytes.EMPTY : loser.winner.id());
      winnerShape.u16(loser.winner == null ? 0 : loser.winner.shape());
    }
    return rows;
  }

  private static Bytes keyAfter(Bytes key) {
    return Bytes.of(Arrays.copyOf(key.toArray(), key.length() + 1));
  }
}
