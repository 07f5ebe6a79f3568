package io.egret.timestamp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.management.ThreadMXBean;
import io.egret.time.Micros;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TimeFormatsTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

  @Test
  void readsTheBuiltInFormats() {
    reads("iso", "2024-06-04T08:00:00.123456789Z", "2024-06-04T08:00:00.123456Z");
    reads("iso", "2024-06-04 08:00:00,5", "2024-06-04T08:00:00.500Z");
    reads("iso", "2024-06-04T08:00+05:30", "2024-06-04T02:30:00Z");
    reads("iso", "2024-06-04 08:00:00-07", "2024-06-04T15:00:00Z");
    reads("iso", "2024-06-04 08:00:00 PDT", "2024-06-04T15:00:00Z");
    reads("iso", "2024-06-04 08:00:00 +0800 CST", "2024-06-04T00:00:00Z");
    reads("iso", "2024-06-04 24:00", "2024-06-05T00:00:00Z");
    reads("iso", "1969-12-31", "1969-12-31T00:00:00Z");
    reads("iso_basic", "20240604T080000Z", "2024-06-04T08:00:00Z");
    reads("access", "04/Jun/2024:08:00:00 +0200", "2024-06-04T06:00:00Z");
    reads("ctime", "Tue Jun  4 08:00:00 CEST 2024", "2024-06-04T06:00:00Z");
    reads("syslog", "Jun  4 08:00:00", "2021-06-04T08:00:00Z");
    reads("rfc1123", "Tue, 04 Jun 2024 08:00:00 GMT", "2024-06-04T08:00:00Z");
    reads("rfc1123", "04-Jun-2024 08:00:00.250", "2024-06-04T08:00:00.250Z");
    reads("glog", "I0604 08:00:00.000123", "2021-06-04T08:00:00.000123Z");
    reads("english", "Jun 4, 2024 12:05:00 AM", "2024-06-04T00:05:00Z");
    reads("english", "June 4, 2024, 12:05:00\u202fPM", "2024-06-04T12:05:00Z");
    reads("year_first", "2024/06/04 08:00:00", "2024-06-04T08:00:00Z");
    reads("dotted", "04.06.2024", "2024-06-04T00:00:00Z");
    reads("chinese", "2024年6月4日 8时5分9秒", "2024-06-04T08:05:09Z");
    reads("hadoop", "081109 203615", "2008-11-09T20:36:15Z");
    reads("spark", "17/06/09 20:10:40", "2017-06-09T20:10:40Z");
    reads("month_first", "6/4/24 1:05 pm", "2024-06-04T13:05:00Z");
    reads("epoch", "1717488000.6014807", "2024-06-04T08:00:00.601480Z");
    reads("epoch", "1717488000123.5", "2024-06-04T08:00:00.123500Z");
    reads("epoch", "1717488000000001", "2024-06-04T08:00:00.000001Z");
    reads("epoch", "1717488000000001999", "2024-06-04T08:00:00.000001Z");
    reads("epoch", "1.7174880006014807E9", "2024-06-04T08:00:00.601480Z");
    reads("epoch", "1.717488e+12", "2024-06-04T08:00:00Z");
    reads("excel", "45447.33333333", "2024-06-04T08:00:00Z");
    reads("epoch_s", "-1.5", "1969-12-31T23:59:58.500Z");
    reads("epoch_ns", "12", "1970-01-01T00:00:00Z");
  }

  @Test
  void readsAUsersPattern() {
    reads("dd/MM/yyyy HH:mm", "3/4/2024 8:05", "2024-04-03T08:05:00Z");
    reads("yyyyMMddHHmmssSSS", "20240604080000123", "2024-06-04T08:00:00.123Z");
    reads("yyyy-MM-dd'T'HH:mm[:ss]XXX", "2024-06-04T08:00+01:00", "2024-06-04T07:00:00Z");
    reads("[%d %b %Y] at %I.%M %p", "[04 Jun 2024] at 08.30 PM", "2024-06-04T20:30:00Z");
    for (String wrong :
        List.of("HH:mm", "dd/mm/yyyy", "yyyy-MM-dd hh:mm", "yyyy[-MM", "%Q", "'M")) {
      assertThatIllegalArgumentException().as(wrong).isThrownBy(() -> TimeFormats.parse(wrong));
    }
  }

  @Test
  void stopsWhereTheTimeDoes() {
    assertThat(end("iso", "2024-06-04 08:00:00 -12 degrees")).isEqualTo(19);
    assertThat(end("iso", "2024-06-04 08:00:00 Z axis")).isEqualTo(19);
    assertThat(end("iso", "2024-06-04 08:00:00 ESTABLISHED")).isEqualTo(19);
    assertThat(end("iso", "2023-02-29")).isEqualTo(TimeFormat.NO_MATCH);
    assertThat(end("iso", "2024-06-041")).isEqualTo(TimeFormat.NO_MATCH);
    assertThat(end("epoch", "35")).isEqualTo(TimeFormat.NO_MATCH);
    assertThat(end("epoch_s", "999999999999")).isEqualTo(TimeFormat.NO_MATCH);
  }

  @Test
  void agreesWithJavaTimeInAnyZone() {
    long seed = System.nanoTime();
    Random random = new Random(seed);
    for (String name :
        List.of(
            "UTC", "Europe/Berlin", "America/Sao_Paulo", "Australia/Lord_Howe", "Asia/Kolkata")) {
      ZoneId zone = ZoneId.of(name);
      TimestampResolver resolver =
          new TimestampResolver(zone, 0, () -> Long.toString(random.nextLong()));
      for (int i = 0; i < 5_000; i++) {
        long seconds =
            i % 10 == 0
                ? random.nextLong(-60_000_000_000L, 250_000_000_000L)
                : random.nextLong(2_000_000_000L);
        LocalDateTime local = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
        assertThat(resolve(resolver, "iso", local.toString()))
            .as("seed %d: %s in %s", seed, local, zone)
            .isEqualTo(local.atZone(zone).toInstant());
      }
    }
  }

  @Test
  void followsTheOrderThroughARepeatedHour() {
    repeats("02:50 02:10 03:00", "00:50 01:10 02:00");
    repeats("02:10 02:10 02:30 02:29", "00:10 00:10 00:30 00:29");
    repeats("01:00 02:00 02:00 03:00", "23:00 00:00 01:00 02:00");
    repeats("01:00 01:00 02:00 02:00 02:00 02:00", "23:00 23:00 00:00 00:00 01:00 01:00");
    repeats("01:59 02:00 02:00", "23:59 00:00 00:00");
    repeats("03:00 02:30 02:00 02:30 02:00 01:30", "02:00 01:30 01:00 00:30 00:00 23:30");
  }

  @Test
  void allocatesNothingPerLine() {
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    byte[] text = "2024-06-04 08:00:00,123 INFO".getBytes(UTF_8);
    TimeFormat format = TimeFormats.parse("iso");
    TimestampResolver resolver = new TimestampResolver(BERLIN, 0, () -> "");
    ParsedTimestamp timestamp = new ParsedTimestamp();
    int lines = 100_000;
    long before = 0;
    for (int line = -1; line < lines; line++) {
      before = line == 0 ? thread.getCurrentThreadAllocatedBytes() : before;
      format.read(text, 0, text.length, timestamp);
      resolver.resolve(timestamp);
    }
    assertThat(thread.getCurrentThreadAllocatedBytes() - before).isLessThan(lines / 10);
  }

  private static void repeats(String localTimes, String utcTimes) {
    TimestampResolver resolver = new TimestampResolver(BERLIN, 0, () -> "");
    assertThat(
            Arrays.stream(localTimes.split(" "))
                .map(
                    time ->
                        resolve(resolver, "iso", "2024-10-27 " + time)
                            .toString()
                            .substring(11, 16)))
        .containsExactly(utcTimes.split(" "));
  }

  private static void reads(String format, String text, String expected) {
    assertThat(resolve(new TimestampResolver(ZoneOffset.UTC, 2021, () -> ""), format, text))
        .hasToString(expected);
  }

  private static Instant resolve(TimestampResolver resolver, String format, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    ParsedTimestamp timestamp = new ParsedTimestamp();
    assertThat(TimeFormats.parse(format).read(bytes, 0, bytes.length, timestamp))
        .as(text)
        .isEqualTo(bytes.length);
    if (TimeFormats.DETECTED.contains(TimeFormats.parse(format))) {
      assertThat(TimeStarts.mayStartAt(bytes, 0, bytes.length)).as(text).isTrue();
    }
    return Micros.toInstant(resolver.resolve(timestamp));
  }

  private static int end(String format, String text) {
    return TimeFormats.parse(format)
        .read(text.getBytes(UTF_8), 0, text.length(), new ParsedTimestamp());
  }
}
