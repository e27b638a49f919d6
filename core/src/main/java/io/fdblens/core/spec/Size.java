package io.fdblens.core.spec;

import io.fdblens.core.BadInput;
import io.fdblens.core.Problem;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A number of bytes, written as Kubernetes does (100M, 100Mi) or as fdbcli does (100MB, 100MiB).
 */
public record Size(long bytes) {
  /** Lower-case m is left out on purpose: to Kubernetes it means a thousandth. */
  public static final String PATTERN = "^([0-9]{1,13}(?:[.][0-9]{1,3})?)(k|[KMGT]i?)?B?$";

  private static final Pattern SPELLING = Pattern.compile(PATTERN);

  public static Size parse(String text) {
    Matcher size = SPELLING.matcher(text);
    if (size.matches()) {
      String unit = size.group(2) == null ? "" : size.group(2).replace('k', 'K');
      int power = unit.isEmpty() ? 0 : "KMGT".indexOf(unit.charAt(0)) + 1;
      BigDecimal bytes =
          new BigDecimal(size.group(1))
              .multiply(BigDecimal.valueOf(unit.endsWith("i") ? 1024 : 1000).pow(power))
              .setScale(0, RoundingMode.CEILING);
      if (bytes.toBigInteger().bitLength() < Long.SIZE) {
        return new Size(bytes.longValue());
      }
    }
    throw new Problem(
        BadInput.SIZE, "'" + text + "' is not a size; write it as 100M, 100Mi, 100MB or 100MiB");
  }
}
