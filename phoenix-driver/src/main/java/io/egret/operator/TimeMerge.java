package io.egret.operator;

import static java.util.Objects.requireNonNull;

import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.Term;
import io.egret.time.Micros;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The time join: a merge of two streams in event order, which holds one right row for each key. */
public final class TimeMerge implements Rows {
  /** The right side, which is asked for nothing before the first left row's time unless needed. */
  public interface Right {
    /** The rows from this time on, and perhaps earlier ones, in event order. */
    Rows from(long start);

    /** The last row for a left row's key that {@link #from} has left out. */
    Optional<Row> before(Row left);
  }

  /** One side's time, and its key for a hash map. A row in which either is NULL matches nothing. */
  public record Side(Term time, Term key) {}

  /**
   * When two rows match.
   *
   * @param strict whether the right time must be less than the left
   * @param earliest the least right time that a left row takes; NULL for any
   */
  public record Match(Side left, Side right, boolean strict, Term earliest) {}

  private final Rows left;
  private final Right source;
  private final Match match;
  private final Map<Object, Optional<Row>> latest = new HashMap<>();
  private @Nullable Rows right;
  private @Nullable Row ahead;
  private Instant aheadTime = Instant.MAX;

  public TimeMerge(Rows left, Right source, Match match) {
    this.left = left;
    this.source = source;
    this.match = match;
  }

  @Override
  public @Nullable Row next() {
    Row row = left.next();
    Object key = row == null ? null : match.left().key().evaluate(row);
    if (row != null && key != null && match.left().time().evaluate(row) instanceof Instant time) {
      advanceTo(time);
      Optional<Row> found = latest.get(key);
      if (found == null) {
        found = source.before(row);
        latest.put(key, found);
      }
      if (found.isPresent()
          && !(match.earliest().evaluate(row) instanceof Instant earliest
              && timeOf(found.get()).isBefore(earliest))) {
        row.lay(found.get());
      }
    }
    return row;
  }

  @Override
  public void close() {
    try (left) {
      if (right != null) {
        right.close();
      }
    }
  }

  private void advanceTo(Instant time) {
    if (right == null) {
      right =
          source.from(Micros.of(time)).filter(row -> match.right().time().evaluate(row) != null);
      step(right);
    }
    for (; ahead != null && aheadTime.compareTo(time) < (match.strict() ? 0 : 1); step(right)) {
      Object key = match.right().key().evaluate(ahead);
      if (key != null) {
        latest.put(key, Optional.of(ahead));
      }
    }
  }

  private void step(Rows rows) {
    ahead = rows.next();
    aheadTime = ahead == null ? Instant.MAX : timeOf(ahead);
  }

  private Instant timeOf(Row rightRow) {
    return (Instant) requireNonNull(match.right().time().evaluate(rightRow));
  }
}
