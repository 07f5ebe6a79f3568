package io.egret.plan;

import static java.util.Objects.requireNonNull;

import io.egret.event.TimeRange;
import io.egret.operator.TimeMerge;
import io.egret.phoenix.Operators;
import io.egret.query.Condition;
import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.From;
import io.egret.store.Select;
import io.egret.time.Micros;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The right side of a time join. It is read from the first left event on. A key that has no event
 * since then is searched for backwards, once.
 */
final class TimeJoinRight {
  /** A calendar width can reach a little further back from a later time than from an earlier. */
  private static final Duration CALENDAR_SLACK = Duration.ofDays(1);

  private final From.TimeJoin syntax;
  private final Execution execution;
  private final Timeline timeline;
  private final Optional<Seeker> seeker;
  private final TimeJoinKeys keys;
  private final List<Function<Row, Condition>> hints = new ArrayList<>();
  private final List<Expr> series;
  private final Binder own;
  private final Term seriesName;

  TimeJoinRight(From.TimeJoin syntax, Relation rows, TimeJoinKeys keys, Binder joined, Binder own) {
    this.syntax = syntax;
    this.execution = own.execution();
    this.own = own;
    this.timeline = Timeline.of(rows, rows.scope().time(syntax.place()), own);
    // The seeker of a join in parentheses would miss the columns that the join adds.
    this.seeker = timeline.seeker().filter(any -> rows.scan() != null);
    this.keys = keys;
    this.series = syntax.on().isEmpty() ? rows.scope().seriesNames(syntax.place()) : List.of();
    this.seriesName =
        Operators.identity(series.stream().map(name -> own.bind(name).term()).toList());
    seeker.ifPresent(
        events ->
            keys.pairs()
                .forEach(pair -> hints.add(events.equalTo(pair.right(), joined, pair.left()))));
  }

  TimeMerge.Side side() {
    return new TimeMerge.Side(timeline.time(), keys.rightHashKey());
  }

  /** For EXPLAIN, where the first left event's time is not known. */
  Plan plan(TimeRange leftTimes) {
    return seeker.isEmpty()
        ? timeline.read(Stretch.ALL, true)
        : timeline
            .read(new Stretch(leftTimes), true)
            .then(
                "look back: for each key, the last event before the first left one", rows -> rows);
  }

  /** The rows for left events that end before this time. */
  TimeMerge.Right upTo(long end, TimeMerge.Match match) {
    return new TimeMerge.Right() {
      private Optional<LookBack> lookBack = Optional.empty();

      @Override
      public Rows from(long start) {
        lookBack =
            seeker.map(
                events ->
                    new LookBack(events, new Stretch(Stretch.before(start)), keys.rightKey()));
        return timeline
            .read(
                new Stretch(new TimeRange(seeker.isPresent() ? start : TimeRange.ALL.start(), end)),
                true)
            .open();
      }

      @Override
      public Optional<Row> before(Row left) {
        byte[] wanted = (byte[]) requireNonNull(keys.leftKey().evaluate(left));
        List<Condition> narrowing =
            new ArrayList<>(hints.stream().map(hint -> hint.apply(left)).toList());
        if (match.earliest().evaluate(left) instanceof Instant earliest) {
          narrowing.add(
              new Condition.During(
                  Stretch.from(Micros.of(earliest.minus(CALENDAR_SLACK)))
                      .intersect(TimeRange.ALL)));
        }
        return lookBack.flatMap(earlier -> earlier.last(wanted, narrowing));
      }
    };
  }

  /** Warns if there is no ON to keep several series apart. It stops at the second that it meets. */
  void checkKeys() {
    if (series.isEmpty()) {
      return;
    }
    Optional<Row> other =
        find(List.of(), row -> true)
            .flatMap(
                one ->
                    find(
                        unlike(one),
                        row ->
                            !Arrays.equals(
                                (byte[]) seriesName.evaluate(row),
                                (byte[]) seriesName.evaluate(one))));
    if (other.isPresent()) {
      execution.warn(
          "The right side of "
              + syntax.place().excerpt()
              + " has several keys, so each event gets the last of whichever key; choose with ON a._key = b._key or ON b._key = 'name' ("
              + syntax.place()
              + ")");
    }
  }

  private List<Condition> unlike(Row one) {
    return seeker.filter(any -> series.size() == 1).stream()
        .map(events -> events.equalTo(series.get(0), own, own.bind(series.get(0))).apply(one))
        .filter(same -> !same.equals(Condition.TRUE))
        .<Condition>map(Condition.Not::new)
        .toList();
  }

  private Optional<Row> find(List<Condition> narrowing, Predicate<Row> test) {
    Stretch stretch = new Stretch(TimeRange.ALL, narrowing);
    if (seeker.isPresent()) {
      return seeker.get().first(stretch, Select.Order.ANY, test);
    }
    try (Rows rows = timeline.read(stretch, false).open().filter(test)) {
      return Optional.ofNullable(rows.next());
    }
  }
}
