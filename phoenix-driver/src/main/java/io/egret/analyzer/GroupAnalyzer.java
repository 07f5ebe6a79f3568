package io.egret.analyzer;

import io.egret.analyzer.scope.Relation;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.event.TimeRange;
import io.egret.plan.History;
import io.egret.plan.LookBack;
import io.egret.plan.Ordering;
import io.egret.plan.PlanNode.SortNode;
import io.egret.plan.PlanNode.WindowNode;
import io.egret.plan.WindowExpression;
import io.egret.sql.Expr;
import io.egret.sql.Query;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlErrorCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plans the part of a SELECT that works on groups: the aggregation, then gap fill, then the series
 * functions over time buckets.
 */
final class GroupAnalyzer {
  private final AnalyzedEvents events;
  private final GroupBy groupBy;
  private final Grouping grouping;
  private Relation rows;
  private Binder binder;

  /** Plans what the expressions above the grouping use. */
  GroupAnalyzer(
      AnalyzedEvents events, GroupBy groupBy, Query.@Nullable Fill fill, List<Expr> uses) {
    List<Expr.Call> aggregates = AggregateCalls.in(uses);
    this.events = events;
    this.groupBy = groupBy;
    this.grouping =
        new Grouping(events.rows(), events.binder(), groupBy.keys(), groupBy.sets(), aggregates);
    this.rows = grouping.rows();
    this.binder = grouping.binder();
    List<Expr> fillCalls = FillCalls.in(uses);
    if (groupBy.hasSeveralSets()
        && (fill != null || !fillCalls.isEmpty() || !SeriesCall.in(uses).isEmpty())) {
      throw SqlErrorCode.GROUPING.at(
          groupBy.keys().get(0).expr().location(),
          "Gap fill and series functions over buckets do not go with grouping sets; use a UNION ALL");
    }
    if (fill != null || !fillCalls.isEmpty()) {
      FillAnalyzer gaps =
          new FillAnalyzer(
              events, grouping, bucketHistory(), groupBy.keys().get(0).expr().location());
      rows = rows.with(gaps.plan(fill, fillCalls, aggregates));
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

  private void alongBuckets(SeriesCall call) {
    if (binder.isComputed(call.whole())) {
      return;
    }
    SourceLocation location = call.whole().location();
    if (groupBy.timed().isEmpty() || AggregateCalls.in(call.bare().arguments()).isEmpty()) {
      throw SqlErrorCode.GROUPING.at(
          location,
          location.excerpt()
              + " is neither in an aggregate nor over the buckets of one; write one like sum(delta(x)) or last(ema(x, 5)), or ema(last(x), 5) with GROUP BY time(1h)");
    }
    List<Expr> series =
        call.partition().orElseGet(() -> groupBy.others().stream().map(GroupKey::expr).toList());
    WindowExpression window = call.bind(binder, grouping.keys().get(0), series, "the buckets");
    LookBack lookBack = lookBack(call, window);
    Reference result =
        binder.analyzer().symbols().add(location.excerpt(), window.function().result());
    rows =
        rows.with(
            new WindowNode(
                SortNode.of(rows.plan(), Ordering.of(rows.order(), false)),
                result,
                lookBack == null
                    ? window
                    : window.per(window.partition().stream().distinct().toList()),
                lookBack == null ? TimeRange.ALL : events.range(),
                lookBack));
    binder = binder.with(call.whole(), Value.of(result));
  }

  /**
   * How a function such as {@code delta} finds the value before a group's first bucket: in the
   * group's nearest bucket before the time range. Null if it does not look back.
   */
  private @Nullable LookBack lookBack(SeriesCall call, WindowExpression window) {
    if (!window.function().looksBack()
        || call.partition().isPresent()
        || groupBy.buckets().isEmpty()
        || !events
            .binder()
            .bind(groupBy.keys().get(0).subject())
            .expression()
            .equals(events.history().orElseThrow().time())
        || !SeriesCall.in(call.bare().arguments()).isEmpty()) {
      return null;
    }
    Expr unfilled = withoutFills(call.argument());
    Expression value =
        binder
            .coercions(unfilled)
            .as(window.arguments().get(0).type(), grouping.binder().bind(unfilled));
    return new LookBack(bucketHistory(), value, grouping.neededFor(value));
  }

  private History bucketHistory() {
    History history = events.history().orElseThrow();
    return new History(
        history.events(), history.order(), grouping.node(), groupBy.buckets().orElseThrow());
  }

  private static Expr withoutFills(Expr expr) {
    if (!(expr instanceof Expr.Call call)) {
      return expr;
    }
    return FillCalls.of(call).isPresent()
        ? call.arguments().get(0)
        : call.map(GroupAnalyzer::withoutFills);
  }
}
