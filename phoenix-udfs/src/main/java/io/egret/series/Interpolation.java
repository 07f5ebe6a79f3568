package io.egret.series;

/** Linear interpolation. */
public final class Interpolation {
  private Interpolation() {}

  /**
   * The value at a time on the line from one point to another. For buckets, the times are labels.
   *
   * @throws IllegalArgumentException if the time is outside the two: nothing is extrapolated
   */
  public static double at(long time, long fromTime, Number from, long toTime, Number to) {
    if (time < fromTime || time > toTime) {
      throw new IllegalArgumentException(time + " is not from " + fromTime + " to " + toTime);
    }
    if (time == toTime) {
      return to.doubleValue();
    }
    double elapsed = (double) (time - fromTime);
    double length = (double) (toTime - fromTime);
    // Multiplying first keeps round values round, but can overflow where weighting cannot.
    double rise = Differences.between(from, to).doubleValue() * elapsed / length;
    return Double.isFinite(rise)
        ? from.doubleValue() + rise
        : from.doubleValue() * (1 - elapsed / length) + to.doubleValue() * (elapsed / length);
  }
}
