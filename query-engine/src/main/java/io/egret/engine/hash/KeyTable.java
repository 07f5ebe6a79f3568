package io.egret.engine.hash;

import io.egret.engine.vector.Vector;

/** Numbers distinct keys from zero, in the order in which they first appear. */
sealed interface KeyTable permits HashTable, DenseTupleTable {
  int ABSENT = -1;

  int size();

  /** The keys of these ids. */
  Vector[] keys(int[] ids);

  long retainedBytes();

  /** About how much all keys take once they have been read in batches. */
  default long keyBytes() {
    return retainedBytes();
  }

  /** About how much it allocates for this many new keys, apart from their text. */
  long growthBytes(int more);
}
