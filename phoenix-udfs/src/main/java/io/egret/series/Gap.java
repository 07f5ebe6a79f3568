package io.egret.series;

import org.jspecify.annotations.Nullable;

/** One function of a series minus another, where both have a value. */
final class Gap extends SeriesFunction {
  private final SeriesFunction upper;
  private final SeriesFunction lower;

  Gap(SeriesFunction upper, SeriesFunction lower) {
    this.upper = upper;
    this.lower = lower;
  }

  @Override
  @Nullable Number accept(long time, Number value) {
    Number above = upper.accept(time, value);
    Number below = lower.accept(time, value);
    return above == null || below == null ? null : Differences.between(below, above);
  }
}
