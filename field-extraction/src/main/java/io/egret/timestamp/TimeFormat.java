package io.egret.timestamp;

/** A compiled timestamp format. Immutable; parsing allocates nothing. */
public final class TimeFormat {
  public static final int NO_MATCH = TimeElement.NO_MATCH;

  /** How strongly a match suggests that the text is a time in this format. */
  public enum Evidence {
    /** The text is a time, and can be read in only this way. */
    CLEAR,
    /** The text is a time, but another format may read it as another day. */
    AMBIGUOUS,
    /** The text may as well be an amount or an id. */
    WEAK
  }

  private final String name;
  private final TimeElement element;
  private final Evidence evidence;

  TimeFormat(String name, TimeElement element, Evidence evidence) {
    this.name = name;
    this.element = element;
    this.evidence = evidence;
  }

  /** The name or the pattern, as {@link TimeFormats#parse} reads it. */
  public String name() {
    return name;
  }

  public Evidence evidence() {
    return evidence;
  }

  /** Reads UTF-8 into the timestamp, and returns the index after the time or {@link #NO_MATCH}. */
  public int read(byte[] text, int from, int end, ParsedTimestamp timestamp) {
    timestamp.present = 0;
    int next = element.read(text, from, end, timestamp);
    if (next == NO_MATCH || !timestamp.isPossible()) {
      return NO_MATCH;
    }
    boolean cutsNumber =
        next > from
            && next < end
            && TimeElements.isDigit(text[next])
            && TimeElements.isDigit(text[next - 1]);
    return cutsNumber ? NO_MATCH : next;
  }

  /** Gives a date that was read into the timestamp the time of day that is all of this text. */
  public static void addClock(byte[] text, int end, ParsedTimestamp timestamp) {
    int date = timestamp.present;
    if (TimeFormats.CLOCK_ALONE.read(text, 0, end, timestamp) != end || !timestamp.isPossible()) {
      timestamp.present = date;
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
