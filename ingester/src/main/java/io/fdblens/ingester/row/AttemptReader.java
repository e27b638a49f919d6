package io.fdblens.ingester.row;

import io.fdblens.ingester.block.RowBinaryReader;
import io.fdblens.ingester.decode.EventType;
import io.fdblens.ingester.decode.MutationType;
import io.fdblens.ingester.row.AttemptRow.ConflictRange;
import io.fdblens.ingester.row.AttemptRow.Operation;
import io.fdblens.ingester.row.AttemptRow.Outcome;
import io.fdblens.ingester.row.AttemptRow.Totals;
import io.fdblens.ingester.row.AttemptRow.Write;
import io.fdblens.ingester.source.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads back a row, from the columns of {@code attempt_rows.sql} in their order. */
public record AttemptReader(RowBinaryReader in) {
  private static final EventType[] TYPES = EventType.values();

  private interface Element<T> {
    T read() throws IOException;
  }

  public AttemptRow next() throws IOException {
    return new AttemptRow(
        in.fixed(16),
        in.string(),
        new Dimensions(id(), id(), in.u8(), in.string(), in.string(), in.f64()),
        id(),
        in.i64(),
        in.bool(),
        in.bool(),
        new Outcome(in.bool(), in.u16(), in.i64(), in.i64()),
        new Totals(in.u32(), in.u32(), in.u32(), in.u32(), in.u32(), in.u32(), in.u32(), in.u32()),
        list(this::operation),
        list(this::write),
        list(this::range),
        list(this::range));
  }

  private Operation operation() throws IOException {
    return new Operation(
        id(),
        in.string(),
        in.string(),
        in.string(),
        TYPES[in.u8()],
        in.u32(),
        in.u32(),
        in.u32(),
        in.u16(),
        id(),
        in.bool());
  }

  private Write write() throws IOException {
    return new Write(
        id(),
        in.string(),
        in.string(),
        in.string(),
        MutationType.of(in.u8()),
        in.u32(),
        Bytes.EMPTY,
        in.bool());
  }

  private ConflictRange range() throws IOException {
    return new ConflictRange(id(), in.string(), in.string(), in.string());
  }

  private int id() throws IOException {
    return (int) in.u32();
  }

  private <T> List<T> list(Element<T> element) throws IOException {
    List<T> list = new ArrayList<>();
    for (int left = in.length(); left > 0; left--) {
      list.add(element.read());
    }
    return list;
  }
}
