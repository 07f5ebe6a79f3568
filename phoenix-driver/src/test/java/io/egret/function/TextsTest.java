package io.egret.function;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextsTest {
  private static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");

  @Test
  void readsIsoTimesWithOrWithoutAnOffset() {
    reads("2024-06-04", "2024-06-03T15:00:00Z");
    reads("2024-06-04 08:00", "2024-06-03T23:00:00Z");
    reads("2024-06-04t08:00:01.1234567z", "2024-06-04T08:00:01.123456Z");
    reads("2024-06-04 08:00:00 +0200", "2024-06-04T06:00:00Z");
    reads("2024-06-04 08:00-02", "2024-06-04T10:00:00Z");
    reads("2024-06-04T08:00+05:30", "2024-06-04T02:30:00Z");

    assertThat(List.of("2024-02-30", "04.06.2024", "2024-06-04 25:00", "2024-06", "2024"))
        .allMatch(text -> Texts.toTime(text, TOKYO).isEmpty());
  }

  @Test
  void writesNumbersOfOrdinarySizeWithoutAnExponent() {
    assertThat(
            Stream.of(1e7, 0.00001, -2.5, 0.0, 1e300, new BigDecimal("1E+3"))
                .map(number -> Texts.of(number, TOKYO)))
        .containsExactly("10000000.0", "0.00001", "-2.5", "0.0", "1.0E300", "1000");
  }

  private static void reads(String text, String instant) {
    assertThat(Texts.toTime(text, TOKYO)).contains(Instant.parse(instant));
  }
}
