package io.egret.operator;

import io.egret.function.SeriesFunctions;
import io.egret.row.Rows;
import io.egret.row.Slot;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.series.SeriesFunction;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Computes a series function into a slot.
 *
 * @param series the terms that name a row's series
 */
public record SeriesColumn(
    Slot slot, SeriesFunctions.Bound function, Term time, List<Term> series) {
  /** The rows must be in event order. Each series starts from the point that the search finds. */
  public Rows applyTo(Rows rows, Point.Search earlier) {
    PerSeries<SeriesFunction> states = new PerSeries<>(series);
    return rows.peek(
        row -> {
          Point point = Point.of(row, time, function.argument());
          if (point != null) {
            SeriesFunction state = states.of(row, first -> startFrom(earlier.nearest(first)));
            row.set(slot.index(), function.typed(state.next(point.time(), (Number) point.value())));
          }
        });
  }

  /** The same function, for which rows at other times have no value. */
  public SeriesColumn within(Predicate<@Nullable Object> times) {
    return new SeriesColumn(
        slot,
        function,
        time.map(SqlType.TIMESTAMP, value -> times.test(value) ? value : null),
        series);
  }

  private SeriesFunction startFrom(@Nullable Point previous) {
    SeriesFunction state = function.start().get();
    if (previous != null) {
      state.next(previous.time(), (Number) previous.value());
    }
    return state;
  }
}
