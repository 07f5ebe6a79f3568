package io.egret.series;

/** The mean of the values in a fixed length of time. */
final class TimeAverage extends SeriesFunction {
  private final long micros;
  private final SlidingMean window = new SlidingMean();

  TimeAverage(long micros) {
    this.micros = micros;
  }

  @Override
  Number accept(long time, Number value) {
    window.add(time, value);
    while (window.oldestTime() <= time - micros) {
      window.removeOldest();
    }
    return window.mean();
  }
}
