package io.egret.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.match.TextPattern.Kind;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class WorkLimitTest {
  private static final String TEXT = "a ".repeat(10_000);

  @Test
  void everyKindOfPatternEndsWhenTheTimeIsUp() {
    assertEnds(Kind.CONTAINS, "b");
    assertEnds(Kind.LIKE, "%a b%");
    assertEnds(Kind.ILIKE, "%A_b%");
    assertEnds(Kind.REGEX, "a b");
    assertEnds(Kind.REGEX, "(a )+b");
  }

  @Test
  void littleWorkDoesNotReadTheClock() {
    assertThat(Regex.compile("a").matches("a", new WorkLimit(Duration.ZERO))).isTrue();
  }

  private static void assertEnds(Kind kind, String pattern) {
    TextMatcher matcher = new TextPattern(kind, pattern).compile();
    for (String text : new String[] {TEXT, TEXT + "é"}) {
      assertThat(matcher.matches(text, WorkLimit.inServer())).isFalse();
      assertThatThrownBy(() -> matcher.matches(text, new WorkLimit(Duration.ZERO)))
          .isInstanceOf(WorkLimit.Exceeded.class);
    }
  }
}
