package io.egret.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Random;
import java.util.stream.Collectors;

/** Short texts over few pieces, so that patterns often match. */
final class RandomText {
  private RandomText() {}

  static String of(Random random, int mostPieces, String... pieces) {
    return random
        .ints(random.nextInt(mostPieces + 1), 0, pieces.length)
        .mapToObj(index -> pieces[index])
        .collect(Collectors.joining());
  }

  static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Matches the text between two letters that the matcher must not see. */
  static boolean matchesInside(TextMatcher matcher, String text) {
    byte[] bytes = ("a" + text + "a").getBytes(UTF_8);
    return matcher.matches(bytes, 1, bytes.length - 1, WorkLimit.none());
  }
}
