package io.fdblens.operator.status;

import com.google.common.base.Ascii;
import io.fdblens.core.Problem;
import io.fdblens.operator.api.ConditionStatus;

/** How one part of a resource is doing: its schema, its ingester, its profiling or its history. */
public record CheckResult(Level level, String reason, String message) {
  /** From best to worst. */
  public enum Level {
    OK(ConditionStatus.TRUE),
    PENDING(ConditionStatus.UNKNOWN),
    FAILED(ConditionStatus.FALSE);

    final ConditionStatus conditionStatus;

    Level(ConditionStatus conditionStatus) {
      this.conditionStatus = conditionStatus;
    }
  }

  /** Reasons and messages also come from pods and from ClickHouse, and must fit the CRD. */
  public CheckResult {
    reason = reason.matches("[A-Z][A-Za-z0-9]{0,63}") ? reason : "Failed";
    message = Ascii.truncate(message.replaceAll("\\p{Cc}+", " ").strip(), 1000, "...");
  }

  public static CheckResult ok(String reason, String message) {
    return new CheckResult(Level.OK, reason, message);
  }

  public static CheckResult pending(String reason, String message) {
    return new CheckResult(Level.PENDING, reason, message);
  }

  public static CheckResult failed(String reason, String message) {
    return new CheckResult(Level.FAILED, reason, message);
  }

  public static CheckResult failed(Problem problem) {
    return failed(problem.reason(), problem.getMessage());
  }
}
