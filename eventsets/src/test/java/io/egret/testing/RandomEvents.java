package io.egret.testing;

import io.egret.event.Event;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded events with awkward keys, tied times on both sides of 1970, and sparse, mixed fields. */
public final class RandomEvents {
  public static final long HOUR = 3_600_000_000L;

  public static final List<String> KEYS =
      List.of("", "a", "a\0b", "a\1", "ab", "web-1", "web-2", "温度", "\uFFFD", "\uD83D\uDE00");

  private final Random random;
  private final long hours;

  /** Times lie within this many hours of the epoch. */
  public RandomEvents(long seed, long hours) {
    System.out.println("Seed: " + seed);
    this.random = new Random(seed);
    this.hours = hours;
  }

  public Random random() {
    return random;
  }

  public long time() {
    return random.nextLong(-hours * 60, hours * 60) * 60_000_000L + random.nextInt(2);
  }

  public String key() {
    return KEYS.get(random.nextInt(KEYS.size()));
  }

  public List<Event> next(int count) {
    return Stream.generate(this::next).limit(count).toList();
  }

  private Event next() {
    return Event.at(time())
        .origin(random.nextBoolean() ? -7 : 1 + random.nextInt(3), random.nextInt(1_000))
        .host(key())
        .message("message " + random.nextInt(100))
        .source(random.nextBoolean() ? "a.log" : null)
        .field("n", random.nextInt(10) == 0 ? "-" : Integer.toString(random.nextInt(1_000)))
        .field("x", random.nextBoolean() ? random.nextInt(100) + ".50" : null)
        .field("rare" + random.nextInt(20), random.nextInt(5) == 0 ? "007" : null)
        .build();
  }
}
