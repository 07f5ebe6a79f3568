package io.egret.engine.hash;

import io.egret.engine.vector.EncodedVector;
import io.egret.engine.vector.RunVector;
import io.egret.engine.vector.Vector;

/** The ids of one key's values in a batch, in the encoding of that key. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
sealed interface ValueIds {
  /** Sets the bits of each row's id in that row's index, this far to the left. */
  void addTo(int[] indexes, int shift);

  /**
   * Looks up a small base as a whole, with any values that no row has. That will not do where equal
   * values differ in form, as 1.1 and 1.10 do, since a table keeps the form that it sees first.
   */
  static ValueIds of(Vector key, GroupByHash table, boolean insert) {
    if (key instanceof EncodedVector encoded
        && encoded.base().size() <= key.size()
        && !CanonicalTable.holds(key.type())) {
      int[] ids = idsOf(encoded.base(), table, insert);
      return key instanceof RunVector runs
          ? new OfRuns(ids, runs.ends())
          : new OfCodes(ids, encoded.codes());
    }
    return new OfRows(idsOf(key, table, insert));
  }

  private static int[] idsOf(Vector values, GroupByHash table, boolean insert) {
    return table.lookUp(new Vector[] {values}, values.size(), insert).toArray();
  }

  /** An id for each row. */
  record OfRows(int[] ids) implements ValueIds {
    @Override
    public void addTo(int[] indexes, int shift) {
      for (int row = 0; row < indexes.length; row++) {
        indexes[row] |= ids[row] << shift;
      }
    }
  }

  /** An id for each entry of a dictionary. */
  record OfCodes(int[] ids, int[] codes) implements ValueIds {
    @Override
    public void addTo(int[] indexes, int shift) {
      for (int row = 0; row < indexes.length; row++) {
        indexes[row] |= ids[codes[row]] << shift;
      }
    }
  }

  /** An id for each run. */
  record OfRuns(int[] ids, int[] ends) implements ValueIds {
    @Override
    public void addTo(int[] indexes, int shift) {
      for (int run = 0, from = 0; run < ends.length; from = ends[run++]) {
        int bits = ids[run] << shift;
        int to = ends[run];
        for (int row = from; row < to; row++) {
          indexes[row] |= bits;
        }
      }
    }
  }
}
