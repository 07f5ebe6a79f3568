package io.egret.engine.hash;

import static java.util.Objects.requireNonNull;

import io.egret.engine.EngineLimits;
import io.egret.engine.vector.DictionaryVector;
import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.Rows;
import io.egret.engine.vector.RunVector;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Assigns a group id to each distinct combination of keys, counting from zero in order of first
 * appearance. NULL is a value like any other. Without keys, all rows are one group.
 *
 * <p>If all keys are run-length encoded, there is one look-up for each run. Several keys start in a
 * {@link DenseTupleTable}, and move to a hash table once too few of their combinations occur.
 * There, keys that are dictionaries or have few values take one look-up for each combination in a
 * batch.
 *
 * <p>Only one thread may insert keys, but any number may read afterwards. Its owner accounts for
 * its memory.
 */
public final class GroupByHash {
  private static final int OVERHEAD_BYTES = 256;

  /** Null if there are no keys. */
  private @Nullable KeyTable table;

  private boolean hasRows;

  public GroupByHash(List<Type> keyTypes) {
    table =
        switch (keyTypes.size()) {
          case 0 -> null;
          case 1 -> tableFor(keyTypes.get(0));
          default -> new DenseTupleTable(keyTypes);
        };
  }

  /** The group of each row. A key that is new makes a group. */
  public GroupIds putIfAbsent(Vector[] keys, int size) {
    hasRows |= size > 0;
    return lookUp(keys, size, true);
  }

  /** The group of each row, or -1 where there is none. */
  public int[] find(Vector[] keys, int size) {
    return lookUp(keys, size, false).toArray();
  }

  /** The number of groups. Without keys it is one as soon as a row has been put. */
  public int size() {
    if (table == null) {
      return hasRows ? 1 : 0;
    }
    return table.size();
  }

  /** The keys of the groups from {@code from} up to {@code to}. They share no memory with this. */
  public Vector[] keys(int from, int to) {
    return keys(Rows.range(from, to));
  }

  /** The keys of these groups, which may repeat and come in any order. */
  public Vector[] keys(int[] groups) {
    if (table == null) {
      return new Vector[0];
    }
    if (table.size() >= groups.length) {
      return table.keys(groups);
    }
    return Arrays.stream(keys(0, table.size()))
        .map(all -> new DictionaryVector(all.flat(), groups))
        .toArray(Vector[]::new);
  }

  public long retainedBytes() {
    return OVERHEAD_BYTES + (table == null ? 0 : table.retainedBytes());
  }

  /** About how much all {@link #keys} take in full batches, which can be more than it retains. */
  public long keyBytes() {
    return table == null ? 0 : table.keyBytes();
  }

  /** About the most that it allocates to put this many more rows, apart from their text. */
  public long growthBytes(int rows) {
    return table == null ? 0 : table.growthBytes(rows);
  }

  /**
   * The values of the only key for these groups, as a dictionary where they repeat, so that a long
   * text is not copied for each.
   */
  Vector sharedKeys(int[] groups) {
    Combinations distinct = Combinations.ofCodes(groups, size());
    int[] firstRows = distinct.firstRows();
    FlatVector base = keys(Rows.gather(groups, firstRows))[0].flat();
    return base.size() == groups.length
        ? base
        : new DictionaryVector(base, distinct.spread(firstRows, Rows.range(0, base.size())));
  }

  /** About what {@link #sharedKeys} copy for this many rows, a value once for each batch. */
  long sharedKeyBytes(int rows) {
    long batches = rows / EngineLimits.BATCH_ROWS + 1L;
    return batches
        * Math.min(size(), EngineLimits.BATCH_ROWS)
        * (retainedBytes() / Math.max(1, size()));
  }

  GroupIds lookUp(Vector[] keys, int size, boolean insert) {
    if (size == 0) {
      return GroupIds.of(new int[0]);
    }
    if (table == null) {
      return GroupIds.single(hasRows ? 0 : KeyTable.ABSENT, size);
    }
    int[] ends = commonRuns(keys);
    if (ends == null) {
      return GroupIds.of(lookUpRows(keys, size, insert));
    }
    Vector[] ofRuns = new Vector[keys.length];
    Arrays.setAll(ofRuns, key -> valuesOfRuns((RunVector) keys[key], ends));
    GroupIds runs = GroupIds.ofRuns(lookUpRows(ofRuns, ends.length, insert), ends);
    return ends.length == 1 || ends.length <= size / RunVector.MIN_MEAN_RUN
        ? runs
        : GroupIds.of(runs.toArray());
  }

  private int[] lookUpRows(Vector[] keys, int size, boolean insert) {
    if (table instanceof DenseTupleTable dense) {
      int[] ids = dense.tryLookUp(keys, size, insert);
      if (ids != null) {
        return ids;
      }
      table = dense.toHashTable();
    }
    return lookUpDistinct((HashTable) requireNonNull(table), keys, size, insert);
  }

  private static int[] lookUpDistinct(HashTable table, Vector[] keys, int size, boolean insert) {
    Combinations combinations = Combinations.of(keys, size);
    if (combinations == null) {
      return table.lookUp(keys, size, insert);
    }
    int[] firstRows = combinations.firstRows();
    Vector[] distinct = new Vector[keys.length];
    Arrays.setAll(distinct, key -> keys[key].take(firstRows));
    return combinations.spread(firstRows, table.lookUp(distinct, firstRows.length, insert));
  }

  /** The ends of the runs in which no key changes, or null unless all keys are runs. */
  private static int @Nullable [] commonRuns(Vector[] keys) {
    int[] ends = null;
    for (Vector key : keys) {
      if (!(key instanceof RunVector runs)) {
        return null;
      }
      ends = ends == null ? runs.ends() : union(ends, runs.ends());
    }
    return ends;
  }

  /** Both arrays ascend to the same last element. */
  private static int[] union(int[] left, int[] right) {
    int[] both = new int[left.length + right.length];
    int count = 0;
    for (int i = 0, j = 0; i < left.length; count++) {
      both[count] = Math.min(left[i], right[j]);
      i += left[i] == both[count] ? 1 : 0;
      j += right[j] == both[count] ? 1 : 0;
    }
    return Arrays.copyOf(both, count);
  }

  private static Vector valuesOfRuns(RunVector key, int[] ends) {
    if (key.ends().length == ends.length) {
      return key.base();
    }
    int[] codes = new int[ends.length];
    for (int run = 0, own = 0; run < ends.length; run++) {
      codes[run] = own;
      own += key.ends()[own] == ends[run] ? 1 : 0;
    }
    return new DictionaryVector(key.base(), codes);
  }

  private static KeyTable tableFor(Type type) {
    if (LongKeys.holds(type)) {
      return new WordTable(type);
    }
    return CanonicalTable.holds(type) ? new CanonicalTable(type) : new BytesTable(type);
  }
}
