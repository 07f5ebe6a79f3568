package io.egret.plan;

import static java.util.Objects.requireNonNull;

import io.egret.event.TimeRange;
import io.egret.operator.Point;
import io.egret.operator.SeriesColumn;
import io.egret.phoenix.Operators;
import io.egret.query.Condition;
import io.egret.row.Row;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A series function over events, and how it comes by the values before a stretch. */
final class EventSeries {
  private static final String ALONG = "the events";

  private final Timeline input;
  private final SeriesCall call;
  private final List<Expr> series;
  private final SeriesColumn column;
  private final Optional<Seeker> seeker;
  private final Condition present;
  private final List<Function<Row, Condition>> hints = new ArrayList<>();

  EventSeries(
      Timeline input, SeriesCall call, List<Expr> series, SeriesColumn column, Binder binder) {
    this.input = input;
    this.call = call;
    this.series = series;
    this.column = column;
    this.seeker =
        input
            .seeker()
            .filter(
                events ->
                    Stream.concat(Stream.of(call.argument()), series.stream())
                        .allMatch(expr -> events.covers(expr, binder)));
    this.present =
        seeker.map(events -> events.present(call.argument(), binder)).orElse(Condition.TRUE);
    seeker.ifPresent(
        events ->
            series.forEach(name -> hints.add(events.equalTo(name, binder, binder.bind(name)))));
  }

  /** The rows of these times, in a block whose WHERE has that range. */
  Plan read(TimeRange times, TimeRange range) {
    Stretch stretch = new Stretch(times);
    if (!call.looksBack()) {
      SeriesColumn inRange = column.within(new Stretch(range)::contains);
      return input
          .read(stretch, true)
          .then(
              call.describe(ALONG, series, false),
              rows -> inRange.applyTo(rows, Point.Search.NONE));
    }
    boolean hasPast = times.start() > TimeRange.ALL.start();
    if (hasPast && seeker.isPresent()) {
      return input
          .read(stretch, true)
          .then(
              call.describe(ALONG, series, true),
              rows -> column.applyTo(rows, searchBefore(times.start(), seeker.get())));
    }
    Plan fromStart =
        input
            .read(new Stretch(Stretch.before(times.end())), true)
            .then(
                call.describe(ALONG, series, false),
                rows -> column.applyTo(rows, Point.Search.NONE));
    return hasPast ? Timeline.cut(fromStart, stretch, input.time()) : fromStart;
  }

  private Point.Search searchBefore(long time, Seeker events) {
    Term argument = column.function().argument();
    Term name = Operators.identity(column.series());
    LookBack lookBack =
        new LookBack(
            events,
            new Stretch(Stretch.before(time), List.of(present)),
            argument.combine(name, SqlType.VARBINARY, (value, bytes) -> bytes));
    return member ->
        lookBack
            .last(
                (byte[]) requireNonNull(name.evaluate(member)),
                hints.stream().map(hint -> hint.apply(member)).toList())
            .map(row -> Point.of(row, input.time(), argument))
            .orElse(null);
  }
}
