package io.fdblens.sandbox.traffic;

import io.fdblens.testing.RecordBuilder;
import java.util.List;

/** Where generated clients write their records. A version is the microseconds since the origin. */
public interface ProfileBuffer {
  void setSampleRate(long version, double rate);

  void flush(long version, List<RecordBuilder> records);
}
