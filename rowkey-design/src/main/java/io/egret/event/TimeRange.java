package io.egret.event;

/**
 * The times from {@code start} up to but not including {@code end}, in microseconds since the
 * epoch. It is empty unless {@code start < end}.
 */
public record TimeRange(long start, long end) {
  /** Every time that an event can have. */
  public static final TimeRange ALL = new TimeRange(EventLimits.MIN_TIME, EventLimits.MAX_TIME + 1);

  public boolean isEmpty() {
    return start >= end;
  }

  public boolean contains(long time) {
    return start <= time && time < end;
  }

  /** The smallest range that holds the times of both. */
  public TimeRange cover(TimeRange other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    return new TimeRange(Math.min(start, other.start), Math.max(end, other.end));
  }

  public TimeRange intersect(TimeRange other) {
    return new TimeRange(Math.max(start, other.start), Math.min(end, other.end));
  }
}
