package io.egret.timestamp;

import static io.egret.timestamp.TimeElements.afterDigits;

import io.egret.event.EventLimits;
import io.egret.timestamp.ParsedTimestamp.Part;

/**
 * Reads a count since the epoch, with or without a fraction and an exponent. It works in decimal,
 * where a double would change the microseconds.
 *
 * @param unitDigits 0 for seconds, 3, 6 or 9 for their parts, or {@link #BY_LENGTH}
 */
record EpochElement(int unitDigits) implements TimeElement {
  /** Takes the unit that puts the time between 1973 and 2286, and no number that none does. */
  static final int BY_LENGTH = -1;

  private static final int SHORTEST = 9;
  private static final int MICRO_DIGITS = 6;
  private static final int MAX_LONG_DIGITS = 18;

  @Override
  public int read(byte[] text, int from, int end, ParsedTimestamp timestamp) {
    boolean negative = unitDigits != BY_LENGTH && from < end && text[from] == '-';
    int first = negative ? from + 1 : from;
    int point = afterDigits(text, first, end);
    int last = TimeElements.afterFraction(text, point, end);
    int exponent = startOfExponent(text, last, end);
    int next = afterDigits(text, exponent, Math.min(end, exponent + 2));
    int digits =
        point - first + (int) TimeElements.leadingDigits(text, exponent, next, next - exponent);
    int unit = unitDigits == BY_LENGTH ? (digits - SHORTEST) / 3 * 3 : unitDigits;
    int microDigits = digits + MICRO_DIGITS - unit;
    if (point == first || microDigits > MAX_LONG_DIGITS) {
      return NO_MATCH;
    }
    if (unitDigits == BY_LENGTH
        && (digits < SHORTEST || digits % 3 == 2 || unit > 9 || text[first] == '0')) {
      return NO_MATCH;
    }
    long micros =
        TimeElements.leadingDigits(text, first, point, microDigits)
            + TimeElements.leadingDigits(text, point + 1, last, microDigits - (point - first));
    long time = negative ? -micros : micros;
    timestamp.set(Part.EPOCH, time);
    return time >= EventLimits.MIN_TIME && time <= EventLimits.MAX_TIME ? next : NO_MATCH;
  }

  /** The index of the digits in {@code e+9}, or this index if there is no such thing. */
  private static int startOfExponent(byte[] text, int at, int end) {
    int digit = at + 1 < end && text[at + 1] == '+' ? at + 2 : at + 1;
    return digit < end && (text[at] | 0x20) == 'e' && TimeElements.isDigit(text[digit])
        ? digit
        : at;
  }
}
