package io.egret.function;

import io.egret.row.Fold;
import io.egret.row.Row;
import io.egret.row.SqlType;
import io.egret.row.Term;
import org.jspecify.annotations.Nullable;

/** The standard deviations by Welford's method. Phoenix's keep every distinct value in memory. */
final class Deviation implements Fold.State {
  private final Term numbers;
  private final boolean ofSample;
  private long count;
  private double mean;
  private double squares;

  private Deviation(Term numbers, boolean ofSample) {
    this.numbers = numbers;
    this.ofSample = ofSample;
  }

  static Fold fold(Term numbers, boolean ofSample) {
    return new Fold(SqlType.DOUBLE, () -> new Deviation(numbers, ofSample));
  }

  @Override
  public void add(Row row) {
    if (numbers.evaluate(row) instanceof Number number) {
      double distance = number.doubleValue() - mean;
      mean += distance / ++count;
      squares += distance * (number.doubleValue() - mean);
    }
  }

  @Override
  public @Nullable Object result() {
    long freedom = ofSample ? count - 1 : count;
    return freedom <= 0 ? null : SqlType.widen(Math.sqrt(squares / freedom));
  }
}
