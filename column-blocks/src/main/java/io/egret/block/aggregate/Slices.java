package io.egret.block.aggregate;

import io.egret.block.BlockLimits;
import io.egret.block.column.Column;
import io.egret.block.encoding.IntegerSequence;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Rows or positions, cut into stretches that each belong to one group. A group may have several.
 */
final class Slices {
  /** The members of any slices whose rows are neighbours, which then need no array of their own. */
  private static final int[] EVERY_ROW = IntStream.range(0, BlockLimits.MAX_EVENTS).toArray();

  private final int[] members;

  /** Where each slice starts in the members, and then where the last one ends. */
  private final int[] starts;

  private Slices(int[] members, int[] starts) {
    this.members = members;
    this.starts = starts;
  }

  /** One slice of at least one row. */
  static Slices whole(BitSet chosen) {
    int first = chosen.nextSetBit(0);
    if (chosen.nextClearBit(first) == chosen.length()) {
      return new Slices(EVERY_ROW, new int[] {first, chosen.length()});
    }
    int[] rows = new int[chosen.cardinality()];
    long[] words = chosen.toLongArray();
    int size = 0;
    for (int i = 0; i < words.length; i++) {
      for (long word = words[i]; word != 0; word &= word - 1) {
        rows[size++] = i * Long.SIZE + Long.numberOfTrailingZeros(word);
      }
    }
    return new Slices(rows, new int[] {0, size});
  }

  /** A slice for each code that some member has, in the order of the codes. The sort is stable. */
  static Slices sorted(int[] members, int[] codes, int bound) {
    int[] next = new int[bound];
    for (int code : codes) {
      next[code]++;
    }
    int[] starts = new int[bound + 1];
    int count = 0;
    for (int code = 0; code < bound; code++) {
      int size = next[code];
      next[code] = starts[count];
      if (size > 0) {
        starts[count + 1] = starts[count] + size;
        count++;
      }
    }
    int[] sorted = new int[members.length];
    for (int i = 0; i < members.length; i++) {
      sorted[next[codes[i]]++] = members[i];
    }
    return new Slices(sorted, Arrays.copyOf(starts, count + 1));
  }

  /** Cuts a {@link #whole} before each of these rows, or before the next member after it. */
  Slices cutAt(BitSet borders) {
    int end = end(0);
    int[] cuts = new int[borders.cardinality() + 2];
    int count = 0;
    for (int at = start(0); at < end; ) {
      cuts[count++] = at;
      int border = borders.nextSetBit(members[at] + 1);
      at = border < 0 ? end : indexOf(border, at, end);
    }
    cuts[count] = end;
    return new Slices(members, Arrays.copyOf(cuts, count + 1));
  }

  int count() {
    return starts.length - 1;
  }

  int[] members() {
    return members;
  }

  int start(int slice) {
    return starts[slice];
  }

  int end(int slice) {
    return starts[slice + 1];
  }

  int size(int slice) {
    return end(slice) - start(slice);
  }

  int first(int slice) {
    return members[starts[slice]];
  }

  /** The first member of each slice. */
  int[] firsts() {
    int[] firsts = new int[count()];
    for (int slice = 0; slice < firsts.length; slice++) {
      firsts[slice] = first(slice);
    }
    return firsts;
  }

  /** The members of all slices. */
  int[] toArray() {
    return Arrays.copyOfRange(members, starts[0], starts[count()]);
  }

  /** An array of this length that has, at each member, the value of its slice. */
  int[] spread(int[] values, int length) {
    int[] spread = new int[length];
    for (int slice = 0; slice < count(); slice++) {
      if (members == EVERY_ROW) {
        Arrays.fill(spread, start(slice), end(slice), values[slice]);
      } else {
        for (int i = start(slice), end = end(slice); i < end; i++) {
          spread[members[i]] = values[slice];
        }
      }
    }
    return spread;
  }

  /** Adds up the values at a slice's positions. */
  long sum(IntegerSequence values, int slice) {
    if (members == EVERY_ROW) {
      return values.sum(start(slice), end(slice));
    }
    long[] array = values.toArray();
    long sum = 0;
    for (int i = start(slice), end = end(slice); i < end; i++) {
      sum += array[members[i]];
    }
    return sum;
  }

  /** The same slices, with each row replaced by its position in a column if that is usable. */
  Slices positionsIn(Column column, BitSet usable) {
    if (column.isDense() && usable.nextClearBit(0) >= column.values().size()) {
      return this;
    }
    long[] words = Arrays.copyOf(usable.toLongArray(), column.values().size() / Long.SIZE + 1);
    int[] positions = new int[starts[count()] - starts[0]];
    int[] newStarts = new int[starts.length];
    int size = 0;
    for (int slice = 0; slice < count(); slice++) {
      for (int i = start(slice), end = end(slice); i < end; i++) {
        int position = column.positionOf(members[i]);
        if (position >= 0) {
          positions[size] = position;
          size += (int) (words[position >>> 6] >>> position) & 1;
        }
      }
      newStarts[slice + 1] = size;
    }
    return new Slices(positions, newStarts);
  }

  /** Of the first of the ascending members that is at least this row. */
  private int indexOf(int row, int from, int to) {
    if (members == EVERY_ROW) {
      return Math.min(row, to);
    }
    int found = Arrays.binarySearch(members, from, to, row);
    return found >= 0 ? found : -found - 1;
  }
}
