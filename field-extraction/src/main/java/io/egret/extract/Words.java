package io.egret.extract;

import io.egret.text.ByteSearch;

/** Small steps through ASCII punctuation. Each gives {@code to} where it finds nothing. */
final class Words {
  private Words() {}

  static int end(byte[] text, int from, int to) {
    return ByteSearch.indexOf(text, from, to, ' ');
  }

  /** The start of the word after the one that goes on here. */
  static int next(byte[] text, int from, int to) {
    int at = end(text, from, to);
    while (at < to && text[at] == ' ') {
      at++;
    }
    return at;
  }

  /** The end of the first line. */
  static int lineEnd(byte[] text, int from, int to) {
    return ByteSearch.indexOfEither(text, from, to, '\n', '\r');
  }

  /** The next such quote that no backslash escapes. */
  static int closingQuote(byte[] text, int from, int to, int quote) {
    int at = ByteSearch.indexOfEither(text, from, to, quote, '\\');
    while (at < to && text[at] == '\\') {
      at = ByteSearch.indexOfEither(text, at + 2, to, quote, '\\');
    }
    return at;
  }

  static int afterDigits(byte[] text, int from, int to) {
    int at = from;
    while (at < to && isDigit(text[at])) {
      at++;
    }
    return at;
  }

  static boolean isDigit(byte next) {
    return next >= '0' && next <= '9';
  }

  static boolean isLetter(byte next) {
    return (next | 0x20) >= 'a' && (next | 0x20) <= 'z';
  }

  static boolean isBlank(byte next) {
    return next >= 0 && next <= ' ';
  }

  /** Whether it is a count without a leading zero, or the dash that logs write for none. */
  static boolean isCountOrDash(byte[] text, int from, int to) {
    return from < to
        && (afterDigits(text, from, to) == to
            ? text[from] != '0' || to == from + 1
            : isDash(text, from, to));
  }

  static boolean isDash(byte[] text, int from, int to) {
    return to == from + 1 && text[from] == '-';
  }
}
