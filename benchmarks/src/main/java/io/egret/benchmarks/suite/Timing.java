package io.egret.benchmarks.suite;

import io.egret.benchmarks.Bench;
import io.egret.region.read.Deadline;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The median of some runs and their extremes, in milliseconds. */
record Timing(double median, double least, double most) {
  private static final Duration ROUND = Duration.ofSeconds(2);
  private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(16);
  private static final double STILL_WARMING = 0.95;
  private static final int FEWEST_RUNS = 3;

  /** Work to time. */
  interface Run {
    void run() throws Exception;
  }

  /** Warms up round by round while that makes it faster, and then times another round. */
  static Timing warm(Run run) throws Exception {
    Deadline end = Deadline.after(LONGEST_WARM_UP);
    double before;
    double now = Double.POSITIVE_INFINITY;
    do {
      before = now;
      now = of(repeat(run, ROUND, 1)).median();
    } while (now < before * STILL_WARMING && !end.hasPassed());
    return of(repeat(run, ROUND, FEWEST_RUNS));
  }

  /** For work that cannot be repeated, or takes minutes. */
  static Timing once(Run run) throws Exception {
    return of(repeat(run, Duration.ZERO, 1));
  }

  static Timing of(List<Double> millis) {
    List<Double> sorted = millis.stream().sorted().toList();
    return new Timing(sorted.get(sorted.size() / 2), sorted.get(0), sorted.get(sorted.size() - 1));
  }

  static String rounded(double number) {
    return new BigDecimal(number).round(new MathContext(number < 100 ? 2 : 3)).toPlainString();
  }

  @Override
  public String toString() {
    return rounded(median)
        + (least == most ? "" : " (" + rounded(least) + "–" + rounded(most) + ")");
  }

  private static List<Double> repeat(Run run, Duration duration, int fewest) throws Exception {
    List<Double> millis = new ArrayList<>();
    for (Deadline end = Deadline.after(duration); millis.size() < fewest || !end.hasPassed(); ) {
      long start = System.nanoTime();
      run.run();
      millis.add(Bench.secondsSince(start) * 1_000);
    }
    return millis;
  }
}
