package io.egret.engine.hash;

import io.egret.engine.vector.Vector;

/** A table of keys that takes any values, at the cost of a look-up for each row. */
non-sealed interface HashTable extends KeyTable {
  /**
   * The id of each row's key. Unless it may insert, it changes nothing and gives {@link #ABSENT}.
   */
  int[] lookUp(Vector[] keys, int size, boolean insert);
}
