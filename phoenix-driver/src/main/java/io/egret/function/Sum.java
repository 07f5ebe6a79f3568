package io.egret.function;

import io.egret.row.Fold;
import io.egret.row.Row;
import io.egret.row.SqlType;
import io.egret.row.Term;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * {@code sum} and {@code avg}. Phoenix's sum of integers wraps around, and its mean keeps 4
 * decimals.
 */
final class Sum implements Fold.State {
  private final Term numbers;
  private final boolean mean;
  private long count;
  private BigDecimal exact = BigDecimal.ZERO;
  private double inexact;

  private Sum(Term numbers, boolean mean) {
    this.numbers = numbers;
    this.mean = mean;
  }

  static Fold fold(Term numbers, boolean mean) {
    return new Fold(
        isExact(numbers, mean) ? SqlType.DECIMAL : SqlType.DOUBLE, () -> new Sum(numbers, mean));
  }

  @Override
  public void add(Row row) {
    if (numbers.evaluate(row) instanceof Number number) {
      count++;
      if (number instanceof Double fraction) {
        inexact += fraction;
      } else {
        exact = exact.add(Numbers.decimal(number));
      }
    }
  }

  @Override
  public @Nullable Object result() {
    if (count == 0) {
      return null;
    }
    return SqlType.widen(
        isExact(numbers, mean)
            ? exact
            : (Object) ((exact.doubleValue() + inexact) / (mean ? count : 1)));
  }

  private static boolean isExact(Term numbers, boolean mean) {
    return !mean && !numbers.type().equals(SqlType.DOUBLE);
  }
}
