package io.egret.ingest;

import io.egret.event.TimeRange;

/**
 * What a load has met.
 *
 * @param added the events that were not stored before
 * @param timeless the records that took the time of the one before, or of the file
 * @param unparsed the records that are kept only as their message
 * @param undecodable the bytes, or broken sequences of them, that became U+FFFD
 * @param times from the earliest event to just after the latest; empty if there are none
 */
public record Counts(
    long added,
    long alreadyStored,
    long timeless,
    long unparsed,
    long undecodable,
    TimeRange times) {
  public static final Counts NONE =
      new Counts(0, 0, 0, 0, 0, new TimeRange(Long.MAX_VALUE, Long.MIN_VALUE));

  public long events() {
    return added + alreadyStored;
  }

  public Counts plus(Counts other) {
    return new Counts(
        added + other.added,
        alreadyStored + other.alreadyStored,
        timeless + other.timeless,
        unparsed + other.unparsed,
        undecodable + other.undecodable,
        new TimeRange(
            Math.min(times.start(), other.times.start()),
            Math.max(times.end(), other.times.end())));
  }

  /** The same events, of which the store has found this many to be new. */
  public Counts withAdded(long reallyAdded) {
    return new Counts(reallyAdded, events() - reallyAdded, timeless, unparsed, undecodable, times);
  }

  /** What has been counted after an earlier state. The range of times stays the whole one. */
  Counts since(Counts earlier) {
    return new Counts(
        added - earlier.added,
        alreadyStored - earlier.alreadyStored,
        timeless - earlier.timeless,
        unparsed - earlier.unparsed,
        undecodable - earlier.undecodable,
        times);
  }
}
