package io.egret.timestamp;

import static io.egret.timestamp.TimeElement.NO_MATCH;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.timestamp.ParsedTimestamp.Part;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.Arrays;
import java.util.List;

/**
 * The {@link TimeElement}s from which timestamp patterns are built: numbers, names, literals,
 * sequences and choices.
 */
final class TimeElements {
  private static final String[] MONTHS = names(Month.values());
  private static final String[] WEEKDAYS = names(DayOfWeek.values());
  private static final int SHORT_NAME = 3;

  /** As in POSIX, two-digit years run from 1969 to 2068. */
  private static final int FIRST_SHORT_YEAR = 69;

  // Java writes a narrow no-break space before AM and PM, and spreadsheets the ordinary one.
  private static final TimeElement NO_BREAK_SPACE =
      firstOf(List.of(literal("\u202f"), literal("\u00a0")), false);

  private TimeElements() {}

  static TimeElement sequence(List<TimeElement> parts) {
    TimeElement[] elements = parts.toArray(TimeElement[]::new);
    if (elements.length == 1) {
      return elements[0];
    }
    return (text, from, end, timestamp) -> {
      int at = from;
      for (int i = 0; i < elements.length && at != NO_MATCH; i++) {
        at = elements[i].read(text, at, end, timestamp);
      }
      return at;
    };
  }

  /** The first alternative that matches. There is no going back to try a later one. */
  static TimeElement firstOf(List<TimeElement> alternatives, boolean optional) {
    TimeElement[] elements = alternatives.toArray(TimeElement[]::new);
    return (text, at, end, timestamp) -> {
      int before = timestamp.present;
      for (TimeElement element : elements) {
        int next = element.read(text, at, end, timestamp);
        if (next != NO_MATCH) {
          return next;
        }
        timestamp.present = before;
      }
      return optional ? at : NO_MATCH;
    };
  }

  static TimeElement literal(String literal) {
    byte[] bytes = literal.getBytes(UTF_8);
    if (bytes.length == 1) {
      byte only = bytes[0];
      return (text, at, end, timestamp) -> at < end && text[at] == only ? at + 1 : NO_MATCH;
    }
    return (text, at, end, timestamp) -> {
      int next = at + bytes.length;
      return next <= end && Arrays.equals(text, at, next, bytes, 0, bytes.length) ? next : NO_MATCH;
    };
  }

  static TimeElement number(Part part, int minDigits, int maxDigits, int min, int max) {
    return (text, from, end, timestamp) -> {
      int at = from;
      int value = 0;
      for (int last = Math.min(end, from + maxDigits); at < last && isDigit(text[at]); at++) {
        value = value * 10 + text[at] - '0';
      }
      if (at - from < minDigits || value < min || value > max) {
        return NO_MATCH;
      }
      timestamp.set(part, value);
      return at;
    };
  }

  static int spaces(byte[] text, int from, int end, ParsedTimestamp timestamp) {
    int at = from;
    while (at < end && (text[at] == ' ' || text[at] == '\t')) {
      at++;
    }
    if (at > from) {
      return at;
    }
    return at < end && text[at] < 0 ? NO_BREAK_SPACE.read(text, at, end, timestamp) : NO_MATCH;
  }

  static int shortYear(byte[] text, int at, int end, ParsedTimestamp timestamp) {
    int year = twoDigits(text, at, end);
    if (year == NO_MATCH) {
      return NO_MATCH;
    }
    timestamp.set(Part.YEAR, year + (year < FIRST_SHORT_YEAR ? 2000L : 1900L));
    return at + 2;
  }

  /** Any number of digits, of which those past the microsecond are cut. */
  static int fraction(byte[] text, int from, int end, ParsedTimestamp timestamp) {
    int at = afterDigits(text, from, end);
    timestamp.set(Part.MICROSECOND, leadingDigits(text, from, at, 6));
    return at > from ? at : NO_MATCH;
  }

  /**
   * A count that need not be padded, as in {@code 23:1:15:7}. More than three digits are a
   * fraction.
   */
  static int milliseconds(byte[] text, int from, int end, ParsedTimestamp timestamp) {
    int at = fraction(text, from, end, timestamp);
    if (at != NO_MATCH && at - from < 3) {
      timestamp.set(Part.MICROSECOND, 1_000 * leadingDigits(text, from, at, at - from));
    }
    return at;
  }

  static int monthName(byte[] text, int at, int end, ParsedTimestamp timestamp) {
    int next = afterLetters(text, at, end);
    int month = indexOfName(MONTHS, text, at, next);
    timestamp.set(Part.MONTH, month + 1L);
    return month < 0 ? NO_MATCH : next;
  }

  static int weekday(byte[] text, int at, int end) {
    int next = afterLetters(text, at, end);
    return indexOfName(WEEKDAYS, text, at, next) < 0 ? NO_MATCH : next;
  }

  static boolean isMonthOrWeekday(byte[] text, int from, int to) {
    return indexOfName(MONTHS, text, from, to) >= 0 || indexOfName(WEEKDAYS, text, from, to) >= 0;
  }

  static int halfDay(byte[] text, int at, int end, ParsedTimestamp timestamp) {
    if (afterLetters(text, at, end) != at + 2 || timestamp.get(Part.HOUR, 0) > 12) {
      return NO_MATCH;
    }
    boolean morning = startsName("AM", text, at, at + 2);
    timestamp.set(Part.HALF_DAY, morning ? 0 : 12);
    return morning || startsName("PM", text, at, at + 2) ? at + 2 : NO_MATCH;
  }

  /** The first {@code count} digits as a number, padded with zeros on the right. */
  static long leadingDigits(byte[] text, int from, int to, int count) {
    long value = 0;
    for (int at = from; at < from + count; at++) {
      value = value * 10 + (at < to ? text[at] - '0' : 0);
    }
    return value;
  }

  static int twoDigits(byte[] text, int at, int end) {
    return at + 2 <= end && isDigit(text[at]) && isDigit(text[at + 1])
        ? (text[at] - '0') * 10 + text[at + 1] - '0'
        : NO_MATCH;
  }

  static int afterDigits(byte[] text, int from, int end) {
    int at = from;
    while (at < end && isDigit(text[at])) {
      at++;
    }
    return at;
  }

  /** Steps over a point and its digits, if they are here. */
  static int afterFraction(byte[] text, int at, int end) {
    return at + 1 < end && text[at] == '.' && isDigit(text[at + 1])
        ? afterDigits(text, at + 1, end)
        : at;
  }

  static int afterLetters(byte[] text, int from, int end) {
    int at = from;
    while (at < end && (text[at] | 0x20) >= 'a' && (text[at] | 0x20) <= 'z') {
      at++;
    }
    return at;
  }

  static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }

  private static int indexOfName(String[] names, byte[] text, int from, int to) {
    for (int i = 0; i < names.length && to - from >= SHORT_NAME; i++) {
      if (startsName(names[i], text, from, to)) {
        return i;
      }
    }
    return -1;
  }

  private static boolean startsName(String name, byte[] text, int from, int to) {
    boolean same = to - from <= name.length();
    for (int at = from; same && at < to; at++) {
      same = (text[at] & ~0x20) == name.charAt(at - from);
    }
    return same;
  }

  private static String[] names(Enum<?>[] constants) {
    return Arrays.stream(constants).map(Enum::name).toArray(String[]::new);
  }
}
