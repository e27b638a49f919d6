package io.fdblens.ingester.label;

import static io.fdblens.ingester.source.SystemKeys.VERSIONS_PER_SECOND;

import io.fdblens.ingester.source.ProfilingSettings;
import io.fdblens.ingester.source.ProfilingSettings.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The history of the sample rate and the size limit, pieced together from the last three changes
 * that FoundationDB shows at each poll.
 */
public final class SampleRates {
  public static final double UNKNOWN = 0;

  private static final int MAX_PERIODS = 64;

  /** How long a client may go on at an old rate, and a record may wait for its flush. */
  private static final long GRACE = 15 * VERSIONS_PER_SECOND;

  /** In force from its version to the next period's. Null is unknown. */
  public record Period(long version, @Nullable Double sampleRate, @Nullable Long sizeLimit) {}

  /**
   * What is stored: the periods, the version of the newest change, and the version of the last
   * poll.
   */
  public record State(List<Period> periods, long lastChange, long observed) {
    public static final State NONE = new State(List.of(), 0, 0);
  }

  private final List<Period> periods;
  private final List<Period> added = new ArrayList<>();
  private long lastChange;
  private long observed;

  public SampleRates(State state) {
    this.periods = new ArrayList<>(state.periods());
    this.lastChange = state.lastChange();
    this.observed = state.observed();
  }

  public State state() {
    return new State(List.copyOf(periods), lastChange, observed);
  }

  public void observe(ProfilingSettings settings, long version) {
    if (version < observed) {
      return;
    }
    List<Change> history = settings.history();
    if (history.size() >= ProfilingSettings.HISTORY_LENGTH
        && history.get(0).version() > lastChange) {
      forgetSinceLastLook();
    }
    for (int i = 0; i < history.size(); i++) {
      if (history.get(i).version() > lastChange) {
        List<Change> rest = history.subList(i, history.size());
        lastChange = rest.get(0).version();
        add(
            new Period(
                lastChange,
                after(rest, Change::sampleRate, settings.sampleRate(), last().sampleRate()),
                after(rest, Change::sizeLimit, settings.sizeLimit(), last().sizeLimit())));
      }
    }
    // Before 7.0 there is no history, and a change is dated only by the polls around it.
    Period now = new Period(version, settings.sampleRate(), settings.sizeLimit());
    if (differs(now) && version - observed > GRACE) {
      forgetSinceLastLook();
    }
    add(now);
    observed = version;
  }

  /** A setting's value after the first of these changes, which are the newest there are. */
  private static <T> @Nullable T after(
      List<Change> changes, Function<Change, @Nullable T> setting, T now, @Nullable T before) {
    T set = setting.apply(changes.get(0));
    if (set != null) {
      return set;
    }
    return changes.stream().allMatch(change -> setting.apply(change) == null) ? now : before;
  }

  private void forgetSinceLastLook() {
    add(new Period(observed + 1, null, null));
  }

  private void add(Period period) {
    if (differs(period)) {
      periods.add(period);
      added.add(period);
      periods.subList(0, Math.max(0, periods.size() - MAX_PERIODS)).clear();
    }
  }

  private boolean differs(Period period) {
    return !Objects.equals(period.sampleRate(), last().sampleRate())
        || !Objects.equals(period.sizeLimit(), last().sizeLimit());
  }

  private Period last() {
    return periods.isEmpty() ? new Period(0, null, null) : periods.get(periods.size() - 1);
  }

  /** The smallest size limit under which records were written from this version on, if any. */
  public long smallestLimitSince(long version) {
    long smallest = Long.MAX_VALUE;
    for (int i = periods.size() - 1; i >= 0; i--) {
      Period period = periods.get(i);
      if (period.sizeLimit() != null && period.sizeLimit() >= 0 && at(period.version()) > 0) {
        smallest = Math.min(smallest, period.sizeLimit());
      }
      if (period.version() <= version) {
        break;
      }
    }
    return smallest == Long.MAX_VALUE ? ProfilingSettings.NO_LIMIT : smallest;
  }

  public boolean hasNewPeriods() {
    return !added.isEmpty();
  }

  public List<Period> drainNewPeriods() {
    List<Period> drained = List.copyOf(added);
    added.clear();
    return drained;
  }

  /** The rate that an attempt was sampled at, or {@link #UNKNOWN}. Its read version may be 0. */
  public double of(long readVersion, long flushVersion) {
    if (readVersion <= 0 || readVersion > flushVersion) {
      double earlier = at(flushVersion - GRACE);
      double later = at(flushVersion);
      return later == earlier || later == UNKNOWN ? earlier : UNKNOWN;
    }
    double rate = at(readVersion);
    Period period = periodAt(readVersion);
    boolean off = period != null && period.sampleRate() != null && rate == 0;
    return off ? at(readVersion - GRACE) : rate;
  }

  private double at(long version) {
    Period period = periodAt(version);
    return period == null || period.sampleRate() == null ? UNKNOWN : period.sampleRate();
  }

  private @Nullable Period periodAt(long version) {
    for (int i = periods.size() - 1; i >= 0; i--) {
      if (periods.get(i).version() <= version) {
        return periods.get(i);
      }
    }
    return null;
  }
}
