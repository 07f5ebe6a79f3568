package io.egret.operator;

import io.egret.row.Row;
import io.egret.row.Term;
import io.egret.time.Micros;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A value at a time in microseconds. */
public record Point(long time, Object value) {
  /** Finds a point outside the rows that a step is given. */
  public interface Search {
    Search NONE = member -> null;

    /** The nearest point in this row's series, if it has one. */
    @Nullable Point nearest(Row member);
  }

  /** A row's point, unless its time or its value is NULL. */
  public static @Nullable Point of(Row row, Term time, Term value) {
    Object found = value.evaluate(row);
    return found != null && time.evaluate(row) instanceof Instant instant
        ? new Point(Micros.of(instant), found)
        : null;
  }
}
