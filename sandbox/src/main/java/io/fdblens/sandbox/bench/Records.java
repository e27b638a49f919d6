package io.fdblens.sandbox.bench;

import io.fdblens.ingester.assemble.Assembler;
import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.assemble.ProfileRecord;
import io.fdblens.ingester.assemble.RecentIds;
import io.fdblens.ingester.decode.Attempt;
import io.fdblens.ingester.decode.Decoder;
import io.fdblens.ingester.decode.UndecodableException;
import io.fdblens.ingester.source.KeySpace;
import io.fdblens.ingester.source.SystemKeys;
import java.util.function.Consumer;

/** Hands on each record of a capture, which must have lost none. */
record Records(Consumer<ProfileRecord> visitor) implements Assembler.Sink {
  static void visit(KeySpace capture, Consumer<ProfileRecord> visitor) {
    Assembler assembler = new Assembler(new RecentIds(), new Records(visitor));
    capture.scan(
        SystemKeys.BUFFER,
        SystemKeys.BUFFER_END,
        row -> {
          assembler.accept(row);
          return true;
        });
  }

  static Attempt decode(ProfileRecord record) {
    try {
      return Decoder.decode(record.payload());
    } catch (UndecodableException e) {
      throw new IllegalStateException("The capture holds " + e.getMessage(), e);
    }
  }

  @Override
  public boolean record(ProfileRecord record) {
    visitor.accept(record);
    return true;
  }

  @Override
  public void loss(Loss loss) {
    throw new IllegalStateException("The capture has a loss: " + loss);
  }
}
