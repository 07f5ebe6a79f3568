package io.egret.series;

import io.egret.query.Counters;
import io.egret.time.Width;
import org.jspecify.annotations.Nullable;

/**
 * A series function's state for one series. Make one for each series, and give it that series'
 * values in event order. For one thread.
 *
 * <p>The factories throw an {@link IllegalArgumentException}, worded for a user, for a bad
 * argument. None takes memory before values come.
 */
public abstract class SeriesFunction {
  SeriesFunction() {}

  /**
   * The value minus the previous one, as {@link Differences#between} gives it; null for the first.
   * To look back before a range, pass the previous value first and drop the result. The same goes
   * for {@link #increase} and {@link #rate}.
   */
  public static SeriesFunction delta() {
    return new Steps((elapsed, previous, value) -> Differences.between(previous, value));
  }

  /** Like {@link #delta}, but after a drop of more than the tolerance it is the value itself. */
  public static SeriesFunction increase(double tolerance) {
    Counters.checkTolerance(tolerance);
    return new Steps(
        (elapsed, previous, value) -> Differences.increase(previous, value, tolerance));
  }

  /** A {@link Double}: the increase per second since the previous value; null if no time passed. */
  public static SeriesFunction rate(double tolerance) {
    Counters.checkTolerance(tolerance);
    return new Steps(
        (elapsed, previous, value) ->
            Differences.perSecond(Differences.increase(previous, value, tolerance), elapsed));
  }

  /** A {@link Double}: the mean of the last {@code count} values; null until there are so many. */
  public static SeriesFunction movingAverage(long count) {
    return new CountAverage(positive(count));
  }

  /**
   * A {@link Double}: the mean of the values so far whose time is in (t - width, t]. Among values
   * of one time, only the last one's result covers them all.
   *
   * @param width not in months or years, which have no fixed length; a day is 24 hours
   */
  public static SeriesFunction movingAverage(Width width) {
    if (width.unit() == Width.Unit.MONTH || width.unit() == Width.Unit.YEAR) {
      throw new IllegalArgumentException(
          "A moving average needs a fixed length, such as 30d; found " + width);
    }
    return new TimeAverage(width.nominalMicros());
  }

  /**
   * A {@link Double}: the exponential mean with weight 2/(n+1). It starts at the n-th value, with
   * the plain mean of the first n.
   */
  public static SeriesFunction ema(long count) {
    return new Ema(positive(count));
  }

  /** A {@link Double}: the fast {@link #ema} minus the slow one. SQL's defaults are 12 and 26. */
  public static SeriesFunction macd(long fast, long slow) {
    return new Gap(ema(fast), ema(slow));
  }

  /** A {@link Double}: the {@link #ema} of {@link #macd}. SQL's default for the signal is 9. */
  public static SeriesFunction macdSignal(long fast, long slow, long signal) {
    return new Chain(macd(fast, slow), ema(signal));
  }

  /** A {@link Double}: {@link #macd} minus {@link #macdSignal}. */
  public static SeriesFunction macdHistogram(long fast, long slow, long signal) {
    return new Gap(macd(fast, slow), macdSignal(fast, slow, signal));
  }

  /**
   * Takes the next value and returns the function's there. A null gives null and changes nothing. A
   * {@link Double} that overflows comes back as it is, not finite.
   */
  public final @Nullable Number next(long time, @Nullable Number value) {
    return value == null ? null : accept(time, value);
  }

  abstract @Nullable Number accept(long time, Number value);

  private static long positive(long count) {
    if (count < 1) {
      throw new IllegalArgumentException(
          "A number of values must be above zero, such as 20; found " + count);
    }
    return count;
  }
}
