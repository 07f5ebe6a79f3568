package io.egret.cli;

import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The demo's files. They are made up, and the same every time. */
final class DemoData {
  record Sample(String set, String file, @Nullable String key, String text) {}

  private static final ZonedDateTime START =
      ZonedDateTime.of(2024, 6, 3, 0, 0, 0, 0, ZoneOffset.UTC);
  private static final ZonedDateTime END = START.plusDays(3);
  private static final DateTimeFormatter ACCESS_LOG_TIME =
      DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH);
  private static final List<String> PATHS = List.of("/", "/search", "/cart", "/checkout", "/help");

  private DemoData() {}

  static List<Sample> samples() {
    return List.of(
        new Sample("demo_web", "access.log", null, accessLog()),
        new Sample("demo_rooms", "rooms.jsonl", "room", rooms()));
  }

  /** Busy by day, with a checkout that fails for an hour on the second. */
  private static String accessLog() {
    Random random = new Random(1);
    StringBuilder log = new StringBuilder();
    ZonedDateTime time = START;
    while (time.isBefore(END)) {
      String path = PATHS.get(random.nextInt(PATHS.size()));
      boolean broken =
          path.equals("/checkout") && time.getDayOfMonth() == 4 && time.getHour() == 14;
      log.append(
          "192.0.2.%s - - [%s] \"GET %s HTTP/1.1\" %s %s \"-\" \"demo/1.0\"\n"
              .formatted(
                  1 + random.nextInt(200),
                  ACCESS_LOG_TIME.format(time),
                  path,
                  broken ? 503 : 200,
                  200 + random.nextInt(9_000)));
      time =
          time.plus(
              Duration.ofMillis((long) (random.nextDouble() * (24_000 - 20_000 * daylight(time)))));
    }
    return log.toString();
  }

  /** Two thermometers; the attic's gains a humidity sensor on the last day. */
  private static String rooms() {
    Random random = new Random(2);
    StringBuilder lines = new StringBuilder();
    for (ZonedDateTime time = START; time.isBefore(END); time = time.plusMinutes(10)) {
      for (String room : List.of("attic", "cellar")) {
        boolean attic = room.equals("attic");
        double celsius =
            (attic ? 17 + 12 * daylight(time) : 13 + daylight(time)) + random.nextDouble();
        String humidity =
            attic && time.getDayOfMonth() == 5 ? ",\"humidity\":" + (40 + random.nextInt(10)) : "";
        lines.append(
            String.format(
                Locale.ROOT,
                "{\"time\":\"%s\",\"room\":\"%s\",\"celsius\":%.1f%s}\n",
                time.toInstant(),
                room,
                celsius,
                humidity));
      }
    }
    return lines.toString();
  }

  /** From 0 at 02:00 to 1 at 14:00. */
  private static double daylight(ZonedDateTime time) {
    double hours = time.getHour() + time.getMinute() / 60.0;
    return (1 - StrictMath.cos((hours - 2) / 24 * 2 * Math.PI)) / 2;
  }
}
