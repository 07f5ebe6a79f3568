package io.egret.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.Map;

/** A user's regular expression, in RE2's syntax. It runs in time linear in the text. */
public final class Regex implements TextMatcher {
  /** The cost of each character of text. {@code .{0,1000}} fits several times. */
  private static final int MAX_SIZE = 20_000;

  private final Pattern pattern;

  private Regex(Pattern pattern) {
    this.pattern = pattern;
  }

  /**
   * Compiles an expression.
   *
   * @throws IllegalArgumentException if it is wrong or too large, with a message for the user
   */
  public static Regex compile(String text) {
    TextPattern.checkLength(text);
    if (RegexSize.exceeds(text, MAX_SIZE)) {
      throw new IllegalArgumentException(
          "the regular expression is too large or too deep; use fewer or smaller {counts} and groups");
    }
    try {
      return new Regex(Pattern.compile(text));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          e.getDescription() + ": " + e.getPattern() + " (the syntax is RE2's)", e);
    }
  }

  public Pattern pattern() {
    return pattern;
  }

  /** The names of the groups that have one, from left to right. */
  public List<String> groupNames() {
    return pattern.namedGroups().entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .toList();
  }

  public Matcher matcher(String text, WorkLimit limit) {
    return pattern.matcher(new Metered(text, limit));
  }

  /** A matcher over UTF-8. If that is ASCII, its indexes count bytes from {@code from}. */
  public Matcher matcher(byte[] text, int from, int to, WorkLimit limit) {
    return matcher(new String(text, from, to - from, UTF_8), limit);
  }

  @Override
  public boolean matches(byte[] text, int from, int to, WorkLimit limit) {
    return matcher(text, from, to, limit).find();
  }

  /** RE2/J has no timeout, but it asks for each character. */
  private record Metered(String text, WorkLimit limit) implements CharSequence {
    @Override
    public int length() {
      return text.length();
    }

    @Override
    public char charAt(int index) {
      limit.spend(1);
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
