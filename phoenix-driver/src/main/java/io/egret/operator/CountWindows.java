package io.egret.operator;

import io.egret.row.Rows;
import io.egret.row.Slot;
import io.egret.row.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Marks each row with its window of {@code size} rows.
 *
 * @param start takes the time of the window's first row
 * @param number takes its place in its series, since several windows may start at one time
 */
public record CountWindows(long size, Slot start, Slot number) {
  private static final class Progress {
    private long seen;
    private @Nullable Object start;
  }

  /** The rows must be in event order. */
  public Rows applyTo(Rows rows, Term time, List<Term> series) {
    PerSeries<Progress> states = new PerSeries<>(series);
    return rows.peek(
        row -> {
          Progress progress = states.of(row, first -> new Progress());
          if (progress.seen % size == 0) {
            progress.start = time.evaluate(row);
          }
          row.set(start.index(), progress.start);
          row.set(number.index(), progress.seen++ / size);
        });
  }
}
