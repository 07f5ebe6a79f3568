package io.egret.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.egret.text.ByteSearch;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A user's regular expression, in RE2's syntax. It runs in time linear in the text. */
public final class Regex implements TextMatcher {
  /** The bound of a group that took no part in a match. */
  public static final int NO_BOUND = -1;

  /** Backtracking recurses once for each instruction. */
  private static final int MAX_BACKTRACKED_SIZE = 600;

  /** About how many instructions take as long as a {@link WorkLimit} reckons for a byte. */
  private static final int INSTRUCTIONS_PER_BYTE = 16;

  private static final int[] NO_GROUPS = {};

  private final Pattern pattern;

  /** The fast path for ASCII, if the expression has one. */
  private final @Nullable RegexNode start;

  private Regex(Pattern pattern, @Nullable RegexNode start) {
    this.pattern = pattern;
    this.start = start;
  }

  /**
   * Compiles an expression.
   *
   * @throws IllegalArgumentException if it is wrong or too large, with a message for the user
   */
  public static Regex compile(String text) {
    TextPattern.checkLength(text);
    List<RegexToken> tokens = RegexScanner.tokensOf(text);
    RegexSize size = RegexSize.of(tokens);
    try {
      Pattern pattern = Pattern.compile(text);
      boolean isSmall = size.atoms() + size.passes() <= MAX_BACKTRACKED_SIZE;
      return new Regex(pattern, isSmall ? RegexNodes.of(tokens) : null);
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

  private Matcher matcher(String text, WorkLimit limit) {
    return pattern.matcher(
        new Metered(text, 1 + pattern.programSize() / INSTRUCTIONS_PER_BYTE, limit));
  }

  /**
   * Finds the first match in UTF-8.
   *
   * @param bounds takes the start and the end in {@code text} of each group by its number, for as
   *     many groups as it has room
   */
  public boolean find(byte[] text, int from, int to, int[] bounds, WorkLimit limit) {
    Arrays.fill(bounds, NO_BOUND);
    boolean isAscii = ByteSearch.isAscii(text, from, to);
    if (isAscii && start != null) {
      Backtracking.Outcome outcome = new Backtracking(text, from, to, bounds, limit).find(start);
      if (outcome != Backtracking.Outcome.GAVE_UP) {
        return outcome == Backtracking.Outcome.FOUND;
      }
    }
    Matcher match = matcher(new String(text, from, to - from, UTF_8), limit);
    if (!match.find()) {
      return false;
    }
    for (int i = 0; i < bounds.length; i++) {
      int index = i % 2 == 0 ? match.start(i / 2) : match.end(i / 2);
      if (index >= 0) {
        bounds[i] = isAscii ? from + index : afterChars(text, from, to, index);
      }
    }
    return true;
  }

  @Override
  public boolean matches(byte[] text, int from, int to, WorkLimit limit) {
    return find(text, from, to, NO_GROUPS, limit);
  }

  /** Steps over so many UTF-16 units of UTF-8. */
  private static int afterChars(byte[] text, int from, int to, int count) {
    int at = from;
    for (int left = count; left > 0 && at < to; ) {
      int length = Math.max(1, Integer.numberOfLeadingZeros(~text[at] << 24));
      left -= length == 4 ? 2 : 1;
      at += length;
    }
    return Math.min(at, to);
  }

  /** RE2/J has no timeout, but it asks for each character. */
  private record Metered(String text, int cost, WorkLimit limit) implements CharSequence {
    @Override
    public int length() {
      return text.length();
    }

    @Override
    public char charAt(int index) {
      limit.spend(cost);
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
