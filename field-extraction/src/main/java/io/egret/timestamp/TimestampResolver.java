package io.egret.timestamp;

import io.egret.event.EventLimits;
import io.egret.time.Micros;
import io.egret.timestamp.ParsedTimestamp.Part;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Converts the parsed timestamps of one file to instants. It uses their order to fill in a missing
 * year or date, and to resolve daylight saving changes.
 */
public final class TimestampResolver {
  public static final long NO_TIME = Long.MIN_VALUE;

  /** How near a clock change a record tells something about the order of those in it. */
  private static final long NEAR_SECONDS = ParsedTimestamp.DAY_SECONDS;

  /** A time of day that goes back by more than this is on the next day. */
  private static final long LONGEST_STEP_BACK =
      Duration.ofMinutes(90).toSeconds() * Micros.PER_SECOND;

  private static final long HALF_YEAR = 183 * Micros.PER_DAY;
  private static final int EPOCH_YEAR = 1970;

  private final ZoneRules rules;
  private final int firstYear;
  private final Supplier<String> key;
  private final YearTracker years = new YearTracker();

  /** The local time of the latest timestamp, which supplies what a later one lacks. */
  private long latest = NO_TIME;

  private final RepeatedHours repeatedHours = new RepeatedHours();

  // The local seconds in which the last look-up holds, so that only leaving them allocates.
  private long from = Long.MAX_VALUE;
  private long until;
  private int offset;
  private @Nullable ZoneOffsetTransition change;

  /**
   * Starts at a file's first record.
   *
   * @param firstYear for timestamps without a year; with 0 they take that of the one before
   * @param key gives the current record's series, and is asked only near a repeated hour
   */
  public TimestampResolver(ZoneId zone, int firstYear, Supplier<String> key) {
    this.rules = zone.getRules();
    this.firstYear = firstYear;
    this.key = key;
  }

  /**
   * Resolves a single timestamp that has no neighbours. A missing year, and the ambiguity of a
   * repeated hour, are settled by what is nearest to the time {@code seen}.
   */
  public static long nearest(ParsedTimestamp timestamp, ZoneId zone, long seen) {
    TimestampResolver resolver = new TimestampResolver(zone, 0, () -> "");
    resolver.latest = seen;
    long time = resolver.resolve(timestamp);
    ZoneOffsetTransition change = resolver.change;
    if (time == NO_TIME || change == null || change.isGap()) {
      return time;
    }
    long repeated = -change.getDuration().toSeconds() * Micros.PER_SECOND;
    long left = change.toEpochSecond() * Micros.PER_SECOND - time;
    return left > 0 && left <= repeated && seen - time > repeated / 2 ? time + repeated : time;
  }

  /** Puts the first time of day that has no date on this day since 1970. */
  public void startOn(long day) {
    latest = day * Micros.PER_DAY + LONGEST_STEP_BACK;
  }

  /** Microseconds since the epoch, or {@link #NO_TIME} if there is no such day. */
  public long resolve(ParsedTimestamp timestamp) {
    long local = localTimeOf(timestamp);
    if (local == NO_TIME) {
      return NO_TIME;
    }
    latest = local;
    if (timestamp.has(Part.EPOCH)) {
      return local;
    }
    long seconds =
        timestamp.hasOffset()
            ? timestamp.get(Part.OFFSET_SECONDS, 0)
            : offsetAt(Math.floorDiv(local, Micros.PER_SECOND));
    long time = local - seconds * Micros.PER_SECOND;
    return time >= EventLimits.MIN_TIME && time <= EventLimits.MAX_TIME ? time : NO_TIME;
  }

  private long localTimeOf(ParsedTimestamp timestamp) {
    if (timestamp.has(Part.EPOCH)) {
      return timestamp.get(Part.EPOCH, NO_TIME);
    }
    int year;
    if (timestamp.hasYear()) {
      year = (int) timestamp.get(Part.YEAR, 0);
    } else if (timestamp.hasDate() && firstYear != 0) {
      year = firstYear + years.advance(timestamp);
    } else if (latest == NO_TIME) {
      return NO_TIME;
    } else if (timestamp.hasDate()) {
      year = nearestYear(timestamp);
    } else {
      long earliest = latest - LONGEST_STEP_BACK;
      return earliest + Math.floorMod(timestamp.localMicros(EPOCH_YEAR) - earliest, Micros.PER_DAY);
    }
    return timestamp.existsIn(year) ? timestamp.localMicros(year) : NO_TIME;
  }

  private int nearestYear(ParsedTimestamp timestamp) {
    int year = Micros.toInstant(latest).atOffset(ZoneOffset.UTC).getYear();
    long ahead = timestamp.localMicros(year) - latest;
    return Math.abs(ahead) < HALF_YEAR ? year : year - Long.signum(ahead);
  }

  private int offsetAt(long local) {
    if (local < from || local >= until) {
      lookUp(local);
    }
    ZoneOffsetTransition near = change;
    if (near == null) {
      return offset;
    }
    int before = near.getOffsetBefore().getTotalSeconds();
    int after = near.getOffsetAfter().getTotalSeconds();
    long jumpsTo = near.toEpochSecond() + after;
    boolean changed =
        near.isGap()
            ? local >= jumpsTo
            : repeatedHours.isAfterChange(key.get(), local, jumpsTo, (long) before - after);
    return changed ? after : before;
  }

  private void lookUp(long local) {
    Instant earliest = Instant.ofEpochSecond(local - NEAR_SECONDS);
    ZoneOffsetTransition next = rules.nextTransition(earliest);
    long nextAt = next == null ? Long.MAX_VALUE : next.toEpochSecond();
    if (nextAt - NEAR_SECONDS <= local) {
      change = next;
      from = nextAt - NEAR_SECONDS;
      until = nextAt + NEAR_SECONDS;
      return;
    }
    ZoneOffsetTransition previous = rules.previousTransition(earliest.plusSeconds(1));
    change = null;
    offset = rules.getOffset(earliest).getTotalSeconds();
    from = previous == null ? Long.MIN_VALUE : previous.toEpochSecond() + NEAR_SECONDS;
    until = nextAt - NEAR_SECONDS;
  }
}
