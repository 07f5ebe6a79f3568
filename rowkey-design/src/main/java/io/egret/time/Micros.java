package io.egret.time;

import java.time.Instant;

/** Converts between instants and microseconds since the epoch. */
public final class Micros {
  public static final long PER_SECOND = 1_000_000;

  private Micros() {}

  /** Cuts the digits past the microsecond. */
  public static long of(Instant instant) {
    return Math.addExact(
        Math.multiplyExact(instant.getEpochSecond(), PER_SECOND), instant.getNano() / 1_000);
  }

  public static Instant toInstant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, PER_SECOND), Math.floorMod(micros, PER_SECOND) * 1_000);
  }

  public static long now() {
    return of(Instant.now());
  }
}
