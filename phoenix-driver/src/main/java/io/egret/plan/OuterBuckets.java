package io.egret.plan;

import static java.util.Objects.requireNonNull;

import io.egret.event.TimeRange;
import io.egret.function.Aggregates;
import io.egret.operator.PerSeries;
import io.egret.operator.Point;
import io.egret.query.Condition;
import io.egret.row.Row;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.store.Select;
import io.egret.time.Micros;
import io.egret.time.TimeBuckets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a group's nearest bucket outside the range in which an expression has a value. Where the
 * range cuts a bucket, the part outside counts as a bucket with the same label.
 */
final class OuterBuckets {
  /** After buckets that had events but no value, a search takes this many times more at once. */
  private static final int GROWTH = 4;

  private final Events events;
  private final Grouping grouping;
  private final TimeBuckets buckets;
  private final Term bucket;
  private final List<GroupKey> others;
  private final List<Term> names;

  OuterBuckets(Events events, Grouping grouping, GroupBy groupBy) {
    this.events = events;
    this.grouping = grouping;
    this.buckets = groupBy.buckets().orElseThrow();
    this.bucket = grouping.valueOf(groupBy.keys().get(0)).term();
    this.others = groupBy.others();
    this.names = others.stream().map(key -> grouping.valueOf(key).term()).toList();
  }

  /** The search before the range, for the expression that this term computes from a group. */
  Point.Search earlier(Expr expr, Term value) {
    return search(expr, value, Stretch.before(events.range().times().start()), true);
  }

  Point.Search later(Expr expr, Term value) {
    return search(expr, value, Stretch.from(events.range().times().end()), false);
  }

  private Point.Search search(Expr expr, Term value, TimeRange times, boolean backwards) {
    if (times.isEmpty()) {
      return Point.Search.NONE;
    }
    Seeker seeker = events.seeker().orElse(null);
    if (seeker == null) {
      List<PerSeries<Point>> swept = new ArrayList<>();
      return member -> {
        if (swept.isEmpty()) {
          swept.add(sweep(new Stretch(times), value, backwards));
        }
        return swept.get(0).get(member);
      };
    }
    Binder binder = events.binder();
    List<Function<Row, Condition>> hints =
        others.stream()
            .map(key -> seeker.equalTo(key.expr(), binder, grouping.valueOf(key)))
            .toList();
    boolean needsValues = Aggregates.isAggregate(expr) && !Aggregates.isCount(expr);
    Condition present =
        needsValues ? seeker.present(expr.arguments().get(0), binder) : Condition.TRUE;
    return member -> {
      List<Condition> narrowing =
          Stream.concat(Stream.of(present), hints.stream().map(hint -> hint.apply(member)))
              .toList();
      return probe(seeker, new Stretch(times, narrowing), value, backwards, member);
    };
  }

  /** Jumps to the group's nearest event and aggregates just the buckets from there. */
  private @Nullable Point probe(
      Seeker seeker, Stretch outside, Term value, boolean backwards, Row member) {
    Term time = events.timeline().orElseThrow().time();
    Select.Order order = backwards ? Select.Order.NEWEST_FIRST : Select.Order.OLDEST_FIRST;
    TimeRange rest = outside.times();
    for (double reach = 0; ; reach = GROWTH * reach + buckets.width().nominalMicros()) {
      Optional<Row> nearest = seeker.first(new Stretch(rest, outside.hints()), order, row -> true);
      if (nearest.isEmpty()) {
        return null;
      }
      TimeRange covered =
          around(
              Micros.of((Instant) requireNonNull(time.evaluate(nearest.get()))),
              backwards ? -reach : reach);
      Point found =
          sweep(new Stretch(covered.intersect(rest), outside.hints()), value, backwards)
              .get(member);
      if (found != null) {
        return found;
      }
      rest =
          rest.intersect(backwards ? Stretch.before(covered.start()) : Stretch.from(covered.end()));
    }
  }

  /** The whole buckets from a time to another that is so many microseconds later. */
  private TimeRange around(long time, double reach) {
    long other =
        Math.max(
            TimeRange.ALL.start(),
            Math.min(TimeRange.ALL.end(), reach == 0 ? time : (long) (time + reach)));
    return new TimeRange(
        buckets.timesWith(Math.min(time, other)).start(),
        buckets.timesWith(Math.max(time, other)).end());
  }

  /** Each group's last or first point in a stretch. */
  private PerSeries<Point> sweep(Stretch stretch, Term value, boolean last) {
    PerSeries<Point> points = new PerSeries<>(names);
    grouping
        .over(stretch)
        .drain(
            row -> {
              Point point = Point.of(row, bucket, value);
              if (point != null && (last || points.get(row) == null)) {
                points.put(row, point);
              }
            });
    return points;
  }
}
