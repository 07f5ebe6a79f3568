package io.egret.term;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TermsTest {
  @Test
  void aTermIsARunOfLettersAndDigits() {
    assertTerms("GET /a_b/Index2.html", "get", "a", "b", "index2", "html");
    assertTerms("10.0.0.1", "10", "0", "0", "1");
    assertTerms("Café ΟΔΟΣ οδος ٣٤", "café", "οδοσ", "οδοσ", "٣٤");
    assertTerms("a😀b \uD800c", "a", "b", "c");
    assertTerms(" - ");
    assertTerms("");
  }

  @Test
  void eachCjkCharacterIsATerm() {
    assertTerms("db连接失败2次", "db", "连", "接", "失", "败", "2", "次");
    assertTerms("ログです", "ロ", "グ", "で", "す");
    assertTerms("오류，𠀀〇", "오", "류", "𠀀", "〇");
  }

  @Test
  void foldingTwiceChangesNothing() {
    int[] characters = IntStream.range(0, 0x20000).filter(Character::isLetter).toArray();
    String folded = Terms.fold(new String(characters, 0, characters.length));
    assertThat(Terms.fold(folded)).isEqualTo(folded);
  }

  private static void assertTerms(String text, String... terms) {
    assertThat(Terms.of(text)).containsExactly(terms);
  }
}
