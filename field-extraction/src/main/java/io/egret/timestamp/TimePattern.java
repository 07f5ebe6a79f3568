package io.egret.timestamp;

import io.egret.timestamp.ParsedTimestamp.Part;
import java.util.ArrayList;
import java.util.List;

/**
 * Compiles a pattern in the letters of {@link java.time.format.DateTimeFormatter}, whose own parser
 * allocates on every call. {@code [a|b]} is an optional choice and <code>{a|b}</code> a required
 * one. A space stands for any run of spaces.
 */
final class TimePattern {
  private static final String NUMBER_LETTERS = "yuYMdHhmsS";
  private static final int MAX_LENGTH = 400;

  private final String pattern;
  private final boolean exactWidths;
  private int at;

  private TimePattern(String pattern, boolean exactWidths) {
    this.pattern = pattern;
    this.exactWidths = exactWidths;
  }

  /**
   * Compiles a pattern.
   *
   * @param exactWidths whether {@code dd} refuses a single digit even where a separator follows
   */
  static TimeElement compile(String pattern, boolean exactWidths) {
    if (pattern.length() > MAX_LENGTH) {
      throw new IllegalArgumentException("it is over " + MAX_LENGTH + " characters");
    }
    return new TimePattern(pattern, exactWidths).sequence("");
  }

  private TimeElement sequence(String terminators) {
    List<TimeElement> elements = new ArrayList<>();
    while (at < pattern.length() && terminators.indexOf(pattern.charAt(at)) < 0) {
      elements.add(piece());
    }
    return TimeElements.sequence(elements);
  }

  private TimeElement piece() {
    int character = pattern.codePointAt(at);
    at += Character.charCount(character);
    return switch (character) {
      case '[' -> choice(']');
      case '{' -> choice('}');
      case '\'' -> quoted();
      case ' ' -> {
        skipRepeats(' ');
        yield TimeElements::spaces;
      }
      default ->
          character < 0x80 && Character.isLetter(character)
              ? letters((char) character)
              : TimeElements.literal(Character.toString(character));
    };
  }

  private TimeElement choice(char closer) {
    List<TimeElement> alternatives = new ArrayList<>();
    do {
      alternatives.add(sequence("|" + closer));
      if (at == pattern.length()) {
        throw new IllegalArgumentException("a " + closer + " is missing");
      }
    } while (pattern.charAt(at++) != closer);
    return TimeElements.firstOf(alternatives, closer == ']');
  }

  private TimeElement quoted() {
    int close = pattern.indexOf('\'', at);
    if (close < 0) {
      throw new IllegalArgumentException("a quote is not closed");
    }
    String text = pattern.substring(at, close);
    at = close + 1;
    return TimeElements.literal(text.isEmpty() ? "'" : text);
  }

  private TimeElement letters(char letter) {
    int first = at - 1;
    skipRepeats(letter);
    int count = at - first;
    boolean exact = exactWidths || isNumberLetter(first - 1) || isNumberLetter(at);
    int digits = exact ? Math.min(count, 2) : 1;
    return switch (letter) {
      case 'y', 'u', 'Y' ->
          count == 2 ? TimeElements::shortYear : TimeElements.number(Part.YEAR, 4, 4, 1, 9999);
      case 'M' ->
          count > 2 ? TimeElements::monthName : TimeElements.number(Part.MONTH, digits, 2, 1, 12);
      case 'd' -> TimeElements.number(Part.DAY, digits, 2, 1, 31);
      case 'H' -> TimeElements.number(Part.HOUR, digits, 2, 0, 24);
      case 'h' -> TimeElements.number(Part.HOUR, digits, 2, 1, 12);
      case 'm' -> TimeElements.number(Part.MINUTE, digits, 2, 0, 59);
      case 's' -> TimeElements.number(Part.SECOND, digits, 2, 0, 60);
      case 'S' -> TimeElements::fraction;
      case 'L' -> TimeElements::milliseconds;
      case 'a' -> TimeElements::halfDay;
      case 'E' -> (text, from, end, timestamp) -> TimeElements.weekday(text, from, end);
      case 'X', 'x', 'Z', 'O' -> new OffsetElement(false);
      case 'z' -> new OffsetElement(true);
      case 'T' -> TimeElements.literal("T".repeat(count));
      default ->
          throw new IllegalArgumentException(
              "the letter " + letter + " means nothing; put text in single quotes");
    };
  }

  private void skipRepeats(char character) {
    while (at < pattern.length() && pattern.charAt(at) == character) {
      at++;
    }
  }

  private boolean isNumberLetter(int index) {
    return index >= 0
        && index < pattern.length()
        && NUMBER_LETTERS.indexOf(pattern.charAt(index)) >= 0;
  }
}
