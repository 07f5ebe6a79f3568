package io.egret.benchmarks.suite;

import io.egret.region.read.Deadline;
import java.time.Duration;

/** Times work that can be repeated, in rounds of a fixed length. */
record Stopwatch(Duration round) {
  private static final int MOST_WARM_UP_ROUNDS = 8;
  private static final double STILL_WARMING = 0.95;
  private static final int FEWEST_RUNS = 3;

  /** Warms up round by round while that makes it faster, and then times another round. */
  Timing warm(Timing.Run run) throws Exception {
    Deadline end = Deadline.after(round.multipliedBy(MOST_WARM_UP_ROUNDS));
    double before;
    double now = Double.POSITIVE_INFINITY;
    do {
      before = now;
      now = Timing.of(Timing.repeat(run, round, 1)).median();
    } while (now < before * STILL_WARMING && !end.hasPassed());
    return Timing.of(Timing.repeat(run, round, FEWEST_RUNS));
  }
}
