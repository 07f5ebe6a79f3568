package io.egret.phoenix;

import io.egret.row.Fold;
import io.egret.row.Row;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.phoenix.expression.aggregator.Aggregator;
import org.apache.phoenix.expression.function.SingleAggregateFunction;
import org.apache.phoenix.schema.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * One group's run through both halves of an aggregate of Phoenix's, the server's and the client's.
 */
final class AggregatorState implements Fold.State {
  private final SingleAggregateFunction function;
  private final Aggregator partial;

  AggregatorState(SingleAggregateFunction function, Aggregator partial) {
    this.function = function;
    this.partial = partial;
  }

  @Override
  public void add(Row row) {
    Tuple tuple = new RowTuple(row);
    ImmutableBytesWritable value = new ImmutableBytesWritable();
    if (function.getAggregatorExpression().evaluate(tuple, value) && value.getLength() > 0) {
      partial.aggregate(tuple, value);
    }
  }

  @Override
  public @Nullable Object result() {
    Aggregator merged = function.getAggregator();
    merged.reset();
    ImmutableBytesWritable state = new ImmutableBytesWritable();
    if (partial.evaluate(null, state) && state.getLength() > 0) {
      merged.aggregate(null, state);
    }
    return PhoenixTypes.evaluate(function, new Row());
  }
}
