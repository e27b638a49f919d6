package io.fdblens.sandbox.traffic;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import io.fdblens.testing.CaptureBuilder;
import io.fdblens.testing.RecordBuilder;
import java.nio.file.Path;
import java.util.List;

/**
 * The sampled traffic of a made-up cluster. The same parameters give the same bytes. Values are
 * blank, as {@code fdblens capture} leaves them.
 *
 * @param events it ends with the request that reaches this many
 * @param density sampled attempts a second
 * @param origin when it starts, in Unix seconds
 */
public record Traffic(Workload workload, long events, double density, long origin, long seed) {
  /** The density of captures/release-2. */
  public static final double RECORDED_DENSITY = 89;

  /** The events in an attempt of the shop, on average. */
  public static final double SHOP_EVENTS = 4.62;

  private static final int MAX_DENSITY = 1_000_000;

  private static final long BUFFER_BYTES = 100_000_000;

  public static final long NEW_YEAR_2026 = 1_767_225_600;

  public Traffic {
    if (!(density > 0 && density <= MAX_DENSITY)) {
      throw new Problem(BadInput.USAGE, "The density must be above 0 and at most " + MAX_DENSITY);
    }
  }

  public static Traffic of(Workload workload, long events) {
    return new Traffic(workload, events, RECORDED_DENSITY, NEW_YEAR_2026, 1);
  }

  public Traffic withDensity(double other) {
    return new Traffic(workload, events, other, origin, seed);
  }

  public Traffic withSeed(long other) {
    return new Traffic(workload, events, density, origin, other);
  }

  /** Returns the events written. */
  public long write(Path file) {
    try (CaptureBuilder capture = new CaptureBuilder(file, origin, seed)) {
      ShopRequests.directories(capture.databaseId(seed));
      return play(
          new ProfileBuffer() {
            @Override
            public void setSampleRate(long version, double rate) {
              capture.settings(version, rate, BUFFER_BYTES);
            }

            @Override
            public void flush(long version, List<RecordBuilder> records) {
              capture.flush(version, records);
            }
          });
    }
  }

  /** Returns the events written. */
  public long play(ProfileBuffer buffer) {
    return new Clients(this, buffer).run();
  }
}
