package io.egret.phoenix;

import io.egret.row.Fold;
import io.egret.row.Row;
import io.egret.sql.Place;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.expression.aggregator.Aggregator;
import org.apache.phoenix.expression.function.SingleAggregateFunction;
import org.apache.phoenix.schema.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * One group's run through both halves of an aggregate of Phoenix's, the server's and the client's.
 * It skips a row in which any argument is NULL, as several of them cannot.
 */
final class AggregatorState implements Fold.State {
  private final SingleAggregateFunction function;
  private final Aggregator partial;
  private final Place place;
  private boolean hasValues;

  AggregatorState(SingleAggregateFunction function, Aggregator partial, Place place) {
    this.function = function;
    this.partial = partial;
    this.place = place;
  }

  @Override
  public void add(Row row) {
    Tuple tuple = new RowTuple(row);
    ImmutableBytesWritable value = new ImmutableBytesWritable();
    List<Expression> arguments = function.getChildren();
    // Backwards, so that the first argument's value is the one left to aggregate.
    for (int i = arguments.size() - 1; i >= 0; i--) {
      if (!arguments.get(i).evaluate(tuple, value) || value.getLength() == 0) {
        return;
      }
    }
    partial.aggregate(tuple, value);
    hasValues = true;
  }

  @Override
  public @Nullable Object result() {
    if (!hasValues) {
      return function.getName().contains("COUNT") ? (Object) 0L : null;
    }
    return PhoenixFunctions.explained(place, () -> Optional.ofNullable(merged())).orElse(null);
  }

  private @Nullable Object merged() {
    ImmutableBytesWritable state = new ImmutableBytesWritable();
    partial.evaluate(null, state);
    function.getAggregator().reset();
    function.getAggregator().aggregate(null, state);
    return PhoenixTypes.evaluate(function, new Row());
  }
}
