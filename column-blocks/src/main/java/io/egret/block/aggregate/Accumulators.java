package io.egret.block.aggregate;

import io.egret.event.FieldType;
import io.egret.event.Reserved;
import io.egret.query.Aggregate;
import io.egret.query.TypedColumn;

/** Which accumulator computes which aggregate. */
final class Accumulators {
  private static final TypedColumn TIME = new TypedColumn(Reserved.TIME, FieldType.BIGINT);

  private Accumulators() {}

  static Accumulator create(Aggregate aggregate) {
    TypedColumn column = columnOf(aggregate);
    if (aggregate.function() instanceof Aggregate.Step) {
      return new Change(aggregate);
    }
    if (aggregate.function() instanceof Aggregate.Distribution distribution) {
      return switch (distribution) {
        case COUNT_DISTINCT -> new Distinct(column.type());
        case APPROX_COUNT_DISTINCT -> new ApproxDistinct();
        case APPROX_PERCENTILE -> new Percentile(aggregate.parameter());
      };
    }
    return switch ((Aggregate.Function) aggregate.function()) {
      case COUNT -> new Count(column.type(), /* neverNull= */ aggregate.column() == null);
      case SUM -> new Sum(column.type(), /* mean= */ false);
      case AVG -> new Sum(column.type(), /* mean= */ true);
      case STDDEV_POP -> new Deviation(/* ofSample= */ false);
      case STDDEV_SAMP -> new Deviation(/* ofSample= */ true);
      case MIN -> new Extreme(column, /* greatest= */ false);
      case MAX -> new Extreme(column, /* greatest= */ true);
      case FIRST -> new Edge(column.type(), /* last= */ false);
      case LAST -> new Edge(column.type(), /* last= */ true);
    };
  }

  /** The aggregate's column. {@code count(*)} counts the times. */
  static TypedColumn columnOf(Aggregate aggregate) {
    TypedColumn column = aggregate.column();
    return column == null ? TIME : column;
  }
}
