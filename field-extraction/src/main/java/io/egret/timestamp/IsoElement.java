package io.egret.timestamp;

import static io.egret.timestamp.TimeElements.twoDigits;

import io.egret.timestamp.ParsedTimestamp.Part;

/**
 * A shortcut for the commonest timestamps, such as {@code 2024-06-04T08:00:07.250Z}. It reads the
 * fixed-width part directly, and gives the same result as the pattern that it stands in for.
 *
 * @param pattern reads any other spelling
 * @param afterSeconds the end of the pattern, which reads a fraction and a zone
 */
record IsoElement(TimeElement pattern, TimeElement afterSeconds) implements TimeElement {
  private static final int LENGTH = "2024-06-04T08:00:07".length();

  @Override
  public int read(byte[] text, int from, int end, ParsedTimestamp timestamp) {
    if (end - from < LENGTH
        || !hasSeparators(text, from)
        || !readFixed(text, from, end, timestamp)) {
      return pattern.read(text, from, end, timestamp);
    }
    int seconds = from + LENGTH;
    int at = TimeElements.afterFraction(text, seconds, end);
    boolean endsInZ = at == end - 1 && text[at] == 'Z';
    if (at < end && !endsInZ) {
      return afterSeconds.read(text, seconds, end, timestamp);
    }
    if (at > seconds) {
      TimeElements.fraction(text, seconds + 1, end, timestamp);
    }
    if (endsInZ) {
      timestamp.set(Part.OFFSET_SECONDS, 0);
    }
    return end;
  }

  private static boolean hasSeparators(byte[] text, int from) {
    return text[from + 4] == '-'
        && text[from + 7] == '-'
        && (text[from + 10] == 'T' || text[from + 10] == ' ')
        && text[from + 13] == ':'
        && text[from + 16] == ':';
  }

  private static boolean readFixed(byte[] text, int from, int end, ParsedTimestamp timestamp) {
    int century = twoDigits(text, from, end);
    int year = twoDigits(text, from + 2, end);
    int month = twoDigits(text, from + 5, end);
    int day = twoDigits(text, from + 8, end);
    int hour = twoDigits(text, from + 11, end);
    int minute = twoDigits(text, from + 14, end);
    int second = twoDigits(text, from + 17, end);
    if (century < 1 || month < 1 || day < 1 || (year | hour | minute | second) < 0) {
      return false;
    }
    if (month > 12 || day > 31 || hour > 23 || minute > 59 || second > 59) {
      return false;
    }
    timestamp.set(Part.YEAR, 100L * century + year);
    timestamp.set(Part.MONTH, month);
    timestamp.set(Part.DAY, day);
    timestamp.set(Part.HOUR, hour);
    timestamp.set(Part.MINUTE, minute);
    timestamp.set(Part.SECOND, second);
    return true;
  }
}
