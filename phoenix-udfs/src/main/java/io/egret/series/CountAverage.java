package io.egret.series;

import org.jspecify.annotations.Nullable;

/** The mean of a fixed number of values. */
final class CountAverage extends SeriesFunction {
  private final long count;
  private final SlidingMean window = new SlidingMean();

  CountAverage(long count) {
    this.count = count;
  }

  @Override
  @Nullable Number accept(long time, Number value) {
    if (window.size() == count) {
      window.removeOldest();
    }
    window.add(time, value);
    return window.size() == count ? Double.valueOf(window.mean()) : null;
  }
}
