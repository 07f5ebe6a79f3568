package io.egret.timestamp;

import static io.egret.timestamp.TimeElements.afterDigits;
import static io.egret.timestamp.TimeElements.afterLetters;
import static io.egret.timestamp.TimeElements.isDigit;

/**
 * Rules out the places where no built-in format can match, as most words and numbers of a line are.
 * A look at a few characters costs far less than trying each format there.
 */
public final class TimeStarts {
  /** From here on, digits may be a date without separators, or an epoch time. */
  private static final int COMPACT_DIGITS = 6;

  private TimeStarts() {}

  /** False only if neither {@link TimeFormats#DETECTED} nor a time of day can match here. */
  public static boolean mayStartAt(byte[] text, int at, int end) {
    int word = afterLetters(text, at, end);
    if (word == at) {
      return at < end && isDigit(text[at]) && mayStartWithNumber(text, at, end);
    }
    // One letter is glog's level.
    return word == at + 1
        ? afterDigits(text, word, end) - word >= "MMdd".length()
        : TimeElements.isMonthOrWeekday(text, at, word);
  }

  private static boolean mayStartWithNumber(byte[] text, int at, int end) {
    int next = afterDigits(text, at, end);
    int digits = next - at;
    int exponent = TimeElements.afterFraction(text, next, end);
    if (digits >= COMPACT_DIGITS || (exponent < end && (text[exponent] | 0x20) == 'e')) {
      return true;
    }
    if (next == end || digits == 3 || digits == 5) {
      return false;
    }
    return switch (text[next]) {
      case '-', '/', ':' -> true;
      case '.' -> digits == 4 || isDottedDate(text, next + 1, end);
      case ' ', '\t' -> isBeforeName(text, next, end);
      // A no-break space, or the sign for a year.
      default -> text[next] < 0;
    };
  }

  /** Takes the index after the first dot, as in {@code 4.6.2024} or {@code 06.04 08:00:07}. */
  private static boolean isDottedDate(byte[] text, int from, int end) {
    int next = afterDigits(text, from, end);
    if (next == from || next - from > 2 || next == end) {
      return false;
    }
    if (text[next] != '.') {
      return next - from == 2 && text[next] <= ' ';
    }
    int yearDigits = afterDigits(text, next + 1, end) - next - 1;
    return yearDigits % 2 == 0;
  }

  private static boolean isBeforeName(byte[] text, int from, int end) {
    int at = from;
    while (at < end && (text[at] == ' ' || text[at] == '\t')) {
      at++;
    }
    return TimeElements.isMonthOrWeekday(text, at, afterLetters(text, at, end));
  }
}
