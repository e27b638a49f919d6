package io.fdblens.core;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A failure that a user can act on. The message is one line that names the cause and, where there
 * is one, the remedy. It holds no credential and no written value, so it is safe in a status.
 */
public final class Problem extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  /** The reason is one CamelCase word, as in a Kubernetes condition. */
  public Problem(String reason, String message) {
    this(reason, message, null);
  }

  public Problem(String reason, String message, @Nullable Throwable cause) {
    super(message.strip().replaceAll("[\\s\\p{Cc}]*\\p{Cc}[\\s\\p{Cc}]*", " "), cause);
    this.reason = reason;
  }

  public Problem(BadInput what, String message) {
    this(what.reason(), message, null);
  }

  public Problem(BadInput what, String message, @Nullable Throwable cause) {
    this(what.reason(), message, cause);
  }

  public boolean isBadInput() {
    return Stream.of(BadInput.values()).anyMatch(what -> what.reason().equals(reason));
  }

  public String reason() {
    return reason;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
