package io.egret.timestamp;

import io.egret.event.EventLimits;
import io.egret.time.Micros;
import io.egret.timestamp.Stamp.Part;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the timestamps of one file, in their order, into instants. */
public final class Timeline {
  public static final long NO_TIME = Long.MIN_VALUE;

  /** How near a clock change a record tells something about the order of those in it. */
  private static final long NEAR_SECONDS = Stamp.DAY_SECONDS;

  private final ZoneRules rules;
  private final int firstYear;
  private final Supplier<String> key;
  private final Years years = new Years();
  private final RepeatedHours repeatedHours = new RepeatedHours();

  // The local seconds in which the last look-up holds, so that only leaving them allocates.
  private long from = Long.MAX_VALUE;
  private long until;
  private int offset;
  private @Nullable ZoneOffsetTransition change;

  /**
   * Starts at a file's first record.
   *
   * @param firstYear for timestamps without a year; 0 if those are not to be read
   * @param key gives the current record's series, and is asked only near a repeated hour
   */
  public Timeline(ZoneId zone, int firstYear, Supplier<String> key) {
    this.rules = zone.getRules();
    this.firstYear = firstYear;
    this.key = key;
  }

  /** Microseconds since the epoch, or {@link #NO_TIME} if there is no such day. */
  public long place(Stamp stamp) {
    if (stamp.has(Part.EPOCH)) {
      return stamp.get(Part.EPOCH, NO_TIME);
    }
    if (!stamp.hasYear() && firstYear == 0) {
      return NO_TIME;
    }
    int year = stamp.hasYear() ? (int) stamp.get(Part.YEAR, 0) : firstYear + years.advance(stamp);
    long local = stamp.localMicros(year);
    long seconds =
        stamp.hasOffset()
            ? stamp.get(Part.OFFSET_SECONDS, 0)
            : offsetAt(Math.floorDiv(local, Micros.PER_SECOND));
    long time = local - seconds * Micros.PER_SECOND;
    boolean exists =
        stamp.existsIn(year) && time >= EventLimits.MIN_TIME && time <= EventLimits.MAX_TIME;
    return exists ? time : NO_TIME;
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
