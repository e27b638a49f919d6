package io.fdblens.ingester.export;

import io.fdblens.ingester.assemble.BufferTail;
import io.fdblens.ingester.assemble.Poll;
import io.fdblens.ingester.source.KeySpace;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** One pass over what the buffer holds now. It ends even if clients write faster than it reads. */
final class BufferPass {
  private BufferPass() {}

  /** The observer sees each poll before the tail consumes it. */
  static void run(BufferTail tail, Poll first, Consumer<Poll> observer, DoubleConsumer progress) {
    long bytes = 0;
    Poll poll;
    do {
      poll = tail.poll(KeySpace.PAGE_BYTES);
      observer.accept(poll);
      tail.consume(poll, poll.settings().sizeLimit());
      bytes += poll.page().bytes();
      progress.accept((double) bytes / Math.max(bytes + 1, first.settings().bufferBytes()));
    } while (poll.page().more() && tail.throughVersion() <= first.version());
    tail.assembler().abandonAll("the last chunks of a record are not in the buffer");
  }
}
