package io.fdblens.ingester.blame;

import static java.util.stream.Collectors.toCollection;

import io.fdblens.ingester.block.Answer;
import io.fdblens.ingester.block.Column;
import io.fdblens.ingester.block.NativeBlock;
import io.fdblens.ingester.source.Bytes;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/**
 * Blames one read range of each loser in a few whole batches. The losers are held, and the writers
 * stream past them one by one in order of commit version, so memory does not grow with the writers.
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

  private record Reader(Loser loser, ReadIndex index) {
    void start() {
      for (ReadRange range : loser.reads) {
        index.await(range, loser);
      }
    }
  }

  /** Takes losers in order of batch, and says whether it had room for all the batches. */
  public boolean takeLosers(Answer in) throws IOException {
    while (in.hasMore()) {
      long batch = in.i64();
      if (batch != lastBatch && bytes >= MAX_BYTES) {
        return false;
      }
      lastBatch = batch;
      takeLoser(in);
    }
    return true;
  }

  private void takeLoser(Answer in) throws IOException {
    id.fixed(in.fixed(16));
    Bytes debugName = in.string();
    debugId.string(debugName);
    datacenter.string(in.string());
    Bytes tenantName = in.string();
    tenant.string(tenantName);
    sampleRate.f64(in.f64());
    shape.u16(in.u16());
    wasted.u32(in.u32());
    Loser loser = new Loser(in.i64(), in.i64(), in.u32(), in.length());
    eventTime.i64(loser.failedAt);
    rows.addRows(1);
    bytes += OVERHEAD + tenantName.length() + debugName.length();

    ReadIndex index = tenants.computeIfAbsent(tenantName, unused -> new ReadIndex());
    for (int i = 0; i < loser.reads.length; i++) {
      loser.labels[i] = (char) in.u16();
      ReadRange range = index.add(in.string(), in.string());
      loser.reads[i] = range;
      bytes += range.readers == 1 ? OVERHEAD + range.begin.length() + range.end.length() : 10;
    }
    losers.add(new Reader(loser, index));
    if (loser.readVersion > 0) {
      oldestRead = oldestRead == 0 ? loser.readVersion : Math.min(oldestRead, loser.readVersion);
      newestRead = Math.max(newestRead, loser.readVersion);
    }
  }

  public boolean isEmpty() {
    return losers.isEmpty();
  }

  public long lastBatch() {
    return lastBatch;
  }

  /** Bounds a winner's read version: it commits within a lifetime of that, and of its loser's. */
  public long oldestWriter() {
    return oldestRead - Loser.LIFETIME;
  }

  public long newestWriter() {
    return newestRead + Loser.LIFETIME;
  }

  /**
   * Takes writers in order of commit version, which is 0 for those that failed, and returns the
   * rows of the {@code blames} table.
   */
  public NativeBlock against(Answer in) throws IOException {
    tenants.values().forEach(ReadIndex::build);
    Queue<Reader> unstarted =
        losers.stream()
            .sorted(Comparator.comparingLong(one -> one.loser().readVersion))
            .collect(toCollection(ArrayDeque::new));
    while (in.hasMore()) {
      Loser.Commit commit = new Loser.Commit(in.fixed(16), in.u16(), in.i64(), in.i64(), in.u32());
      while (!unstarted.isEmpty() && unstarted.peek().loser().readVersion < commit.version()) {
        unstarted.remove().start();
      }
      ReadIndex index = tenants.get(in.string());
      for (int left = in.length(); left > 0; left--) {
        Bytes begin = in.string();
        Bytes end = in.string();
        if (index != null) {
          index.write(begin, end, commit.version() > 0 ? commit : null);
        }
      }
    }
    tenants.values().forEach(ReadIndex::countWrites);
    return verdicts();
  }

  private NativeBlock verdicts() {
    Column label = rows.column("label", "UInt16");
    Column begin = rows.column("begin_key", "String");
    Column end = rows.column("end_key", "String");
    Column winnerId = rows.column("winner_id", "String");
    Column winnerShape = rows.column("winner_shape", "UInt16");
    for (Reader reader : losers) {
      Loser loser = reader.loser();
      int read = loser.blamed();
      label.u16(read < 0 ? 0 : loser.labels[read]);
      begin.string(read < 0 ? Bytes.EMPTY : loser.reads[read].begin);
      end.string(read < 0 ? Bytes.EMPTY : loser.reads[read].fullEnd());
      winnerId.string(loser.winner == null ? Bytes.EMPTY : loser.winner.id());
      winnerShape.u16(loser.winner == null ? 0 : loser.winner.shape());
    }
    return rows;
  }
}
