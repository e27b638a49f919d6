package io.fdblens.ingester.run;

import io.fdblens.core.Problem;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each reason of an outage once, and the number of failures when it is over. */
final class OutageLog {
  private static final Logger LOG = LoggerFactory.getLogger(Ingester.class);

  private final Set<String> reasons = new HashSet<>();
  private long failures;

  synchronized void failed(Problem problem) {
    failures++;
    if (reasons.add(problem.reason())) {
      LOG.warn("{}: {}", problem.reason(), problem.getMessage());
      LOG.debug("Its cause", problem);
    }
  }

  /**
   * Ends the outage if the test passes. The test runs under the lock, so that a failure on another
   * thread cannot slip in between the test and the reset.
   */
  synchronized void recoveredIf(BooleanSupplier working) {
    if (failures > 0 && working.getAsBoolean()) {
      LOG.info("Working again after {} failed tries", failures);
      reasons.clear();
      failures = 0;
    }
  }
}
