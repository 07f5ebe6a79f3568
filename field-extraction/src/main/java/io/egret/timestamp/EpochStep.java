package io.egret.timestamp;

import io.egret.event.EventLimits;
import io.egret.timestamp.Stamp.Part;

/**
 * Reads a count since the epoch, with or without a fraction, in decimal so that no digit is lost.
 *
 * @param unitDigits 0 for seconds, 3, 6 or 9 for their parts, or {@link #BY_LENGTH}
 */
record EpochStep(int unitDigits) implements Step {
  /** Takes the unit that puts the time between 1973 and 2286, and no number that none does. */
  static final int BY_LENGTH = -1;

  private static final int SHORTEST = 9;
  private static final int MICRO_DIGITS = 6;
  private static final int MAX_LONG_DIGITS = 18;

  @Override
  public int read(byte[] text, int from, int end, Stamp stamp) {
    boolean negative = unitDigits != BY_LENGTH && from < end && text[from] == '-';
    int first = negative ? from + 1 : from;
    int point = Steps.afterDigits(text, first, end);
    int digits = point - first;
    int unit = unitDigits == BY_LENGTH ? (digits - SHORTEST) / 3 * 3 : unitDigits;
    boolean plausible = digits >= SHORTEST && digits % 3 != 2 && unit <= 9 && text[first] != '0';
    int microDigits = digits + MICRO_DIGITS - unit;
    if (digits == 0 || microDigits > MAX_LONG_DIGITS || (unitDigits == BY_LENGTH && !plausible)) {
      return NO_MATCH;
    }
    long micros = Steps.leadingDigits(text, first, point, microDigits);
    int next = point;
    if (point + 1 < end && text[point] == '.' && Steps.isDigit(text[point + 1])) {
      next = Steps.afterDigits(text, point + 1, end);
      micros += Steps.leadingDigits(text, point + 1, next, MICRO_DIGITS - unit);
    }
    long time = negative ? -micros : micros;
    stamp.set(Part.EPOCH, time);
    return time >= EventLimits.MIN_TIME && time <= EventLimits.MAX_TIME ? next : NO_MATCH;
  }
}
