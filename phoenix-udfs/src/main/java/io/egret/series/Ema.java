package io.egret.series;

import io.egret.block.column.Total;
import org.jspecify.annotations.Nullable;

/** The exponential moving average, seeded with a plain mean. */
final class Ema extends SeriesFunction {
  private final long count;
  private final Total firstValues = new Total();
  private long seen;
  private double mean;

  Ema(long count) {
    this.count = count;
  }

  @Override
  @Nullable Number accept(long time, Number value) {
    if (seen == count) {
      mean += (value.doubleValue() - mean) * (2 / (count + 1.0));
      return mean;
    }
    firstValues.addFraction(value.doubleValue());
    if (++seen < count) {
      return null;
    }
    mean = firstValues.dividedBy(count);
    return mean;
  }
}
