package io.egret.phoenix;

import io.egret.engine.EngineLimits;
import io.egret.engine.function.kernel.ScalarFunction;
import io.egret.engine.vector.BytesBuilder;
import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import io.egret.engine.vector.Vectors;
import io.egret.sql.SourceLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.schema.tuple.MultiKeyValueTuple;
import org.apache.phoenix.schema.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * Calls a function of Phoenix's row by row.
 *
 * @param required how many leading arguments give NULL when they are. Some functions would fail
 */
record PhoenixKernel(
    Expression function, List<ArgumentExpression> arguments, int required, SourceLocation location)
    implements ScalarFunction.Kernel {
  Type result() {
    return PhoenixTypes.widest(function.getDataType());
  }

  @Override
  public Vector apply(FlatVector[] values, int size) {
    List<@Nullable Object> results = new ArrayList<>();
    Tuple row = new MultiKeyValueTuple();
    long bytes = 0;
    while (results.size() < size) {
      boolean isNull = false;
      for (int i = 0; i < values.length; i++) {
        isNull |= arguments.get(i).set(values[i].get(results.size())) && i < required;
      }
      ImmutableBytesWritable result = new ImmutableBytesWritable(new byte[0]);
      results.add(
          isNull
              ? null
              : PhoenixFunctions.explained(
                      location, () -> Optional.ofNullable(evaluate(row, result)))
                  .orElse(null));
      bytes += result.getLength();
      if (bytes > EngineLimits.MAX_COMPUTED_BYTES) {
        throw new BytesBuilder.TooLarge(EngineLimits.MAX_COMPUTED_BYTES);
      }
    }
    return Vectors.of(result(), results);
  }

  private @Nullable Object evaluate(Tuple row, ImmutableBytesWritable result) {
    // RAND remembers what it gave for the row before.
    function.reset();
    return function.evaluate(row, result) && result.getLength() > 0
        ? PhoenixTypes.widen(function.getDataType().toObject(result, function.getSortOrder()))
        : null;
  }
}
