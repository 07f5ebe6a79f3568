package io.egret.function;

import io.egret.block.aggregate.ApproxDistinct;
import io.egret.block.aggregate.Percentile;
import io.egret.query.Aggregate;
import io.egret.row.Fold;
import io.egret.row.Row;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Problem;
import io.egret.time.Micros;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The approximate aggregates, in the same sketches that region servers use. */
final class Sketched implements Fold.State {
  private static final String PERCENTILE = "approx_percentile(x, 0.99)";

  private final Term values;
  private final Consumer<Object> offer;
  private final Supplier<@Nullable Object> estimate;

  private Sketched(Term values, Consumer<Object> offer, Supplier<@Nullable Object> estimate) {
    this.values = values;
    this.offer = offer;
    this.estimate = estimate;
  }

  static Fold distinctCount(Invocation call) {
    Term values = call.takes(1, 1, "approx_count_distinct(x)").get(0).term();
    return new Fold(
        SqlType.BIGINT,
        () -> {
          ApproxDistinct sketch = new ApproxDistinct();
          return new Sketched(values, value -> sketch.offer(asStored(value)), sketch::result);
        });
  }

  static Fold percentile(Invocation call) {
    double fraction = fraction(call);
    Term numbers = call.use().as(SqlType.DOUBLE, call.get(0));
    return new Fold(
        SqlType.DOUBLE,
        () -> {
          Percentile sketch = new Percentile(fraction);
          return new Sketched(numbers, value -> sketch.offer((Double) value), sketch::result);
        });
  }

  static double fraction(Invocation call) {
    double fraction = call.takes(2, 2, PERCENTILE).constantNumber(1, PERCENTILE).doubleValue();
    return Problem.BAD_VALUE.guard(
        call.place(),
        () -> {
          Aggregate.checkFraction(fraction);
          return fraction;
        });
  }

  @Override
  public void add(Row row) {
    Object value = values.evaluate(row);
    if (value != null) {
      offer.accept(value);
    }
  }

  @Override
  public @Nullable Object result() {
    return estimate.get();
  }

  /** The sketch tells all but longs and doubles apart by their text. */
  private static Object asStored(Object value) {
    if (value instanceof Instant time) {
      return Micros.of(time);
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.stripTrailingZeros();
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
  }
}
