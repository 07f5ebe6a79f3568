package io.egret.engine.operator.fill;

import io.egret.engine.vector.Vector;

/** Fills one column for all groups. */
interface Filler extends AutoCloseable {
  /** Sees the column's values in the input, in any order, before anything else. */
  default void observe(long[] labels, int[] groups, int groupCount, Vector values) {}

  /** Finds the values outside the range that it needs, once the input has ended. */
  default void start(Groups groups, BucketGrid grid) {}

  /** The column for the next output rows, given its values in their existing rows. */
  Vector fill(FillRows output, Vector values);

  /** The mean size of a value that it carries on. */
  default long bytesPerValue() {
    return Long.BYTES;
  }

  @Override
  default void close() {}
}
