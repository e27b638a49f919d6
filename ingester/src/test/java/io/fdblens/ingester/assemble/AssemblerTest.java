package io.fdblens.ingester.assemble;

import static org.assertj.core.api.Assertions.assertThat;

import com.apple.foundationdb.KeyValue;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.testing.Rows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AssemblerTest implements Assembler.Sink {
  private final List<ProfileRecord> records = new ArrayList<>();
  private final List<Loss> losses = new ArrayList<>();
  private final Assembler assembler = new Assembler(new RecentIds(), this);

  @Override
  public boolean record(ProfileRecord record) {
    return records.add(record);
  }

  @Override
  public void loss(Loss loss) {
    losses.add(loss);
  }

  private static List<KeyValue> chunks(int id, int count) {
    return Rows.chunks(1, "%016d".formatted(id), "", new byte[count * 100_000]);
  }

  @Test
  void interleavedAndRepeatedChunksGiveEachRecordOnce() {
    Random random = new Random(4);
    Map<String, Bytes> written = new HashMap<>();
    List<Queue<KeyValue>> clients =
        List.of(new ArrayDeque<>(), new ArrayDeque<>(), new ArrayDeque<>());
    for (int i = 0; i < 150; i++) {
      byte[] payload = new byte[1 + random.nextInt(450_000)];
      random.nextBytes(payload);
      String id = "%016d".formatted(i);
      written.put(id, Bytes.of(payload));
      List<KeyValue> chunks = Rows.chunks(0, id, "", payload);
      // After error 1021 a client writes a run of chunks again.
      int failedAfter = random.nextInt(chunks.size() + 1);
      clients.get(i % 3).addAll(chunks.subList(0, failedAfter));
      clients.get(i % 3).addAll(chunks.subList(random.nextInt(failedAfter + 1), chunks.size()));
    }
    for (long version = 1; clients.stream().anyMatch(client -> !client.isEmpty()); version++) {
      KeyValue chunk = clients.get(random.nextInt(3)).poll();
      if (chunk != null) {
        assembler.accept(Rows.at(version, chunk));
      }
    }

    assertThat(records)
        .hasSize(150)
        .allMatch(r -> r.payload().equals(written.get(r.id().toString())));
    assertThat(losses).isEmpty();
    assertThat(assembler.pendingBytes()).isZero();
  }

  @Test
  void aMissingHeadMiddleOrTailIsOneLossEach() {
    chunks(1, 4).subList(1, 4).forEach(assembler::accept);
    List.of(0, 2, 3).forEach(i -> assembler.accept(chunks(2, 4).get(i)));
    chunks(3, 4).subList(0, 2).forEach(assembler::accept);
    assertThat(losses).hasSize(2);

    assembler.expire(2 + Assembler.MAX_WAIT, Assembler.MAX_WAIT);

    assertThat(losses).hasSize(3).allMatch(loss -> loss.reason() == Loss.Reason.INCOMPLETE);
    assertThat(records).isEmpty();
    assertThat(assembler.pendingBytes()).isZero();
  }

  @Test
  void aRecordOverTheLimitIsCountedOnceAndOneAtTheLimitPasses() {
    chunks(1, 400).forEach(assembler::accept);
    chunks(2, 319).forEach(assembler::accept);

    assertThat(losses).singleElement().matches(loss -> loss.detail().contains("32 MB"));
    assertThat(records).singleElement().matches(record -> record.payload().length() == 31_900_000);
  }

  @Test
  void recordsThatNeverEndHoldBoundedMemory() {
    for (int id = 0; id < 300; id++) {
      chunks(id, 4).subList(0, id < 200 ? 3 : 1).forEach(assembler::accept);
      assertThat(assembler.pendingBytes()).isLessThanOrEqualTo(Assembler.MAX_PENDING_BYTES);
    }
    assertThat(losses.size() + assembler.unfinished().size()).isEqualTo(300);
    assertThat(losses).isNotEmpty();
  }

  @Test
  void aMalformedKeyIsCounted() {
    assembler.accept(
        new KeyValue(
            Bytes.parse("\\xff\\x02/fdbClientInfo/client_latency/x").toArray(), new byte[1]));

    assertThat(losses).map(Loss::reason).containsExactly(Loss.Reason.UNDECODABLE);
  }
}
