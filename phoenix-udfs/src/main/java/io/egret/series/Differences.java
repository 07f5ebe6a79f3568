package io.egret.series;

import io.egret.query.Counters;
import io.egret.time.Micros;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** From one number to the next. */
public final class Differences {
  private Differences() {}

  /**
   * The value minus the previous one. It is a {@link Double} if either is. Otherwise it is exact: a
   * {@link Long} if both are and it fits, else a {@link BigDecimal}.
   */
  public static Number between(Number previous, Number value) {
    if (previous instanceof Double || value instanceof Double) {
      return Double.valueOf(value.doubleValue() - previous.doubleValue());
    }
    if (previous instanceof Long from && value instanceof Long to) {
      long difference = to - from;
      if ((difference < 0) == (to < from)) {
        return Long.valueOf(difference);
      }
    }
    return new BigDecimal(value.toString()).subtract(new BigDecimal(previous.toString()));
  }

  /**
   * An amount per second, or null over no time. A bucket's rate is its increase over its length.
   */
  public static @Nullable Double perSecond(Number amount, long micros) {
    return micros == 0 ? null : amount.doubleValue() / ((double) micros / Micros.PER_SECOND);
  }

  static Number increase(Number previous, Number value, double tolerance) {
    return Counters.restarts(previous, value, tolerance) ? value : between(previous, value);
  }
}
