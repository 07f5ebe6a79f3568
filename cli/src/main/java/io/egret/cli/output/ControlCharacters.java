package io.egret.cli.output;

import java.util.stream.Collectors;

/** Escapes control characters, so that stored text cannot send commands to a terminal. */
public final class ControlCharacters {
  private ControlCharacters() {}

  /** Writes control characters, and those that reorder text, as escapes. */
  public static String escape(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      switch (character) {
        case '\n' -> safe.append("\\n");
        case '\r' -> safe.append("\\r");
        case '\t' -> safe.append("\\t");
        default ->
            safe.append(isControl(character) ? "\\u%04x".formatted((int) character) : character);
      }
    }
    return safe.toString();
  }

  /** Like {@link #escape}, for text whose lines and indents are meant. */
  public static String escapeKeepingLines(String text) {
    return text.replace("\t", "    ")
        .lines()
        .map(ControlCharacters::escape)
        .collect(Collectors.joining("\n"));
  }

  private static boolean isControl(char character) {
    return Character.isISOControl(character)
        || (character >= 0x2028 && character <= 0x202E)
        || (character >= 0x2066 && character <= 0x2069);
  }
}
