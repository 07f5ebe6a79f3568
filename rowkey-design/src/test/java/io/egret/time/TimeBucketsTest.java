package io.egret.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.event.EventLimits;
import io.egret.event.TimeRange;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeBucketsTest {
  @ParameterizedTest
  @CsvSource({
    "5m,  UTC,           2024-06-04T08:04:59.999999Z, 2024-06-04T08:00:00Z, 2024-06-04T08:05:00Z",
    "1h,  UTC,           1969-12-31T23:59:59Z,        1969-12-31T23:00:00Z, 1970-01-01T00:00:00Z",
    "1h,  Asia/Kolkata,  2024-06-04T08:00:00Z,        2024-06-04T07:30:00Z, 2024-06-04T08:30:00Z",
    "1h,  Europe/Berlin, 2024-10-27T01:30:00Z,        2024-10-27T01:00:00Z, 2024-10-27T02:00:00Z",
    "1d,  Europe/Berlin, 2024-03-31T12:00:00Z,        2024-03-30T23:00:00Z, 2024-03-31T22:00:00Z",
    "1d,  Europe/Berlin, 2024-10-27T12:00:00Z,        2024-10-26T22:00:00Z, 2024-10-27T23:00:00Z",
    "1w,  UTC,           2024-06-09T23:00:00Z,        2024-06-03T00:00:00Z, 2024-06-10T00:00:00Z",
    "2d,  UTC,           2000-01-02T00:00:00Z,        2000-01-01T00:00:00Z, 2000-01-03T00:00:00Z",
    "3mo, UTC,           1999-12-31T00:00:00Z,        1999-10-01T00:00:00Z, 2000-01-01T00:00:00Z",
    "1y,  Asia/Tokyo,    2023-12-31T15:00:00Z,        2023-12-31T15:00:00Z, 2024-12-31T15:00:00Z"
  })
  void findsTheBucket(String width, ZoneId zone, Instant time, Instant start, Instant end) {
    assertThat(new TimeBuckets(Width.parse(width), zone, false).timesWith(Micros.of(time)))
        .isEqualTo(new TimeRange(Micros.of(start), Micros.of(end)));
  }

  @Test
  void closedRightGivesMidnightToTheMonthBefore() {
    TimeBuckets months = new TimeBuckets(Width.parse("1mo"), ZoneId.of("UTC"), true);
    long june = Micros.of(Instant.parse("2024-06-01T00:00:00Z"));

    assertThat(months.labelOf(june)).isEqualTo(Micros.of(Instant.parse("2024-05-01T00:00:00Z")));
    assertThat(months.labelOf(june + 1)).isEqualTo(june);
  }

  // Between them: a skipped midnight, a clock set back across midnight, and a skipped day.
  @ParameterizedTest
  @ValueSource(
      strings = {"America/Sao_Paulo", "America/St_Johns", "America/Havana", "Pacific/Apia"})
  void bucketsTileTimeAroundEveryClockChange(ZoneId zone) {
    for (ZoneOffsetTransition change : zone.getRules().getTransitions()) {
      for (String width : List.of("1d", "1mo", "90m")) {
        TimeBuckets buckets = new TimeBuckets(Width.parse(width), zone, false);
        for (long seconds : new long[] {-1, 0, 1_800}) {
          long time = Micros.of(change.getInstant().plusSeconds(seconds));
          TimeRange bucket = buckets.timesWith(time);

          assertThat(bucket.contains(time)).as("%s at %s", width, change).isTrue();
          assertThat(buckets.timesWith(bucket.start())).isEqualTo(bucket);
          assertThat(buckets.timesWith(bucket.end()).start()).isEqualTo(bucket.end());
        }
      }
    }
  }

  @Test
  void theWidestBucketsHoldTheFirstAndLastTime() {
    for (String width : List.of("10000y", "87000000h")) {
      TimeBuckets buckets = new TimeBuckets(Width.parse(width), ZoneId.of("UTC"), true);

      assertThat(List.of(EventLimits.MIN_TIME, EventLimits.MAX_TIME))
          .allMatch(time -> buckets.timesWith(time).contains(time));
    }
  }

  @ParameterizedTest
  @CsvSource({"0m, above zero", "10001y, at most", "5x, no unit", "-5m, no width", "m, no width"})
  void refusesABadWidth(String text, String message) {
    assertThatThrownBy(() -> Width.parse(text)).hasMessageContaining(message);
  }
}
