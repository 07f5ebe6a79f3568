package io.egret.function;

import io.egret.sql.Place;
import io.egret.sql.Problem;
import io.egret.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Conversions among {@link Long}, {@link Double} and {@link BigDecimal}. */
public final class Numbers {
  private Numbers() {}

  /** A double becomes the shortest decimal that reads back as it. */
  public static BigDecimal decimal(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    return number instanceof Double fraction
        ? BigDecimal.valueOf(fraction)
        : BigDecimal.valueOf(number.longValue());
  }

  /** The number that a field would hold if this one were written to it, or null if none would. */
  public static @Nullable Number asField(Number number) {
    if (!(number instanceof BigDecimal decimal)) {
      return number;
    }
    return Values.number(decimal.stripTrailingZeros().toPlainString());
  }

  /** Rounds to a BIGINT, halves away from zero. */
  static long whole(Number number, Place place) {
    if (number instanceof Long exact) {
      return exact;
    }
    BigInteger rounded = decimal(number).setScale(0, RoundingMode.HALF_UP).toBigInteger();
    if (rounded.bitLength() >= Long.SIZE) {
      throw Problem.OUT_OF_RANGE.at(
          place, number + " does not fit a BIGINT; use CAST(x AS DECIMAL)");
    }
    return rounded.longValue();
  }
}
