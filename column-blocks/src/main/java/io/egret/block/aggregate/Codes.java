package io.egret.block.aggregate;

import io.egret.block.column.Column;
import io.egret.block.column.TextVector;
import io.egret.block.encoding.RunCursor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A small number for each row of a block. Rows with the same one have the same value in some
 * column. They are kept run by run where that is how they were found.
 */
final class Codes {
  /** Runs that are shorter on average are no quicker than a code for each row. */
  static final int MIN_MEAN_RUN = 8;

  private final int[] values;

  /** The row after each run; null if each row has its own value. */
  private final int @Nullable [] runEnds;

  private final int bound;

  private Codes(int[] values, int @Nullable [] runEnds, int bound) {
    this.values = values;
    this.runEnds = runEnds;
    this.bound = bound;
  }

  /** Collects runs in row order. */
  static final class Runs {
    private int[] codes = new int[32];
    private int[] ends = new int[codes.length];
    private int count;

    void add(int code, int end) {
      if (count > 0 && codes[count - 1] == code) {
        count--;
      } else if (count == codes.length) {
        codes = Arrays.copyOf(codes, 4 * count);
        ends = Arrays.copyOf(ends, codes.length);
      }
      codes[count] = code;
      ends[count++] = end;
    }

    Codes build(int bound) {
      return new Codes(codes, Arrays.copyOf(ends, count), bound);
    }
  }

  /** By the text of a column: the index of its entry, or the number of entries for no value. */
  static Codes of(Column column, int rowCount) {
    TextVector text = column.values().asText();
    int none = text.entries().size();
    if (column.isDense()) {
      RunCursor cursor = none <= rowCount / MIN_MEAN_RUN ? text.codeRuns() : null;
      Codes runs = cursor == null ? null : ofLongRuns(cursor, rowCount, none);
      return runs != null ? runs : new Codes(text.codes(), null, none);
    }
    int[] entries = text.codes();
    int[] values = new int[rowCount];
    Arrays.fill(values, none);
    for (int position = 0; position < entries.length; position++) {
      values[column.rowAt(position)] = entries[position];
    }
    return new Codes(values, null, none + 1);
  }

  /** Every code is below this. */
  int bound() {
    return bound;
  }

  int @Nullable [] runEnds() {
    return runEnds;
  }

  /** The codes of these rows, in a new array. It is quickest if they ascend. */
  int[] at(int[] rows) {
    int[] codes = new int[rows.length];
    if (runEnds == null) {
      for (int i = 0; i < rows.length; i++) {
        codes[i] = values[rows[i]];
      }
      return codes;
    }
    for (int i = 0, run = 0; i < rows.length; ) {
      run = runOf(runEnds, rows[i], run);
      int start = run == 0 ? 0 : runEnds[run - 1];
      do {
        codes[i++] = values[run];
      } while (i < rows.length && rows[i] < runEnds[run] && rows[i] >= start);
    }
    return codes;
  }

  private static int runOf(int[] runEnds, int row, int latest) {
    if (row >= runEnds[latest] && row < runEnds[latest + 1]) {
      return latest + 1;
    }
    int found = Arrays.binarySearch(runEnds, row);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** Gives up as soon as the runs so far are short. */
  private static @Nullable Codes ofLongRuns(RunCursor cursor, int rowCount, int bound) {
    Runs runs = new Runs();
    for (int row = 0, count = 0; row < rowCount; count++) {
      if (count > MIN_MEAN_RUN + row / MIN_MEAN_RUN) {
        return null;
      }
      long code = cursor.value();
      row = cursor.skipWithin(code, code);
      runs.add((int) code, row);
    }
    return runs.build(bound);
  }
}
