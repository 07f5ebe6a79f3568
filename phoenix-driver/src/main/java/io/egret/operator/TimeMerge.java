package io.egret.operator;

import static java.util.Objects.requireNonNull;

import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.Term;
import io.egret.time.Micros;
import java.nio.ByteBuffer;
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
    Optional<Row> before(byte[] key, Row left);
  }

  /** One side's time and key. A row in which either is NULL matches nothing. */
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
  private final Map<ByteBuffer, Optional<Row>> latest = new HashMap<>();
  private @Nullable Rows right;
  private @Nullable Row ahead;

  public TimeMerge(Rows left, Right source, Match match) {
    this.left = left;
    this.source = source;
    this.match = match;
  }

  @Override
  public @Nullable Row next() {
    Row row = left.next();
    if (row != null
        && match.left().time().evaluate(row) instanceof Instant time
        && match.left().key().evaluate(row) instanceof byte[] key) {
      advanceTo(time);
      latest
          .computeIfAbsent(ByteBuffer.wrap(key), unseen -> source.before(key, row))
          .filter(
              found ->
                  !(match.earliest().evaluate(row) instanceof Instant earliest
                      && timeOf(found).isBefore(earliest)))
          .ifPresent(row::lay);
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
      ahead = right.next();
    }
    for (;
        ahead != null && timeOf(ahead).compareTo(time) < (match.strict() ? 0 : 1);
        ahead = right.next()) {
      if (match.right().key().evaluate(ahead) instanceof byte[] key) {
        latest.put(ByteBuffer.wrap(key), Optional.of(ahead));
      }
    }
  }

  private Instant timeOf(Row rightRow) {
    return (Instant) requireNonNull(match.right().time().evaluate(rightRow));
  }
}
