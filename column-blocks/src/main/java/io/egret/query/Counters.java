package io.egret.query;

import io.egret.value.Values;
import java.math.BigDecimal;

/** When a counter has restarted: the one rule behind {@code increase}, wherever that runs. */
public final class Counters {
  private Counters() {}

  /** Throws an {@link IllegalArgumentException} unless this can be a tolerance. */
  public static void checkTolerance(double tolerance) {
    if (!Double.isFinite(tolerance) || tolerance < 0) {
      throw new IllegalArgumentException(
          "A tolerance is a number of zero or more, such as 0.5; found " + tolerance);
    }
  }

  /**
   * Whether the value is below the previous one by more than the tolerance. The drop is taken in
   * decimal, as the numbers were written: from 1.1 to 1.0 is within 0.1, though not in doubles.
   */
  public static boolean restarts(Number previous, Number value, double tolerance) {
    return Values.compareNumbers(value, previous) < 0
        && decimal(previous).subtract(decimal(value)).compareTo(decimal(tolerance)) > 0;
  }

  private static BigDecimal decimal(Number number) {
    return new BigDecimal(number.toString());
  }
}
