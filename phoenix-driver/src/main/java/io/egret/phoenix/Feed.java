package io.egret.phoenix;

import io.egret.row.Row;
import io.egret.row.Rows;
import java.util.List;
import java.util.function.Function;
import org.apache.phoenix.iterate.MaterializedResultIterator;
import org.apache.phoenix.schema.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * Rows as the input of an operator of Phoenix's. A failure ends the input and is thrown afterwards,
 * since the operators would log it and wrap it beyond recognition.
 */
final class Feed extends MaterializedResultIterator {
  private final Rows rows;
  private final Function<Row, Tuple> toTuple;
  private volatile @Nullable RuntimeException failure;

  Feed(Rows rows, Function<Row, Tuple> toTuple) {
    super(List.of());
    this.rows = rows;
    this.toTuple = toTuple;
  }

  @Override
  public @Nullable Tuple next() {
    try {
      Row row = rows.next();
      return row == null ? null : toTuple.apply(row);
    } catch (RuntimeException e) {
      failure = e;
      return null;
    }
  }

  void rethrow() {
    RuntimeException thrown = failure;
    if (thrown != null) {
      throw thrown;
    }
  }
}
