package io.egret.timestamp;

import io.egret.timestamp.ParsedTimestamp.Part;

/**
 * Reads a spreadsheet's local days since 1899-12-30, such as 45447.5, to the nearest millisecond.
 */
record SerialDayElement() implements TimeElement {
  private static final int MAX_DAY_DIGITS = 6;
  private static final int FRACTION_DIGITS = 12;
  private static final double FRACTION_SCALE = 1e12;

  @Override
  public int read(byte[] text, int from, int end, ParsedTimestamp timestamp) {
    int point = TimeElements.afterDigits(text, from, end);
    if (point == from || point - from > MAX_DAY_DIGITS) {
      return NO_MATCH;
    }
    int next = TimeElements.afterFraction(text, point, end);
    double days =
        TimeElements.leadingDigits(text, from, point, point - from)
            + TimeElements.leadingDigits(text, point + 1, next, FRACTION_DIGITS) / FRACTION_SCALE;
    timestamp.set(Part.YEAR, 1899);
    timestamp.set(Part.MONTH, 12);
    timestamp.set(Part.DAY, 30);
    timestamp.set(Part.HOUR, 0);
    timestamp.set(Part.MICROSECOND, 1_000 * Math.round(days * ParsedTimestamp.DAY_SECONDS * 1_000));
    return next;
  }
}
