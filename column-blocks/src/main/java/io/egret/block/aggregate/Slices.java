package io.egret.block.aggregate;

import io.egret.block.column.Column;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Rows or positions, cut into stretches that each belong to one group. A group may have several.
 */
final class Slices {
  /** Shorter runs are sorted together, since each slice costs a look-up of its group. */
  private static final int MIN_MEAN_RUN = 64;

  private final int[] members;

  /** Where each slice starts in the members, and then where the last one ends. */
  private final int[] starts;

  private Slices(int[] members, int[] starts) {
    this.members = members;
    this.starts = starts;
  }

  static Slices whole(int[] rows) {
    return new Slices(rows, new int[] {0, rows.length});
  }

  /** Slices that are not empty and whose rows have one code. */
  static Slices byCode(int[] rows, Codes codes) {
    int[] runs = runStarts(codes.values(), rows.length / MIN_MEAN_RUN + 1);
    return runs != null ? new Slices(rows, runs) : countingSort(rows, codes);
  }

  /** Slices that are not empty and whose rows are in one bucket. */
  static Slices byBucket(int[] rows, long[] times, BucketTable buckets) {
    int[] runs = buckets.runStarts(times, rows, rows.length / MIN_MEAN_RUN + 1);
    return runs != null ? new Slices(rows, runs) : countingSort(rows, buckets.codes(times, rows));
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

  /** The same slices, with each row replaced by its position in a column if that is usable. */
  Slices positionsIn(Column column, BitSet usable) {
    if (column.isDense() && usable.nextClearBit(0) >= column.values().size()) {
      return this;
    }
    long[] words = Arrays.copyOf(usable.toLongArray(), column.values().size() / Long.SIZE + 1);
    int[] positions = new int[members.length];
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

  private static int @Nullable [] runStarts(int[] codes, int maxRuns) {
    int[] starts = new int[maxRuns + 1];
    int runs = 1;
    for (int i = 1; i < codes.length; i++) {
      if (codes[i] != codes[i - 1]) {
        if (runs == maxRuns) {
          return null;
        }
        starts[runs++] = i;
      }
    }
    starts[runs] = codes.length;
    return Arrays.copyOf(starts, runs + 1);
  }

  private static Slices countingSort(int[] rows, Codes codes) {
    int[] values = codes.values();
    int[] next = new int[codes.bound()];
    for (int code : values) {
      next[code]++;
    }
    int[] starts = new int[next.length + 1];
    int count = 0;
    for (int code = 0; code < next.length; code++) {
      int size = next[code];
      next[code] = starts[count];
      if (size > 0) {
        starts[count + 1] = starts[count] + size;
        count++;
      }
    }
    int[] sorted = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      sorted[next[values[i]]++] = rows[i];
    }
    return new Slices(sorted, Arrays.copyOf(starts, count + 1));
  }
}
