package io.egret.timestamp;

/** Translates a pattern like {@code %d/%m/%Y} for {@link TimePattern}. */
final class Strftime {
  private Strftime() {}

  static String translate(String pattern) {
    StringBuilder result = new StringBuilder();
    int at = 0;
    while (at < pattern.length()) {
      char character = pattern.charAt(at++);
      if (character == '%' && at < pattern.length()) {
        result.append(letters(pattern.charAt(at++)));
      } else if (character == '\'') {
        result.append("''");
      } else if (character >= 'A' && character <= '}') {
        result.append('\'').append(character).append('\'');
      } else {
        result.append(character);
      }
    }
    return result.toString();
  }

  private static String letters(char conversion) {
    return switch (conversion) {
      case 'Y' -> "yyyy";
      case 'y' -> "yy";
      case 'm' -> "MM";
      case 'b', 'B', 'h' -> "MMM";
      case 'd', 'e' -> "dd";
      case 'a', 'A' -> "E";
      case 'H', 'k' -> "HH";
      case 'I', 'l' -> "hh";
      case 'M' -> "mm";
      case 'S' -> "ss";
      case 'f', 'L', 'N' -> "S";
      case 'p' -> "a";
      case 'z', 'Z' -> "X";
      case 'F' -> "yyyy-MM-dd";
      case 'T' -> "HH:mm:ss";
      case '%' -> "%";
      default -> throw new IllegalArgumentException("%" + conversion + " means nothing here");
    };
  }
}
