package io.egret.series;

import static io.egret.series.SeriesFunction.delta;
import static io.egret.series.SeriesFunction.ema;
import static io.egret.series.SeriesFunction.increase;
import static io.egret.series.SeriesFunction.macd;
import static io.egret.series.SeriesFunction.macdHistogram;
import static io.egret.series.SeriesFunction.macdSignal;
import static io.egret.series.SeriesFunction.movingAverage;
import static io.egret.series.SeriesFunction.rate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.time.Micros;
import io.egret.time.Width;
import io.egret.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SeriesFunctionTest {
  @Test
  void deltaSkipsNullsAndKeepsIntegersExact() {
    assertSeries(delta(), "5 - 7 4 4.5", "- - 2 -3 0.5");
    assertSeries(delta(), "9007199254740992 9007199254740993", "- 1");
    assertSeries(
        delta(),
        "-9223372036854775808 9223372036854775807 -2",
        "- 18446744073709551615 -9223372036854775809");
  }

  @Test
  void aDropPastTheToleranceIsARestart() {
    assertSeries(increase(0), "10 13 13 2 5", "- 3 0 2 3");
    assertSeries(increase(0.5), "10 9.5 8.75", "- -0.5 8.75");
    assertSeries(increase(0.1), "1.1 1.0", "- " + (1.0 - 1.1));
  }

  @Test
  void rateIsPerSecondSinceThePreviousValue() {
    assertSeries(rate(0), "10 - 13 2", "- - 1.5 2.0");
    SeriesFunction tied = rate(0);
    tied.next(5, 1L);
    assertThat(tied.next(5, 2L)).isNull();
  }

  @Test
  void movingAveragesCoverTheirWindow() {
    assertSeries(movingAverage(3), "1 2 - 3 5.5", "- - - 2.0 3.5");
    assertSeries(movingAverage(Width.parse("2s")), "1 2 4 - 9", "1.0 1.5 3.0 - 9.0");
    assertSeries(
        movingAverage(2),
        "9223372036854775807 -9223372036854775808 2 4",
        "- -0.5 -4.6116860184273879E18 3.0");
  }

  @Test
  void whatHasLeftAWindowLeavesNoTrace() {
    SeriesFunction average = movingAverage(4);
    Random random = new Random(1);
    for (int time = 0; time < 100_001; time++) {
      average.next(time, Math.scalb(random.nextGaussian(), random.nextInt(900)));
    }
    Stream.of(0.25, 0.5, 0.75).forEach(value -> average.next(200_000, value));
    assertThat(average.next(200_000, 1.0)).isEqualTo(0.625);
  }

  @Test
  void emaStartsWithTheMean() {
    assertSeries(ema(3), "1 2 - 6 7 1", "- - - 3.0 5.0 3.0");
    assertSeries(ema(1), "4 9", "4.0 9.0");
  }

  @Test
  void macdWaitsForItsSlowestPart() {
    assertSeries(macd(1, 3), "1 2 6 7 1 11", "- - 3.0 2.0 -2.0 4.0");
    assertSeries(macdSignal(1, 3, 3), "1 2 6 7 1 11", "- - - - 1.0 2.5");
    assertSeries(macdHistogram(1, 3, 3), "1 2 6 7 1 11", "- - - - -3.0 1.5");
  }

  @Test
  void badArgumentsShowAGoodOne() {
    assertThatThrownBy(() -> ema(0)).hasMessageContaining("such as 20");
    assertThatThrownBy(() -> movingAverage(-1)).hasMessageContaining("such as 20");
    assertThatThrownBy(() -> movingAverage(Width.parse("1mo"))).hasMessageContaining("such as 30d");
    assertThatThrownBy(() -> increase(-1)).hasMessageContaining("such as 0.5");
  }

  /** One value a second; a dash is a NULL. */
  private static void assertSeries(SeriesFunction function, String values, String expected) {
    List<Number> results = new ArrayList<>();
    for (Number value : numbers(values)) {
      results.add(function.next(results.size() * Micros.PER_SECOND, value));
    }
    assertThat(results).isEqualTo(numbers(expected));
  }

  private static List<Number> numbers(String texts) {
    return Arrays.stream(texts.split(" ")).map(Values::number).toList();
  }
}
