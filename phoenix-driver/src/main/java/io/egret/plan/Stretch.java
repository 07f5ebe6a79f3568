package io.egret.plan;

import io.egret.event.TimeRange;
import io.egret.query.Condition;
import io.egret.row.Rows;
import io.egret.row.Term;
import io.egret.time.Micros;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a block's events that a step wants.
 *
 * @param hints conditions that spare the store some reading; events that fail them may still come
 */
record Stretch(TimeRange times, List<Condition> hints) {
  static final Stretch ALL = new Stretch(TimeRange.ALL);

  Stretch(TimeRange times) {
    this(times, List.of());
  }

  static TimeRange before(long time) {
    return new TimeRange(TimeRange.ALL.start(), time);
  }

  static TimeRange from(long time) {
    return new TimeRange(time, TimeRange.ALL.end());
  }

  boolean isUnbounded() {
    return times.equals(TimeRange.ALL);
  }

  Stream<Condition> conditions() {
    return isUnbounded()
        ? hints.stream()
        : Stream.concat(
            Stream.of(new Condition.During(times.intersect(TimeRange.ALL))), hints.stream());
  }

  /** The rows whose time is in the stretch. One without a time passes only if there is no bound. */
  Rows select(Rows rows, Term time) {
    return isUnbounded() ? rows : rows.filter(row -> contains(time.evaluate(row)));
  }

  boolean contains(@Nullable Object time) {
    return time instanceof Instant instant && times.contains(Micros.of(instant));
  }
}
