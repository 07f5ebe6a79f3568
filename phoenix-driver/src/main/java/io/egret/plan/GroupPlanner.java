package io.egret.plan;

import io.egret.event.TimeRange;
import io.egret.function.Aggregates;
import io.egret.function.FillMethod;
import io.egret.function.Value;
import io.egret.operator.Point;
import io.egret.operator.SeriesColumn;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.Place;
import io.egret.sql.Problem;
import io.egret.sql.Query;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stacks grouping, gap fill and the series functions along buckets on a block's events. */
final class GroupPlanner {
  private final Events events;
  private final GroupBy groupBy;
  private final Grouping grouping;
  private Relation rows;
  private Binder binder;

  /** Plans what the expressions above the grouping use. */
  GroupPlanner(Events events, GroupBy groupBy, Query.@Nullable Fill fill, List<Expr> uses) {
    List<Expr.Call> aggregates = Aggregates.in(uses);
    this.events = events;
    this.groupBy = groupBy;
    this.grouping = new Grouping(events, groupBy.keys(), aggregates);
    this.rows = grouping.rows();
    this.binder = grouping.binder();
    List<Expr> fillCalls = GapFill.callsIn(uses);
    if (fill != null || !fillCalls.isEmpty()) {
      GapFill gaps = new GapFill(events, grouping, groupBy);
      rows = rows.with(gaps.plan(rows.plan(), fill, fillCalls, aggregates));
      binder = gaps.binder();
    }
    SeriesCall.in(uses).forEach(this::alongBuckets);
  }

  Relation rows() {
    return rows;
  }

  Binder binder() {
    return binder;
  }

  Grouping grouping() {
    return grouping;
  }

  private void alongBuckets(SeriesCall call) {
    if (binder.isComputed(call.whole())) {
      return;
    }
    Place place = call.whole().place();
    if (groupBy.timed().isEmpty() || Aggregates.in(call.bare().arguments()).isEmpty()) {
      throw Problem.GROUPING.at(
          place,
          place.excerpt()
              + " is neither in an aggregate nor over the buckets of one; write one like sum(delta(x)) or last(ema(x, 5)), or ema(last(x), 5) with GROUP BY time(1h)");
    }
    List<Expr> series =
        call.partition().orElseGet(() -> groupBy.others().stream().map(GroupKey::expr).toList());
    SeriesColumn column = call.bind(binder, grouping.valueOf(groupBy.keys().get(0)).term(), series);
    Optional<Point.Search> earlier = searchBefore(call, column.function().argument().type());
    rows =
        rows.with(
            rows.plan()
                .then(
                    call.describe("the buckets", series, earlier.isPresent()),
                    groups -> column.applyTo(groups, earlier.orElse(Point.Search.NONE))));
    binder = binder.with(call.whole(), Value.of(column.slot().term()));
  }

  /** The previous value of a group's first bucket is that of its nearest one before the range. */
  private Optional<Point.Search> searchBefore(SeriesCall call, SqlType type) {
    if (!call.looksBack()
        || call.partition().isPresent()
        || groupBy.buckets().isEmpty()
        || !bucketsOwnTime()
        || events.range().times().start() == TimeRange.ALL.start()
        || !SeriesCall.in(call.bare().arguments()).isEmpty()) {
      return Optional.empty();
    }
    Expr unfilled = withoutFills(call.argument());
    Term value = binder.use(unfilled).as(type, grouping.binder().bind(unfilled));
    return Optional.of(new OuterBuckets(events, grouping, groupBy).earlier(unfilled, value));
  }

  private boolean bucketsOwnTime() {
    return events
        .binder()
        .bind(groupBy.keys().get(0).subject())
        .term()
        .equals(events.timeline().orElseThrow().time());
  }

  private static Expr withoutFills(Expr expr) {
    if (!(expr instanceof Expr.Call call)) {
      return expr;
    }
    return FillMethod.of(call).isPresent()
        ? call.arguments().get(0)
        : new Expr.Call(
            call.name(),
            call.arguments().stream().map(GroupPlanner::withoutFills).toList(),
            call.place());
  }
}
