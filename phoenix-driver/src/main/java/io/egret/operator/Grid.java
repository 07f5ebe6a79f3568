package io.egret.operator;

import io.egret.event.TimeRange;
import io.egret.sql.Place;
import io.egret.sql.Problem;
import io.egret.time.TimeBuckets;
import io.egret.time.Width;
import java.math.BigInteger;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The buckets that gap fill shows.
 *
 * @param times as far as WHERE bounds them; a missing bound is that of {@link TimeRange#ALL}
 * @param place of the buckets in the statement
 */
public record Grid(TimeBuckets buckets, TimeRange times, Place place) {
  /** More rows than this come from a width or a range that nobody meant. */
  private static final long MAX_ROWS = 10_000_000;

  /** The times in the bucket that has this label. */
  public static TimeRange timesOf(TimeBuckets buckets, long label) {
    return buckets.timesWith(buckets.closedRight() ? label + 1 : label);
  }

  /** Refuses a grid whose bounds alone make it too large, before anything is read. */
  public void checkBounds() {
    if (isBounded()) {
      checkSize(1);
    }
  }

  /** The grid in which the buckets with these labels stand for missing bounds. */
  Grid around(long firstLabel, long lastLabel) {
    return new Grid(
        buckets,
        new TimeRange(
            hasStart() ? times.start() : timesOf(buckets, firstLabel).start(),
            hasEnd() ? times.end() : timesOf(buckets, lastLabel).end()),
        place);
  }

  boolean isBounded() {
    return hasStart() && hasEnd();
  }

  LongStream labels() {
    return Stream.iterate(
            buckets.timesWith(times.start()),
            bucket -> !times.isEmpty() && bucket.start() < times.end(),
            bucket -> buckets.timesWith(bucket.end()))
        .mapToLong(buckets::labelOf);
  }

  void checkSize(long groups) {
    BigInteger rows = BigInteger.valueOf(countBuckets()).multiply(BigInteger.valueOf(groups));
    if (rows.compareTo(BigInteger.valueOf(MAX_ROWS)) > 0) {
      throw Problem.TOO_COMPLEX.at(
          place,
          String.format(
              Locale.ROOT,
              "Filling %s would make %,d rows%s, and the limit is %,d; take wider buckets or a shorter range, as in WHERE _time >= now() - 1d GROUP BY time(5m)",
              place.excerpt(),
              rows,
              groups > 1 ? " for " + groups + " groups" : "",
              MAX_ROWS));
    }
  }

  private long countBuckets() {
    if (times.isEmpty() || buckets.width().unit().compareTo(Width.Unit.DAY) >= 0) {
      return labels().count();
    }
    return (buckets.labelOf(times.end() - 1) - buckets.labelOf(times.start()))
            / buckets.width().nominalMicros()
        + 1;
  }

  private boolean hasStart() {
    return times.start() > TimeRange.ALL.start();
  }

  private boolean hasEnd() {
    return times.end() < TimeRange.ALL.end();
  }
}
