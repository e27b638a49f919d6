package io.fdblens.ingester.export;

import io.fdblens.ingester.assemble.Assembler;
import io.fdblens.ingester.assemble.BufferPosition;
import io.fdblens.ingester.assemble.BufferTail;
import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.assemble.ProfileRecord;
import io.fdblens.ingester.assemble.RecentIds;
import io.fdblens.ingester.decode.Decoder;
import io.fdblens.ingester.decode.UndecodableException;
import io.fdblens.ingester.source.KeySpace;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** Prints every record of the buffer as JSON Lines, in the order in which they become whole. */
public final class JsonExport implements Assembler.Sink {
  private final RecordJsonWriter lines;
  private final Consumer<Loss> losses;

  private JsonExport(RecordJsonWriter lines, Consumer<Loss> losses) {
    this.lines = lines;
    this.losses = losses;
  }

  public static void write(
      KeySpace source, OutputStream out, Consumer<Loss> losses, DoubleConsumer progress)
      throws IOException {
    RecordJsonWriter lines = new RecordJsonWriter(out);
    BufferTail tail =
        new BufferTail(
            source, BufferPosition.START, new RecentIds(), new JsonExport(lines, losses));
    try {
      BufferPass.run(tail, source.read(Poll::peek), poll -> {}, progress);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    lines.flush();
  }

  @Override
  public boolean record(ProfileRecord record) {
    try {
      lines.write(record, Decoder.decode(record.payload()));
    } catch (UndecodableException e) {
      loss(Loss.undecodable(record, e.getMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return true;
  }

  @Override
  public void loss(Loss loss) {
    losses.accept(loss);
  }
}
