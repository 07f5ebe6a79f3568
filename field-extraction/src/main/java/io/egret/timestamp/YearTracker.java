package io.egret.timestamp;

import io.egret.time.Micros;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Infers the years of timestamps that have none, by counting how often a file crosses New Year. */
public final class YearTracker {
  private static final int MONTH = 31;
  private static final int YEAR = 12 * MONTH;

  /** A step back of more days than this is a step forward into the next year. */
  private static final int LONGEST_STEP_BACK = 45;

  /** A record that is written this many days late may still belong to the old year. */
  private static final int LONGEST_DELAY = 7;

  /** The furthest that a clock runs ahead of UTC, for a file that is read in the wrong zone. */
  private static final int SLACK_HOURS = 14;

  private static final int LEAP_YEAR = 2000;

  /** The state before a jump to the day that a clock shows when it has not been set. */
  private record Before(int day, int crossed, long lastInLeapYear) {}

  private @Nullable Before beforeReset;
  private int crossed;
  private int previousDay;
  private long lastInLeapYear;
  private boolean hasLeapDay;
  private int crossedAtLeapDay;

  /** Takes the next timestamp, and says how many years after the first one it lies. */
  public int advance(ParsedTimestamp timestamp) {
    int day = timestamp.month() * MONTH + timestamp.day();
    boolean jumps = previousDay != 0 && Math.abs(day - previousDay) > LONGEST_STEP_BACK;
    Before before = beforeReset;
    if (day != previousDay) {
      beforeReset = jumps && isReset(day) ? new Before(previousDay, crossed, lastInLeapYear) : null;
    }
    if (jumps && before != null && day >= before.day() - LONGEST_STEP_BACK) {
      crossed = before.crossed();
      beforeReset = null;
    } else if (previousDay != 0 && day < previousDay - LONGEST_STEP_BACK) {
      crossed++;
    } else if (previousDay != 0 && day > previousDay + YEAR - LONGEST_DELAY) {
      crossed--;
    }
    previousDay = day;
    lastInLeapYear = timestamp.localMicros(LEAP_YEAR);
    if (timestamp.month() == 2 && timestamp.day() == 29) {
      hasLeapDay = true;
      crossedAtLeapDay = crossed;
    }
    return crossed;
  }

  /** The latest year of the first timestamp that lets the last one come no later than this. */
  public int firstYear(long noLaterThan, ZoneId zone) {
    LocalDateTime limit =
        LocalDateTime.ofInstant(Micros.toInstant(noLaterThan), zone).plusHours(SLACK_HOURS);
    Before end =
        Objects.requireNonNullElse(beforeReset, new Before(previousDay, crossed, lastInLeapYear));
    LocalDateTime last =
        LocalDateTime.ofInstant(Micros.toInstant(end.lastInLeapYear()), ZoneOffset.UTC);
    int year =
        limit.getYear() - end.crossed() - (last.withYear(limit.getYear()).isAfter(limit) ? 1 : 0);
    while (hasLeapDay && !Year.isLeap((long) year + crossedAtLeapDay)) {
      year--;
    }
    return year;
  }

  /** The first of January, or the day before it west of Greenwich. */
  private static boolean isReset(int day) {
    return day == MONTH + 1 || day == YEAR + MONTH;
  }
}
