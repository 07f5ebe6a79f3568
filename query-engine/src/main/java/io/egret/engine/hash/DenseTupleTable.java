package io.egret.engine.hash;

import io.egret.engine.EngineLimits;
import io.egret.engine.vector.Rows;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers composite keys without hashing them, for as long as a good share of the possible
 * combinations occur, as with time buckets and sensors. Each key's values get ids from a table of
 * their own, and the bits of those ids, side by side, are an index into an array of group ids.
 *
 * <p>For example, 60 buckets take 6 bits and 1,000 sensors take 10. The group of bucket 3 and
 * sensor 7 is then in cell {@code 3 << 10 | 7} of 65,536.
 */
final class DenseTupleTable implements KeyTable {
  private static final int MIN_CELLS = 1 << 10;
  private static final int MAX_BITS = 22;

  /** With more cells than this for each group, hashing takes less memory. */
  private static final int MAX_CELLS_PER_GROUP = 8;

  private final List<Type> types;
  private final List<GroupByHash> values;

  /** How many bits the ids of each key take. The first key has the highest bits of an index. */
  private int[] widths;

  /** A group's id plus one, or zero. */
  private int[] cells = new int[1];

  private int[] indexOfGroup = {};
  private int size;

  DenseTupleTable(List<Type> types) {
    this.types = types;
    this.values = types.stream().map(type -> new GroupByHash(List.of(type))).toList();
    this.widths = new int[types.size()];
  }

  /** Like {@link HashTable#lookUp}, or null if it must first become {@link #toHashTable}. */
  int @Nullable [] tryLookUp(Vector[] keys, int rows, boolean insert) {
    ValueIds[] ids = new ValueIds[keys.length];
    for (int key = 0; key < keys.length; key++) {
      ids[key] = ValueIds.of(keys[key], values.get(key), insert);
    }
    if (insert && !makeRoom(rows)) {
      return null;
    }
    int[] indexes = new int[rows];
    for (int key = 0; key < keys.length; key++) {
      ids[key].addTo(indexes, shiftOf(key, widths));
    }
    return insert ? putAll(indexes) : findAll(indexes);
  }

  /** A table with the same keys under the same ids, which takes over from this one. */
  HashTable toHashTable() {
    TupleLayout layout = new TupleLayout(types, values);
    TupleTable table = new TupleTable(layout);
    for (int from = 0; from < size; from += EngineLimits.BATCH_ROWS) {
      int[] indexes =
          Arrays.copyOfRange(indexOfGroup, from, Math.min(size, from + EngineLimits.BATCH_ROWS));
      table.lookUp(layout.packKnown(key -> valueIdsIn(indexes, key), indexes.length), true);
    }
    return table;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Vector[] keys(int[] ids) {
    int[] indexes = Rows.gather(indexOfGroup, ids);
    Vector[] keys = new Vector[widths.length];
    Arrays.setAll(keys, key -> values.get(key).sharedKeys(valueIdsIn(indexes, key)));
    return keys;
  }

  @Override
  public long retainedBytes() {
    long bytes = (long) Integer.BYTES * (cells.length + indexOfGroup.length);
    for (GroupByHash table : values) {
      bytes += table.retainedBytes();
    }
    return bytes;
  }

  @Override
  public long keyBytes() {
    long bytes = (long) Integer.BYTES * widths.length * size;
    for (GroupByHash table : values) {
      bytes += table.sharedKeyBytes(size);
    }
    return bytes;
  }

  /** Allows for the move to a hash table, which takes more than a larger array would. */
  @Override
  public long growthBytes(int more) {
    long bytes = (widths.length + 2L) * Long.BYTES * Slots.capacityFor(size + more);
    for (GroupByHash table : values) {
      bytes += table.growthBytes(more);
    }
    return bytes;
  }

  /** Replaces each index by the id of its group. */
  private int[] putAll(int[] indexes) {
    int[] known = cells;
    int[] added = indexOfGroup;
    int count = size;
    for (int row = 0; row < indexes.length; row++) {
      int index = indexes[row];
      if (known[index] == 0) {
        added[count++] = index;
        known[index] = count;
      }
      indexes[row] = known[index] - 1;
    }
    size = count;
    return indexes;
  }

  /** An absent value has made its row's index negative. */
  private int[] findAll(int[] indexes) {
    for (int row = 0; row < indexes.length; row++) {
      indexes[row] = indexes[row] < 0 ? ABSENT : cells[indexes[row]] - 1;
    }
    return indexes;
  }

  /** Makes room for all known values and this many new groups, unless too few cells would fill. */
  private boolean makeRoom(int rows) {
    int[] needed = new int[widths.length];
    int bits = 0;
    for (int key = 0; key < needed.length; key++) {
      needed[key] = Integer.SIZE - Integer.numberOfLeadingZeros(values.get(key).size() - 1);
      bits += needed[key];
    }
    if (!Arrays.equals(needed, widths)) {
      if (bits > MAX_BITS || 1 << bits > MIN_CELLS + (long) MAX_CELLS_PER_GROUP * (size + rows)) {
        return false;
      }
      widen(needed, bits);
    }
    int groups = Math.min(cells.length, size + rows);
    if (groups > indexOfGroup.length) {
      indexOfGroup = Arrays.copyOf(indexOfGroup, Slots.capacityFor(groups));
    }
    return true;
  }

  private void widen(int[] needed, int bits) {
    if (Arrays.equals(needed, 1, needed.length, widths, 1, widths.length)) {
      // Only the highest bits are new, so no group moves.
      cells = Arrays.copyOf(cells, 1 << bits);
    } else {
      int[] old = Arrays.copyOf(indexOfGroup, size);
      int[] moved = new int[size];
      for (int key = 0; key < needed.length; key++) {
        new ValueIds.OfRows(valueIdsIn(old, key)).addTo(moved, shiftOf(key, needed));
      }
      cells = new int[1 << bits];
      size = 0;
      putAll(moved);
    }
    widths = needed;
  }

  private int[] valueIdsIn(int[] indexes, int key) {
    int shift = shiftOf(key, widths);
    int mask = (1 << widths[key]) - 1;
    int[] ids = new int[indexes.length];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = indexes[i] >>> shift & mask;
    }
    return ids;
  }

  private static int shiftOf(int key, int[] widths) {
    int shift = 0;
    for (int later = key + 1; later < widths.length; later++) {
      shift += widths[later];
    }
    return shift;
  }
}
