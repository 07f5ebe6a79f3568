package io.egret.analyzer;

import io.egret.analyzer.scope.Relation;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.prune.ScanBounds;
import io.egret.event.TimeRange;
import io.egret.plan.History;
import io.egret.plan.LookBack;
import io.egret.plan.Ordering;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.FilterNode;
import io.egret.plan.PlanNode.SortNode;
import io.egret.plan.PlanNode.WindowNode;
import io.egret.plan.Plans;
import io.egret.plan.WindowExpression;
import io.egret.sql.Expr;
import io.egret.sql.Query;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans the WHERE clause and the series functions of a SELECT. They apply in this order: the
 * predicates on the events themselves, the series functions, the predicates on the right side of a
 * time join, and the time range. The optimizer later pushes the time range below the functions, as
 * far as they allow.
 */
final class EventAnalyzer {
  private final GroupBy groupBy;
  private final Expression time;
  private final List<Expression> order;
  private final List<Expr> early = new ArrayList<>();
  private final List<Expr> late = new ArrayList<>();
  private final List<Expression> bounds = new ArrayList<>();
  private final TimeRange range;
  private Binder binder;

  private EventAnalyzer(
      Relation from, List<Expr> where, GroupBy groupBy, Expr timeName, Binder binder) {
    this.groupBy = groupBy;
    this.binder = binder;
    this.time = binder.coercions(timeName).asTime(binder.bind(timeName));
    this.order = from.orderBy(time);
    for (Expr condition : where) {
      Expression bound = binder.condition(condition);
      if (time instanceof Reference && ScanBounds.rangeOf(bound, time).isPresent()) {
        bounds.add(bound);
      } else {
        (binder.readsOnly(column -> !binder.scope().isTimeJoined(column), condition) ? early : late)
            .add(condition);
      }
    }
    this.range = Plans.rangeOf(bounds, time);
  }

  /**
   * Works out which time-series steps the expressions of the select list, HAVING and ORDER BY need.
   */
  static AnalyzedEvents analyze(
      Relation from,
      Binder binder,
      List<Expr> where,
      GroupBy groupBy,
      Query.@Nullable Fill fill,
      List<Expr> uses,
      boolean grouped) {
    List<Expr> fillCalls = FillCalls.in(uses);
    List<SeriesCall> series =
        SeriesCall.in(
            grouped
                ? AggregateCalls.in(uses).stream().flatMap(EventAnalyzer::aggregated).toList()
                : uses);
    Optional<SourceLocation> location =
        Stream.of(
                Stream.ofNullable(fill).map(Query.Fill::location),
                fillCalls.stream().map(Expr::location),
                uses.stream().flatMap(Expr::walk).filter(SeriesCall::isSeries).map(Expr::location),
                groupBy.timed().filter(key -> groupBy.isWindows()).stream()
                    .map(key -> key.expr().location()))
            .flatMap(Function.identity())
            .findFirst();
    if (location.isEmpty()) {
      return AnalyzedEvents.plain(from.where(where, binder::condition), binder);
    }
    boolean fills = fill != null || !fillCalls.isEmpty();
    if (fills && groupBy.buckets().isEmpty()) {
      throw SqlErrorCode.GROUPING.at(
          location.get(),
          location.get().excerpt() + " needs time buckets to fill, as in GROUP BY time(5m)");
    }
    Expr time =
        groupBy
            .timed()
            .map(GroupKey::subject)
            .filter(Expr.Name.class::isInstance)
            .filter(any -> series.isEmpty())
            .orElseGet(() -> binder.scope().time(location.get()));
    if (fills && !binder.meaning(time).equals(binder.meaning(groupBy.keys().get(0).subject()))) {
      throw SqlErrorCode.GROUPING.at(
          location.get(),
          location.get().excerpt()
              + " needs buckets of the events' own time, as in GROUP BY time(5m)");
    }
    return new EventAnalyzer(from, where, groupBy, time, binder).events(from, series);
  }

  private static Stream<Expr> aggregated(Expr aggregate) {
    return aggregate.isCallOf(AggregateCalls.BUCKET_RATE)
        ? aggregated(aggregate.arguments().get(0))
        : aggregate.children().stream();
  }

  private AnalyzedEvents events(Relation from, List<SeriesCall> calls) {
    Binder columns = binder;
    PlanNode filtered = from.where(early, columns::condition).plan();
    PlanNode plan = filtered;
    for (SeriesCall call : calls) {
      if (!binder.isComputed(call.whole())) {
        plan = withSeries(plan, filtered, call);
      }
    }
    PlanNode always = from.with(plan).where(late, columns::condition).plan();
    PlanNode rows = groupBy.markWindows(FilterNode.of(always, bounds), order);
    return new AnalyzedEvents(
        new Relation(
            rows,
            from.scope(),
            calls.isEmpty() ? from.order() : order,
            from.promisesOrder() || !calls.isEmpty()),
        binder,
        range,
        Optional.of(new History(always, order)));
  }

  /**
   * Adds one series function to the plan. {@code events} is the input without the results of
   * earlier calls; a look-back reads that unless its argument uses such a result.
   */
  private PlanNode withSeries(PlanNode input, PlanNode events, SeriesCall call) {
    List<Expr> series = call.seriesIn(binder.scope());
    WindowExpression window = call.bind(binder, time, series, "the events");
    SeriesWarnings warnings = new SeriesWarnings(call, series, binder);
    warnings.ofGrouping(groupBy.others().stream().map(GroupKey::expr).toList());
    warnings.ofFilters(early);
    Reference result =
        binder
            .analyzer()
            .symbols()
            .add(call.whole().location().excerpt(), window.function().result());
    binder = binder.with(call.whole(), Value.of(result));
    PlanNode sorted = SortNode.of(input, Ordering.of(order, false));
    return window.function().looksBack()
        ? new WindowNode(
            sorted,
            result,
            window,
            TimeRange.ALL,
            new LookBack(
                new History(
                    SeriesCall.in(call.whole().children()).isEmpty() ? events : input, order),
                window.arguments().get(0),
                Expression.TRUE))
        : new WindowNode(sorted, result, window, range, null);
  }
}
