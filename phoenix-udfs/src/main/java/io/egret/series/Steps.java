package io.egret.series;

import org.jspecify.annotations.Nullable;

/** A function of each value and the one before it. */
final class Steps extends SeriesFunction {
  interface Rule {
    @Nullable Number apply(long elapsed, Number previous, Number value);
  }

  private final Rule rule;
  private long previousTime;
  private @Nullable Number previous;

  Steps(Rule rule) {
    this.rule = rule;
  }

  @Override
  @Nullable Number accept(long time, Number value) {
    Number step = previous == null ? null : rule.apply(time - previousTime, previous, value);
    previousTime = time;
    previous = value;
    return step;
  }
}
