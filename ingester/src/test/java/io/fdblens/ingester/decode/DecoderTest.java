package io.fdblens.ingester.decode;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.apple.foundationdb.KeyValue;
import com.sun.management.ThreadMXBean;
import io.fdblens.ingester.source.Bytes;
import io.fdblens.testing.RecordBuilder;
import io.fdblens.testing.Rows;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecoderTest {
  private static final List<UnaryOperator<RecordBuilder>> EVERY_EVENT =
      List.of(
          record -> record.getVersion(70),
          record -> record.get("/a"),
          record -> record.getRange("/b", "/c"),
          record -> record.failGet("/d", 1007),
          record -> record.failGetRange("/e", "/f", 1009),
          record -> record.set("/g").clear("/h", "/h\\x00").failCommit(1020),
          record -> record.commit(90));

  private static byte[] everyEvent(long protocol) {
    RecordBuilder record = new RecordBuilder(1e9, protocol).datacenter("east");
    EVERY_EVENT.forEach(event -> assertThat(event.apply(record)).isSameAs(record));
    return record.build();
  }

  @ParameterizedTest
  @ValueSource(
      longs = {
        0x0FDB00B062010001L, 0x0FDB00B063010001L, 0x0FDB00B070010001L, 0x0FDB00B071010000L,
        0x0FDB00B072000000L, 0x0FDB00B073000000L, 0x0FDB00B074000000L, 0x0FDB00B080000000L,
        0x0FDB00B091000000L
      })
  void readsEveryEventOfEveryProtocolAndOfAnUnknownOneWithTheNewestLayout(long protocol)
      throws Exception {
    boolean oldest = protocol == 0x0FDB00B062010001L;
    List<Event> events = Decoder.decode(Bytes.of(everyEvent(protocol))).events();

    assertThat(events)
        .map(e -> "%s %s %s %d".formatted(e.type().label(), e.key(), e.end(), e.error()))
        .containsExactly(
            "get_version   0",
            "get /a  0",
            "get_range /b /c 0",
            "error_get /d  1007",
            "error_get_range /e /f 1009",
            "error_commit   1020",
            "commit   0");
    Event commit = events.get(6);
    assertThat(commit.datacenter()).hasToString(oldest ? "" : "east");
    assertThat(commit.readVersion()).isEqualTo(70);
    assertThat(commit.commit().version()).isEqualTo(oldest ? 0 : 90);
    assertThat(commit.commit().reads())
        .map(r -> r.begin() + "-" + r.end())
        .containsExactly("/a-", "/b-/c");
    assertThat(commit.commit().mutations())
        .map(m -> m + "-" + m.end())
        .containsExactly("clear /h-", "set /g-");
  }

  @Test
  void namesAnUnknownProtocolThatDoesNotFitTheNewestLayout() {
    byte[] record = everyEvent(0x0FDB00B062010001L);
    ByteBuffer.wrap(record).order(LITTLE_ENDIAN).putLong(0x0FDB00B091000000L);

    assertThatThrownBy(() -> Decoder.decode(Bytes.of(record)))
        .hasMessageContaining("unknown protocol 0x0FDB00B091000000");
  }

  @Test
  void aRecordCutAnywhereButBetweenEventsIsAnError() throws Exception {
    RecordBuilder builder = new RecordBuilder(1e9).tenant("acme", 1);
    List<Integer> ends = new ArrayList<>();
    EVERY_EVENT.forEach(event -> ends.add(event.apply(builder).build().length));
    Bytes record = Bytes.of(builder.build());

    for (int length = 0; length <= record.length(); length++) {
      Bytes cut = record.slice(0, length);
      if (ends.contains(length)) {
        assertThat(Decoder.decode(cut).events()).hasSize(ends.indexOf(length) + 1);
      } else {
        assertThatThrownBy(() -> Decoder.decode(cut)).isInstanceOf(UndecodableException.class);
      }
    }
  }

  @Test
  void corruptRealRecordsNeverCrashLeakOrAllocateMuch() {
    List<byte[]> records =
        Rows.read(Rows.recorded("tour-7.4")).stream()
            .filter(Rows::inBuffer)
            .map(KeyValue::getValue)
            .filter(value -> value.length > 12 && value.length < 3000)
            .toList();
    int[] lengths = {-1, Integer.MIN_VALUE, Integer.MAX_VALUE, 100_000_000, 999_999, 70_000};
    ThreadMXBean memory = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Random random = new Random(2);
    int refused = 0;
    for (int i = 0; i < 30_000; i++) {
      byte[] record = records.get(random.nextInt(records.size())).clone();
      ByteBuffer.wrap(record)
          .order(LITTLE_ENDIAN)
          .putInt(
              random.nextInt(record.length - 3),
              random.nextBoolean() ? lengths[random.nextInt(lengths.length)] : random.nextInt(300));
      long before = memory.getCurrentThreadAllocatedBytes();
      String message = "";
      try {
        Decoder.decode(Bytes.of(record));
      } catch (UndecodableException e) {
        message = e.getMessage();
        refused++;
      }
      long allocated = memory.getCurrentThreadAllocatedBytes() - before;
      assertThat(message).doesNotContain("SECRET");
      // The first rounds load classes.
      assertThat(allocated).isLessThan(i < 1000 ? 3_000_000 : 100_000);
    }
    assertThat(refused).isGreaterThan(5000);
  }

  @Test
  void refusesMoreThanAMillionItems() {
    RecordBuilder record = new RecordBuilder(1e9);
    for (int i = 0; i <= Decoder.MAX_ITEMS; i++) {
      record.getVersion(1);
    }
    assertThatThrownBy(() -> Decoder.decode(Bytes.of(record.build())))
        .hasMessageContaining("over the limit");
  }
}
