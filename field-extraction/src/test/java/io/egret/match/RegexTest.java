package io.egret.match;

import static io.egret.match.RandomText.pick;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.re2j.Matcher;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RegexTest {
  private static final String[] ATOMS =
      ("a a b B 1 . \\d \\w \\S [ab] [^a] []a] [a-] [\\d-] [[:upper:]] \\x61 \\141 \\x{62} \\pL \\. é"
              + " \\Qa.\\E \\n a{,")
          .split(" ", -1);

  @Test
  void findsTheGroupsThatRe2jDoes() {
    for (long seed = 0; seed < 1_500; seed++) {
      Random random = new Random(seed);
      Regex regex =
          Regex.compile(pick(random, "", "", "(?i)", "(?s)", "(?U)", "(?m)") + any(random, 2));
      for (int i = 0; i < 10; i++) {
        String text = RandomText.of(random, 10, "a", "a", "b", "B", "1", " ", ".", "]", "\n");
        assertSameGroups(regex, i == 0 ? "é😀温" + text + "é" : text, seed);
      }
    }
  }

  @Test
  void whereBacktrackingWouldNotEndRe2jTakesOver() {
    Regex regex = Regex.compile("(a?){30}a{30}(.*)(.*)(.*)b");
    assertSameGroups(regex, "a".repeat(30) + "b", 0);
    assertSameGroups(regex, "a".repeat(200), 0);
  }

  @Test
  void usualExpressionsHaveTheFastPath() {
    assertFastPath(true, "\" (?<status>\\d{3}) (?P<bytes>\\d+|-)");
    assertFastPath(true, "(?i)^(\\d{1,3}\\.){3}\\d+(?::\\d+)?\\b.*?$");
    assertFastPath(false, "(\\w+ )+");
    assertFastPath(false, "(?m)^a");
  }

  @Test
  void groupsAreNamedInBothSpellings() {
    assertThat(Regex.compile("(?<z>a)(b)(?P<a>c)").groupNames()).containsExactly("z", "a");
  }

  @Test
  void largeExpressionsRunOrAreRefused() {
    assertRuns(".{0,1000}.{0,1000}a{1000}");
    assertRuns("(a?){1000}");
    assertRuns("(?:a|b|c){100}");
    assertRuns("[{(]{1000}\\{1000}\\Q{1000}\\E");
    assertRefused("((a{1000}){1000}){1000}", "too large");
    assertRefused("a{1000}(?i){1000}", "too large");
    assertRefused("a{1000}\\Q\\E{1000}", "too large");
    assertRefused("(\\Q" + "a".repeat(5_000) + "\\E){1000}", "too large");
    assertRefused("[+-[:alpha:](a{1000}){1000}]", "too large");
    assertRefused("((?:a?){1000}){6}", "too large");
    assertRefused("a?".repeat(4_999), "too large");
    assertRefused("(a)".repeat(251), "too large");
    assertRefused("(".repeat(101) + ")".repeat(101), "too deep");
    assertRefused("a".repeat(10_001), "the limit is");
  }

  @Test
  void charactersWhoseCaseRe2jCannotFoldAreRefused() {
    assertRefused("(?i)[\\x{80}-\\x{FFFF}]", "(?-i:");
    assertRefused("(?i:a|\u1C80)", "(?-i:");
    assertRefused("(?si)\\Q\u1C88", "(?-i:");
    assertRuns("(?i)a(?-i:[\\x{80}-\\x{FFFF}])[а-я一-龥]");
    assertRuns("((?i)a)\u1C80");
  }

  @Test
  void errorsOfSyntaxNameIt() {
    for (String wrong :
        new String[] {"(", ")", "[", "[a-", "\\", "*", "a**", "(?=a)", "(a)\\1", "\\p{"}) {
      assertRefused(wrong, "RE2");
    }
  }

  private static String any(Random random, int depth) {
    StringBuilder regex = new StringBuilder();
    for (int left = random.nextInt(5); left > 0; left--) {
      int kind = random.nextInt(10);
      if (kind == 0) {
        regex.append(pick(random, "^", "$", "\\b", "\\B", "\\A", "\\z", "|", "|", "|"));
      } else if (kind < 4 && depth > 0) {
        regex.append(pick(random, "(", "(", "(?:")).append(any(random, depth - 1)).append(')');
        regex.append(pick(random, "", "", "", "", "?", "??", "{2}", "{0,2}", "{1,2}?", "+"));
      } else {
        regex.append(pick(random, ATOMS));
        regex.append(pick(random, "", "", "", "*", "+", "?", "*?", "+?", "{2}", "{1,2}", "{2,}"));
      }
    }
    return regex.toString();
  }

  private static void assertSameGroups(Regex regex, String text, long seed) {
    Matcher match = regex.pattern().matcher(text);
    boolean found = match.find();
    int[] expected = new int[2 * (match.groupCount() + 1)];
    for (int i = 0; i < expected.length; i++) {
      int index = !found ? -1 : i % 2 == 0 ? match.start(i / 2) : match.end(i / 2);
      expected[i] =
          index < 0 ? Regex.NO_BOUND : 1 + text.substring(0, index).getBytes(UTF_8).length;
    }
    byte[] bytes = ("a" + text + "a").getBytes(UTF_8);
    int[] bounds = new int[expected.length];
    assertThat(
            new Object[] {regex.find(bytes, 1, bytes.length - 1, bounds, WorkLimit.none()), bounds})
        .as("seed %d: %s in %s", seed, regex.pattern(), text)
        .isEqualTo(new Object[] {found, expected});
  }

  private static void assertFastPath(boolean expected, String regex) {
    assertThat(RegexNodes.of(RegexScanner.tokensOf(regex)) != null).as(regex).isEqualTo(expected);
  }

  private static void assertRuns(String regex) {
    assertSameGroups(Regex.compile(regex), "aab", 0);
  }

  private static void assertRefused(String regex, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Regex.compile(regex))
        .withMessageContaining(message);
  }
}
