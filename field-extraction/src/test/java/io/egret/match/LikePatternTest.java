package io.egret.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.egret.term.Terms;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LikePatternTest {
  @Test
  void agreesWithARegularExpression() {
    for (long seed = 0; seed < 10_000; seed++) {
      Random random = new Random(seed);
      boolean ignoresCase = random.nextBoolean();
      String like =
          RandomText.of(random, 6, "%", "%", "%", "_", "a", "A", " ", "É", "😀", "!%", "!!");
      String text = RandomText.of(random, 6, "a", "a", "A", " ", "é", "😀", "%", "!", "\n");
      LikePattern pattern = new LikePattern(like, "!", ignoresCase);
      boolean matches = RandomText.matchesInside(pattern, text);
      assertThat(matches)
          .as("seed %d: %s LIKE %s", seed, text, like)
          .isEqualTo(translate(like, ignoresCase).matcher(text).matches());
      assertThat(!matches || Terms.of(text).containsAll(pattern.requiredTerms()))
          .as("seed %d", seed)
          .isTrue();
    }
  }

  @Test
  void onlyTermsWithinALiteralAreRequired() {
    assertThat(new LikePattern("%GET /a/B.png HT_P%", "", false).requiredTerms())
        .containsExactly("a", "b", "png");
  }

  @Test
  void aWrongEscapeIsRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> new LikePattern("100!", "!", false));
    assertThatIllegalArgumentException().isThrownBy(() -> new LikePattern("100", "!!", false));
  }

  private static Pattern translate(String like, boolean ignoresCase) {
    String regex =
        Pattern.compile("!(.)|[%_]")
            .matcher(like)
            .replaceAll(
                part -> part.group(1) != null ? "$1" : part.group().equals("%") ? ".*" : ".");
    return Pattern.compile((ignoresCase ? "(?siu)" : "(?s)") + regex);
  }
}
