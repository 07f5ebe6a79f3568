package io.egret.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.event.FieldType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValuesTest {
  @Test
  void numbersHaveTheNarrowestExactType() {
    assertNumber("+5", 5L);
    assertNumber("007", 7L);
    assertNumber("-09223372036854775808", Long.MIN_VALUE);
    assertNumber("9223372036854775808", new BigDecimal("9223372036854775808"));
    assertNumber("1.10", 1.1);
    assertNumber("-0.0", 0.0);
    assertNumber("1" + "0".repeat(200), 1e200);
    assertNumber("9".repeat(400), null);
    assertNumber("n/a", null);
    assertNumber(null, null);
  }

  @Test
  void fractionsRoundAsTheJdkParsesThem() {
    Random random = new Random(1);
    for (int i = 0; i < 100_000; i++) {
      StringBuilder text =
          new StringBuilder(Long.toString(random.nextLong() >>> random.nextInt(64)));
      text.insert(
          text.length() - random.nextInt(text.toString().replace("-", "").length() + 1), '.');
      text.append(i % 7 == 0 ? "E-3" : "");
      String signed =
          text.charAt(0) == '-' ? text.toString() : List.of("", "-", "+").get(i % 3) + text;
      assertNumber(signed, Double.parseDouble(signed) + 0.0);
    }
  }

  @Test
  void whatATypeCannotHoldIsNull() {
    assertThat(Values.as(FieldType.BIGINT, "12")).isEqualTo(12L);
    assertThat(Values.as(FieldType.BIGINT, "1.0")).isNull();
    assertThat(Values.as(FieldType.BIGINT, "9223372036854775808")).isNull();
    assertThat(Values.as(FieldType.DOUBLE, "12")).isEqualTo(12.0);
    assertThat(Values.as(FieldType.DOUBLE, "-")).isNull();
    assertThat(Values.as(FieldType.VARCHAR, "-")).isEqualTo("-");
  }

  @Test
  void numbersCompareByExactValue() {
    assertThat(Values.compareNumbers(9007199254740993L, 9007199254740992.0)).isPositive();
    assertThat(Values.compareNumbers(Long.MAX_VALUE, 0x1p63)).isNegative();
    assertThat(Values.compareNumbers(new BigDecimal("9223372036854775808"), 0x1p63)).isZero();
    assertThat(Values.compareNumbers(2L, 2.0)).isZero();
  }

  @Test
  void mixedTextSortsNumbersFirstAndBreaksTiesByCodePoint() {
    assertThat(List.of("-3", "01", "1", "1.0", "9", "10", "1e2", "-", "Z", "a", "\uFFFD", "😀"))
        .isSortedAccordingTo(Values::compareMixed);
  }

  private static void assertNumber(String text, Number expected) {
    assertThat(Values.number(text)).isEqualTo(expected);
  }
}
