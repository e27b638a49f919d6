package io.fdblens.ingester.decode;

import java.util.Locale;

/** The codes are FoundationDB's and the schema's. */
public enum EventType {
  GET_VERSION(0),
  GET(1),
  GET_RANGE(2),
  COMMIT(3),
  ERROR_GET(4),
  ERROR_GET_RANGE(5),
  ERROR_COMMIT(6);

  private final int code;

  EventType(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }

  public boolean readsKey() {
    return this == GET || this == ERROR_GET;
  }

  public boolean readsRange() {
    return this == GET_RANGE || this == ERROR_GET_RANGE;
  }

  public boolean reads() {
    return readsKey() || readsRange();
  }

  public boolean failed() {
    return code >= ERROR_GET.code;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
