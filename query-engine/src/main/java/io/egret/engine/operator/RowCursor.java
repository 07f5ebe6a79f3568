package io.egret.engine.operator;

import io.egret.engine.vector.Batch;
import io.egret.engine.vector.DoubleVector;
import io.egret.engine.vector.EncodedVector;
import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.LongVector;
import io.egret.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Walks the batches of an operator row by row, where results leave the engine. For one thread. */
public final class RowCursor implements AutoCloseable {
  private final Operator batches;
  private Batch batch = Batch.of(0);
  private int row;

  // For each column of the batch: its values, each row's index into them, and those boxed so far.
  private FlatVector[] values = {};
  private int[] @Nullable [] codes = {};
  private @Nullable Object[] @Nullable [] boxed = {};

  public RowCursor(Operator batches) {
    this.batches = batches;
  }

  /** Moves to the next row, and says whether there is one. */
  public boolean next() {
    if (++row < batch.size()) {
      return true;
    }
    Batch next = batches.next();
    batch = next == null ? Batch.of(0) : next;
    row = 0;
    if (values.length != batch.width()) {
      values = new FlatVector[batch.width()];
      codes = new int[batch.width()][];
      boxed = new Object[batch.width()][];
    }
    for (int column = 0; column < values.length; column++) {
      load(column);
    }
    return next != null;
  }

  public boolean isNull(int column) {
    return values[column].isNull(codes[column] == null ? row : codes[column][row]);
  }

  /** The boxed value. The rows that share a dictionary's text share its string. */
  public @Nullable Object get(int column) {
    @Nullable Object[] known = boxed[column];
    if (known == null) {
      return values[column].get(row);
    }
    int code = codes[column][row];
    if (known[code] == null) {
      known[code] = values[column].get(code);
    }
    return known[code];
  }

  /** A BIGINT, or the microseconds of a TIMESTAMP, that is not NULL. */
  public long getLong(int column) {
    return ((LongVector) values[column]).values()[row];
  }

  /** A DOUBLE that is not NULL. */
  public double getDouble(int column) {
    return ((DoubleVector) values[column]).values()[row];
  }

  @Override
  public void close() {
    batches.close();
  }

  /** Keeps the strings made so far if the dictionary is the same, as in the batches of a sort. */
  @SuppressWarnings("ReferenceEquality")
  private void load(int column) {
    Vector vector = batch.column(column);
    if (vector instanceof EncodedVector encoded && vector.type().isText()) {
      if (boxed[column] == null || encoded.base() != values[column]) {
        boxed[column] = new Object[encoded.base().size()];
      }
      values[column] = encoded.base();
      codes[column] = encoded.codes();
    } else {
      values[column] = vector.flat();
      codes[column] = null;
      boxed[column] = null;
    }
  }
}
