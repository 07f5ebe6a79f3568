package io.egret.series;

import org.jspecify.annotations.Nullable;

/** One function over the results of another. */
final class Chain extends SeriesFunction {
  private final SeriesFunction inner;
  private final SeriesFunction outer;

  Chain(SeriesFunction inner, SeriesFunction outer) {
    this.inner = inner;
    this.outer = outer;
  }

  @Override
  @Nullable Number accept(long time, Number value) {
    return outer.next(time, inner.accept(time, value));
  }
}
