package io.fdblens.ingester.run;

import static io.fdblens.ingester.assemble.Tail.FLUSH_SECONDS;

import io.fdblens.ingester.assemble.Loss;
import io.fdblens.ingester.write.Gap;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A batch's losses. Those of one reason that lie close together make one gap. */
final class Losses {
  private final List<Loss> closed = new ArrayList<>();
  private final Map<Loss.Reason, Loss> open = new EnumMap<>(Loss.Reason.class);

  void add(Loss loss) {
    Loss last = open.put(loss.reason(), loss);
    if (last == null) {
      return;
    }
    if (Math.abs(Timeline.since(last.toVersion(), loss.fromVersion())) > FLUSH_SECONDS) {
      closed.add(last);
      return;
    }
    open.put(
        loss.reason(),
        new Loss(
            loss.reason(),
            Math.min(last.fromVersion(), loss.fromVersion()),
            Math.max(last.toVersion(), loss.toVersion()),
            last.records() + loss.records(),
            last.detail()));
  }

  boolean isEmpty() {
    return open.isEmpty();
  }

  List<Gap> drain(Timeline timeline) {
    closed.addAll(open.values());
    List<Gap> gaps =
        closed.stream()
            .map(
                loss ->
                    gap(
                        loss,
                        timeline.seconds(loss.fromVersion()),
                        timeline.seconds(loss.toVersion())))
            .toList();
    closed.clear();
    open.clear();
    return gaps;
  }

  /**
   * The times are those of the first and last flush that may be lost. A flush holds the attempts of
   * the interval before it, and the cluster's clock is kept in whole seconds.
   */
  static Gap gap(Loss loss, double from, double to) {
    return new Gap(
        Math.max(0, from - FLUSH_SECONDS),
        to + 1,
        loss.reason().label(),
        loss.records(),
        loss.reason().counted(),
        loss.fromVersion(),
        loss.toVersion(),
        loss.detail());
  }
}
