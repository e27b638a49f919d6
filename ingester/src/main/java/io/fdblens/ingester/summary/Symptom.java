package io.fdblens.ingester.summary;

/**
 * What can be wrong with one attempt. The view {@code findings} decides when there are enough such
 * attempts for a finding. The codes are stored, and {@code symptom_summary} names them.
 */
enum Symptom {
  LARGE_WRITE(1),
  LONG(2),
  SERIAL_READS(3),
  WIDE_CLEAR(4),
  DIRECTORY_LOOKUP(5),
  LARGE_SCAN(6),
  IDLE(7),
  SLOW_READ_VERSION(8),
  SLOW_READ(9),
  SLOW_COMMIT(10),
  ERROR(11),
  LARGE_VALUE(12);

  final int code;

  Symptom(int code) {
    this.code = code;
  }
}
