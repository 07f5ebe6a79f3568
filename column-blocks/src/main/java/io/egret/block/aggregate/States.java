package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.column.ColumnSummary;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.FieldType;
import io.egret.event.Reserved;
import io.egret.query.Aggregate;
import io.egret.query.TypedColumn;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of one aggregate in each of the {@link Groups}, by their numbers. */
interface States {
  /** {@code count(*)} counts the times. */
  TypedColumn TIME = new TypedColumn(Reserved.TIME, FieldType.BIGINT);

  static States of(Aggregate aggregate) {
    TypedColumn column = columnOf(aggregate);
    FieldType type = column.type();
    if (aggregate.function() instanceof Aggregate.Step) {
      return new SeriesChanges(aggregate);
    }
    if (aggregate.function() instanceof Aggregate.Distribution distribution) {
      return switch (distribution) {
        case COUNT_DISTINCT -> new Accumulators(() -> new Distinct(type));
        case APPROX_COUNT_DISTINCT -> new Accumulators(ApproxDistinct::new);
        case APPROX_PERCENTILE -> new Accumulators(() -> new Percentile(aggregate.parameter()));
      };
    }
    return switch ((Aggregate.Function) aggregate.function()) {
      case COUNT -> new Counts(type, /* neverNull= */ aggregate.column() == null);
      case SUM -> new Sums(type, /* mean= */ false);
      case AVG -> new Sums(type, /* mean= */ true);
      case STDDEV_POP -> new Accumulators(() -> new Deviation(/* ofSample= */ false));
      case STDDEV_SAMP -> new Accumulators(() -> new Deviation(/* ofSample= */ true));
      case MIN -> new Accumulators(() -> new Extreme(column, /* greatest= */ false));
      case MAX -> new Accumulators(() -> new Extreme(column, /* greatest= */ true));
      case FIRST -> new Accumulators(() -> new Edge(type, /* last= */ false));
      case LAST -> new Accumulators(() -> new Edge(type, /* last= */ true));
    };
  }

  static TypedColumn columnOf(Aggregate aggregate) {
    TypedColumn column = aggregate.column();
    return column == null ? TIME : column;
  }

  /** The columns that {@link #add} reads for an aggregate of this column. */
  List<String> columnsRead(String column);

  /** Gives each of this many groups a state, which is empty where it is new. */
  void growTo(int groupCount);

  /** Adds a whole block by its summary, or returns false and adds nothing if that is not enough. */
  boolean addWhole(ColumnSummary summary, int group);

  /** Adds each slice of a block's rows to its group. */
  void add(Input input, int[] groups) throws IOException;

  /** See {@link Aggregator#endWindow}. */
  default void endWindow() {}

  /** Writes the states of all groups, which are this many, and forgets them. */
  void drain(ByteSink out, int groupCount);

  /** Adds the states that were drained, each to its group here. */
  void merge(ByteSource in, int[] groups) throws CorruptBlockException;

  /** Comes before the first {@link #result}. */
  default void finish() {}

  @Nullable Object result(int group);

  long estimatedBytes();
}
