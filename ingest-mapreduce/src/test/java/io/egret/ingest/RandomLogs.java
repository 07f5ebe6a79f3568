package io.egret.ingest;

import java.time.Instant;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Files with all that makes splitting hard. Their first record is plain. */
final class RandomLogs {
  private final Random random;
  private final String newline;

  private RandomLogs(Random random) {
    this.random = random;
    this.newline = random.nextInt(4) == 0 ? "\r\n" : "\n";
  }

  static String any(Random random, int records) {
    RandomLogs logs = new RandomLogs(random);
    return switch (random.nextInt(5)) {
      case 0 -> "time,note,k" + logs.newline + logs.lines(records, logs::row);
      case 1 -> "[" + logs.lines(records, index -> logs.object(index) + ",") + "]";
      default -> splittable(random, records);
    };
  }

  static String splittable(Random random, int records) {
    RandomLogs logs = new RandomLogs(random);
    return switch (random.nextInt(5)) {
      case 0 -> logs.lines(records, index -> "plain " + logs.word());
      case 1, 2 -> logs.lines(records, logs::jsonLine);
      default -> logs.lines(records, logs::text);
    };
  }

  private String lines(int count, IntFunction<String> record) {
    return IntStream.range(0, count).mapToObj(record).collect(Collectors.joining(newline))
        + pick("", newline);
  }

  private String text(int index) {
    StringBuilder event = new StringBuilder(time(index) + " INFO " + word());
    while (random.nextInt(3) == 0) {
      event
          .append(newline)
          .append(
              pick(
                  "", "\tat é.Run(Run.java:3)", "q.DbError: since 2023-01-01 10:00:00", "\0\0\t}"));
    }
    return event.toString();
  }

  private String jsonLine(int index) {
    return index > 1 && random.nextInt(4) == 0
        ? pick("", "{\"cut", "{\"timeless\":1}")
        : object(index);
  }

  private String object(int index) {
    return "{\"time\":\"" + time(index) + "\",\"k\":\"" + word() + "\"}";
  }

  private String row(int index) {
    return time(index) + "," + pick("x", "\"a,\"\"b\"", "\"one" + newline + "two\"") + "," + word();
  }

  private String time(int index) {
    return Instant.ofEpochMilli(1_717_488_000_000L + index * 700L + random.nextInt(900)).toString();
  }

  private String word() {
    return pick("m1", "m12", "温度", "a longer one");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
