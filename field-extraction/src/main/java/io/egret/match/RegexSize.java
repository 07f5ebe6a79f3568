package io.egret.match;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Bounds an expression's size before it is compiled. RE2/J writes every counted repeat out, so
 * {@code ((a{1000}){1000}){1000}} alone would fill the heap.
 */
final class RegexSize {
  /** The compiler recurses into groups. */
  private static final int MAX_DEPTH = 100;

  private static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "\\\\Q.*?(?:\\\\E|\\z)",
              "\\\\[pPx]\\{[^}]*+\\}",
              "\\\\.",
              "\\[\\^?+\\]?+(?:\\[:\\^?\\w++:\\]|\\\\.|[^\\]])*+\\]",
              "\\(\\?[-a-zA-Z]*+\\)",
              "\\{(?<least>\\d{1,4})(?:,(?<most>\\d{1,4})?)?\\}",
              "."),
          Pattern.DOTALL);

  private RegexSize() {}

  static boolean exceeds(String regex, int limit) {
    Deque<Long> groupStarts = new ArrayDeque<>();
    long size = 0;
    // Where the item began that a repeat would apply to.
    long itemStart = 0;
    Matcher token = TOKEN.matcher(regex);
    while (size <= limit && groupStarts.size() <= MAX_DEPTH && token.find()) {
      String text = token.group();
      if (token.group("least") != null) {
        String count = Objects.requireNonNullElse(token.group("most"), token.group("least"));
        size += (size - itemStart) * Long.parseLong(count);
      } else if (text.equals("(")) {
        groupStarts.push(size++);
      } else if (text.equals(")") && !groupStarts.isEmpty()) {
        itemStart = groupStarts.pop();
      } else if (!addsNoItem(text)) {
        itemStart = size++;
      }
    }
    return size > limit || groupStarts.size() > MAX_DEPTH;
  }

  /** A repeat after one of these applies to the item before it. */
  private static boolean addsNoItem(String token) {
    return "*+?".contains(token) || token.startsWith("(?") || token.equals("\\Q\\E");
  }
}
