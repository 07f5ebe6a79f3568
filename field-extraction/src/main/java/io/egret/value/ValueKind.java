package io.egret.value;

import io.egret.event.FieldType;
import java.util.Set;

/** What one value's text is. The catalog remembers which kinds each field has held. */
public enum ValueKind {
  /** {@code -}, {@code nan}, {@code n/a} or {@code null}, in any letter case. */
  MISSING,
  /** An integer that fits a BIGINT and has no leading zero. */
  INTEGER,
  /** A finite number with a point or an exponent. */
  FRACTION,
  /** An integer that a number type would change, such as {@code 007} or a 20-digit id. */
  DIGITS,
  /** Anything that is no number. */
  TEXT;

  private static final int SAFE_LONG_DIGITS = 18;

  /** Classifies text, which may have a sign but no white space. Only extreme numbers allocate. */
  public static ValueKind of(String text) {
    int first = afterSign(text, 0);
    int at = afterDigits(text, first);
    int digits = at - first;
    if (at == text.length() && digits > 0) {
      boolean leadingZero = digits > 1 && text.charAt(first) == '0';
      return leadingZero || (digits > SAFE_LONG_DIGITS && !fitsLong(text)) ? DIGITS : INTEGER;
    }
    if (at < text.length() && text.charAt(at) == '.') {
      int end = afterDigits(text, at + 1);
      digits += end - at - 1;
      at = end;
    }
    if (digits == 0) {
      return isMissingMark(text) ? MISSING : TEXT;
    }
    if (at == text.length() && digits < Double.MAX_EXPONENT / 4) {
      return FRACTION;
    }
    return (at == text.length() || isExponent(text, at))
            && Double.isFinite(Double.parseDouble(text))
        ? FRACTION
        : TEXT;
  }

  /** The catalog type of a field that has held these kinds. Marks alone are text. */
  public static FieldType typeOf(Set<ValueKind> seen) {
    if (seen.contains(TEXT) || seen.contains(DIGITS)) {
      return FieldType.VARCHAR;
    }
    if (seen.contains(FRACTION)) {
      return FieldType.DOUBLE;
    }
    return seen.contains(INTEGER) ? FieldType.BIGINT : FieldType.VARCHAR;
  }

  /** Whether a field of this type can hold such a value and keep its type. */
  public boolean fits(FieldType type) {
    return type == FieldType.VARCHAR
        || this == MISSING
        || this == INTEGER
        || (this == FRACTION && type == FieldType.DOUBLE);
  }

  /** A kind that by itself makes a field this type. */
  public static ValueKind typical(FieldType type) {
    return switch (type) {
      case BIGINT -> INTEGER;
      case DOUBLE -> FRACTION;
      case VARCHAR -> TEXT;
    };
  }

  public boolean isNumber() {
    return this == INTEGER || this == FRACTION || this == DIGITS;
  }

  private static boolean isExponent(String text, int at) {
    int first = afterSign(text, at + 1);
    return (text.charAt(at) | 0x20) == 'e'
        && first < text.length()
        && afterDigits(text, first) == text.length();
  }

  private static int afterSign(String text, int at) {
    return at < text.length() && (text.charAt(at) == '-' || text.charAt(at) == '+') ? at + 1 : at;
  }

  private static int afterDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }

  private static boolean fitsLong(String text) {
    try {
      Long.parseLong(text);
      return true;
    } catch (NumberFormatException tooLarge) {
      return false;
    }
  }

  private static boolean isMissingMark(String text) {
    return text.length() <= 4
        && (text.equals("-")
            || text.equalsIgnoreCase("nan")
            || text.equalsIgnoreCase("n/a")
            || text.equalsIgnoreCase("null"));
  }
}
