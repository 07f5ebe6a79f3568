package io.egret.engine.function;

import static io.egret.engine.function.Calls.BERLIN;
import static io.egret.engine.function.Calls.UTC;
import static io.egret.engine.function.Calls.time;
import static io.egret.engine.function.kernel.Kernels.asLongs;
import static io.egret.engine.vector.Type.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;

import io.egret.engine.ErrorCode;
import io.egret.engine.vector.LongVector;
import io.egret.engine.vector.RunVector;
import io.egret.engine.vector.Vector;
import io.egret.engine.vector.Vectors;
import io.egret.time.Micros;
import io.egret.time.TimeBuckets;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeFunctionsTest {
  private final Random random = Calls.seededRandom();

  @ParameterizedTest
  @ValueSource(
      strings = {"UTC", "Europe/Berlin", "America/Havana", "Australia/Lord_Howe", "Pacific/Apia"})
  void bucketsAreThoseOfTheirDefinitionInAnyOrder(String name) {
    Calls calls = new Calls(ZoneId.of(name));
    for (String width : List.of("7s", "5m", "6h", "1d", "3d", "1w", "1mo", "2y")) {
      for (boolean closedRight : List.of(false, true)) {
        long[] times = timesAroundChanges(calls.zone());
        TimeBuckets buckets = TimeFunctions.bucketsOf(width, calls.zone(), closedRight);
        Vector labels =
            calls.columns(
                closedRight ? "$time_bucket_right" : "time_bucket",
                times.length,
                width,
                new LongVector(TIMESTAMP, times, null));
        assertThat(asLongs(labels.flat()))
            .as(width)
            .isEqualTo(Arrays.stream(times).map(buckets::labelOf).toArray());
      }
    }
  }

  @Test
  void sortedTimesGiveARunForEachBucketWhateverItsLength() {
    long[] times =
        LongStream.rangeClosed(1, 100)
            .flatMap(hour -> LongStream.range(0, hour).map(i -> hour * ZoneClock.HOUR + i / 2))
            .toArray();
    Vector labels =
        UTC.columns("time_bucket", times.length, "1h", new LongVector(TIMESTAMP, times, null));
    assertThat(((RunVector) labels).ends())
        .isEqualTo(IntStream.rangeClosed(1, 100).map(hour -> hour * (hour + 1) / 2).toArray());
  }

  @Test
  void timesThatRiseForEachKeyGiveRuns() {
    long[] times = LongStream.range(0, 1_000).map(i -> i % 250 * ZoneClock.MINUTE).toArray();
    Vector labels =
        UTC.columns("time_bucket", times.length, "1h", new LongVector(TIMESTAMP, times, null));
    assertThat(((RunVector) labels).ends()).hasSize(20);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Europe/Berlin", "America/Havana", "Australia/Lord_Howe", "Asia/Kathmandu"})
  void roundingFindsTheBoundariesOfTheWallClock(String name) {
    Calls calls = new Calls(ZoneId.of(name));
    for (int minutes : List.of(1, 50, 60, 120, 360)) {
      long[] times = Arrays.copyOf(timesAroundChanges(calls.zone()), 60);
      LongVector column = new LongVector(TIMESTAMP, times, null);
      long[] floors =
          asLongs(calls.columns("floor", times.length, column, "MINUTE", minutes).flat());
      long[] ceilings =
          asLongs(calls.columns("ceil", times.length, column, "MINUTE", minutes).flat());
      for (int row = 0; row < times.length; row++) {
        long minute = Math.floorDiv(times[row], ZoneClock.MINUTE);
        long next = -Math.floorDiv(-times[row], ZoneClock.MINUTE);
        assertThat(floors[row]).isEqualTo(boundary(minute, -1, minutes, calls.zone()));
        assertThat(ceilings[row]).isEqualTo(boundary(next, 1, minutes, calls.zone()));
      }
    }
  }

  @Test
  void clockChanges() {
    Instant repeated = time("2024-10-27T02:30:10+01:00");
    Instant longDay = time("2024-10-27T00:00+02:00");
    Instant nextDay = time("2024-10-28T00:00+01:00");
    assertThat(BERLIN.call("trunc", repeated, "MINUTE")).isEqualTo(time("2024-10-27T02:30+01:00"));
    assertThat(BERLIN.call("round", repeated, "HOUR")).isEqualTo(time("2024-10-27T03:00+01:00"));
    assertThat(BERLIN.call("trunc", repeated, "HOUR", 6)).isEqualTo(longDay);
    assertThat(BERLIN.call("ceil", repeated, "DAY")).isEqualTo(nextDay);
    assertThat(BERLIN.call("$add_interval", longDay, 0.0, 1.0, 0.0)).isEqualTo(nextDay);
    assertThat(BERLIN.call("$add_interval", nextDay, 0.0, -1.5, 0.0))
        .isEqualTo(time("2024-10-26T12:00+02:00"));
    assertThat(BERLIN.call("$add_interval", longDay, 0.0, 0.0, 24 * 3600e6))
        .isEqualTo(time("2024-10-27T23:00+01:00"));
    assertThat(BERLIN.call("$days_between", nextDay, longDay)).isEqualTo(1.0);
    assertThat(BERLIN.call("$days_between", longDay.plusSeconds(6 * 3600), longDay))
        .isEqualTo(0.25);
    assertThat(UTC.call("$bucket_seconds", "1d", longDay, "Europe/Berlin")).isEqualTo(25 * 3600.0);
  }

  @Test
  void partsOfSortedTimesAreThoseOfEachTime() {
    List<Instant> times =
        IntStream.range(0, 2_000)
            .mapToObj(i -> time("2024-10-26T00:00Z").plusSeconds(100L * i))
            .toList();
    BERLIN.agrees("hour", times, time -> (long) time.atZone(BERLIN.zone()).getHour());
    BERLIN.agrees(
        "dayofweek", times, time -> (long) time.atZone(BERLIN.zone()).getDayOfWeek().getValue());
    DateTimeFormatter formatter = DateTimeFormatter.ofPattern("dd HH Z").withZone(BERLIN.zone());
    assertThat(Vectors.toList(BERLIN.columns("to_char", times.size(), times, "dd HH Z")))
        .isEqualTo(times.stream().map(formatter::format).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      2024-06-04                        | 2024-06-04T00:00+02:00
      ' 2024-01-04 08:00 '              | 2024-01-04T08:00+01:00
      2024-06-04t08:00:01.123456789z    | 2024-06-04T08:00:01.123456Z
      2024-06-04 08:00:00.5 -0330       | 2024-06-04T08:00:00.5-03:30
      2024-06-04T08:00+05               | 2024-06-04T08:00+05:00
      2024-10-27 02:30                  | 2024-10-27T02:30+02:00
      2024-03-31 02:30                  | 2024-03-31T03:30+02:00
      2023-02-29                        |
      2024-06-04 24:00                  | 2024-06-05T00:00+02:00
      2024-06-04 24:01                  |
      2024-06-04 08                     |
      2024-06-04 08:00 soon             |
      ''                                |
      """)
  void isoTimes(String text, String expected) {
    assertThat(BERLIN.call("$to_timestamp", text))
        .isEqualTo(expected == null ? null : time(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      YYYY-MM-DD                  | 2014-12-29
      yyyy-mm-dd hh24:mi:ss.ms    | 2014-12-29 15:04:05.060
      FMDay, FMMonth FMDD "at" HH | Monday, December 29 at 03
      DAY.mon.IYYY-IW Q D OF      | MONDAY   .dec.2015-01 4 2 +01
      YYYY-MM-DD HH:mm            | 2014-12-29 15:04
      MMddyyyy h a                | 12292014 3 PM
      yyyy-MM-dd'T'HH:mm:ssXXX    | 2014-12-29T15:04:05+01:00
      YYYY-ww u z                 | 2015-01 1 CET
      h 'o''clock' ''yy           | 3 o'clock '14
      """)
  void toCharTakesBothKindsOfPattern(String pattern, String expected) {
    assertThat(BERLIN.call("to_char", time("2014-12-29T15:04:05.06+01:00"), pattern))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      01.04.24                   | dd.MM.yy               | 2024-04-01T00:00+02:00
      1.4.2024 and more          | dd.MM.yyyy             | 2024-04-01T00:00+02:00
      20240401123005123          | yyyyMMddHHmmssSSS      | 2024-04-01T12:30:05.123+02:00
      10/Oct/2000:13:55:36 -0700 | dd/MMM/yyyy:HH:mm:ss Z | 2000-10-10T13:55:36-07:00
      5 march 2024 12:30 am      | DD Mon YYYY HH:MI AM   | 2024-03-05T00:30+01:00
      2024-03-05 1:30 PM UTC     | yyyy-MM-dd h:mm a z    | 2024-03-05T13:30Z
      """)
  void toTimestampByAPattern(String text, String pattern, String expected) {
    assertThat(BERLIN.call("to_timestamp", text, pattern)).isEqualTo(time(expected));
  }

  @Test
  void defaults() {
    Instant time = time("2024-06-04T08:00:30Z");
    assertThat(UTC.call("to_timestamp", 1717488030)).isEqualTo(time);
    assertThat(UTC.call("to_timestamp", 1717488030000000L)).isEqualTo(time);
    assertThat(BERLIN.call("to_date", "2024 156 08:00:30", "yyyy DDD HH:mm:ss", "GMT"))
        .isEqualTo(time);
    assertThat(BERLIN.call("to_char", time)).isEqualTo("2024-06-04 10:00:30.000");
    assertThat(BERLIN.call("$to_varchar", time)).isEqualTo("2024-06-04T10:00:30+02:00");
  }

  @Test
  void errors() {
    Instant time = Instant.EPOCH;
    UTC.fails(ErrorCode.BAD_VALUE, "is no width", "time_bucket", "soon", time);
    UTC.fails(ErrorCode.BAD_VALUE, "must be a constant", "time_bucket", List.of("1h"), time);
    UTC.fails(
        ErrorCode.BAD_VALUE, "nearest name is Europe/Paris", "time_bucket", "1h", time, "paris");
    UTC.fails(ErrorCode.BAD_VALUE, "is no unit", "trunc", time, "EON");
    UTC.fails(ErrorCode.BAD_VALUE, "above zero", "trunc", time, "HOUR", 0);
    UTC.fails(ErrorCode.BAD_VALUE, "'T' means nothing", "to_char", time, "yyyy-MM-ddTHH");
    UTC.fails(ErrorCode.BAD_TIME, "'soon' is no time", "$to_timestamp_strict", "soon");
    UTC.fails(ErrorCode.BAD_TIME, "is no time of the pattern", "to_date", "30.02.24", "dd.MM.yy");
    UTC.fails(ErrorCode.OUT_OF_RANGE, "milliseconds", "to_timestamp", 1717488030000L);
    UTC.fails(ErrorCode.OUT_OF_RANGE, "out of range", "$add_interval", time, 0.0, 1e300, 0.0);
  }

  /**
   * Walks minute by minute until the clock shows a multiple of the step, or has just skipped one.
   */
  private static long boundary(long from, int direction, int step, ZoneId zone) {
    LongUnaryOperator local =
        minute ->
            minute
                + zone.getRules().getOffset(Instant.ofEpochSecond(60 * minute)).getTotalSeconds()
                    / 60;
    long minute = from;
    while (local.applyAsLong(minute) % step != 0
        && local.applyAsLong(minute) / step <= local.applyAsLong(minute - 1) / step) {
      minute += direction;
    }
    return minute * ZoneClock.MINUTE;
  }

  /** Many are on a boundary, and half of the time they are sorted. */
  private long[] timesAroundChanges(ZoneId zone) {
    long[] times = new long[300];
    for (int i = 0; i < times.length; i++) {
      Instant start = time("2010-01-01T00:00Z").plus(random.nextInt(1_000), ChronoUnit.DAYS);
      ZoneOffsetTransition change = zone.getRules().nextTransition(start);
      long spread =
          List.of(3 * ZoneClock.HOUR, 2 * Micros.PER_DAY, 90 * Micros.PER_DAY)
              .get(random.nextInt(3));
      long time =
          Micros.of(change == null ? start : change.getInstant())
              + random.nextLong(-spread, spread);
      times[i] = random.nextBoolean() ? time : time - time % ZoneClock.HOUR;
    }
    if (random.nextBoolean()) {
      Arrays.sort(times);
    }
    return times;
  }
}
