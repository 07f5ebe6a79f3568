package io.egret.analyzer;

import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Constant;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.series.WindowFunctions;
import io.egret.engine.vector.Type;
import io.egret.event.TimeRange;
import io.egret.plan.Ordering;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.SortNode;
import io.egret.plan.PlanNode.WindowNode;
import io.egret.plan.Symbols;
import io.egret.plan.WindowExpression;
import io.egret.sql.Expr;
import io.egret.sql.Query;
import io.egret.sql.SqlErrorCode;
import io.egret.time.TimeBuckets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a GROUP BY.
 *
 * @param keys in the order that sorts the groups, buckets or windows first
 * @param others the keys that tell series of buckets or windows apart; all, if there are neither
 */
record GroupBy(
    List<GroupKey> keys, List<GroupKey> others, @Nullable CountWindows windows, GroupingSets sets) {
  /**
   * {@code GROUP BY count(n)}.
   *
   * @param start the time of the first row of a row's window
   * @param rowNumber the row's place in its series, since several windows may start at one time
   */
  record CountWindows(long size, Reference start, Reference rowNumber) {}

  /** The keys of each set as expressions of the rows, where they were positions, aliases or ALL. */
  static GroupingSets setsOf(Query.Select specification, SelectList select) {
    if (specification.groupBy().size() == 1
        && specification.groupBy().get(0) instanceof Expr.Star) {
      return new GroupingSets(
          List.of(
              select.expressions().stream()
                  .filter(
                      item ->
                          item.walk()
                                  .noneMatch(
                                      part ->
                                          AggregateCalls.isAggregate(part)
                                              || Windows.isWindow(part)
                                              || SeriesCall.isSeries(part)
                                              || FillCalls.of(part).isPresent())
                              && !(item instanceof Expr.Literal))
                  .toList()));
    }
    return GroupingSets.of(specification.groupBy())
        .map(
            expr ->
                expr.isCallOf(Expr.Call.COUNT_WINDOW)
                    ? expr
                    : select.atPosition(expr).orElseGet(() -> select.withAliases(expr)));
  }

  static GroupBy of(Query.Select specification, GroupingSets sets, Binder binder) {
    List<Expr> counts =
        sets.keys().stream().filter(expr -> expr.isCallOf(Expr.Call.COUNT_WINDOW)).toList();
    List<GroupKey> keys =
        sets.keys().stream()
            .filter(expr -> !counts.contains(expr))
            .map(expr -> GroupKey.of(expr, specification.closedRight(), binder))
            .sorted(Comparator.comparing(key -> key.buckets() == null))
            .toList();
    boolean bucketed = !keys.isEmpty() && keys.get(0).buckets() != null;
    if (specification.closedRight() && !bucketed) {
      throw SqlErrorCode.GROUPING.at(
          specification.groupBy().get(0).location(),
          "CLOSED RIGHT needs a bucket, as in GROUP BY time(1d) CLOSED RIGHT");
    }
    List<Expr> timed =
        Stream.concat(
                counts.stream(),
                keys.stream().filter(key -> key.standsFor().isPresent()).map(GroupKey::expr))
            .toList();
    if (timed.size() > 1) {
      throw SqlErrorCode.GROUPING.at(
          timed.get(1).location(),
          "GROUP BY takes one time(...) or count(...); write another as time_bucket('1h', _time)");
    }
    return counts.isEmpty()
        ? new GroupBy(keys, keys.subList(bucketed ? 1 : 0, keys.size()), null, sets)
        : ofWindows(counts.get(0), keys, sets, binder);
  }

  boolean hasSeveralSets() {
    return sets.sets().size() > 1;
  }

  boolean isWindows() {
    return windows != null;
  }

  /** The key that is a bucket or the start of a window. */
  Optional<GroupKey> timed() {
    return keys.size() > others.size() ? Optional.of(keys.get(0)) : Optional.empty();
  }

  Optional<TimeBuckets> buckets() {
    return timed().map(GroupKey::buckets);
  }

  /** Adds the step that gives events their windows, if there are any. */
  PlanNode markWindows(PlanNode events, List<Expression> order) {
    if (windows == null) {
      return events;
    }
    List<Expression> series = others.stream().map(key -> key.value().expression()).toList();
    WindowExpression start =
        new WindowExpression(
            WindowFunctions.named(WindowFunctions.WINDOW_START).get(0),
            List.of(),
            List.of(windows.size()),
            series,
            order.get(0),
            "windows: " + windows.size() + " events each");
    WindowExpression number =
        new WindowExpression(
            WindowFunctions.named(WindowFunctions.ROW_NUMBER).get(0),
            List.of(),
            List.of(),
            series,
            order.get(0),
            "row numbers");
    PlanNode started =
        new WindowNode(
            SortNode.of(events, Ordering.of(order, false)),
            windows.start(),
            start,
            TimeRange.ALL,
            null);
    return new WindowNode(started, windows.rowNumber(), number, TimeRange.ALL, null);
  }

  private static GroupBy ofWindows(
      Expr count, List<GroupKey> others, GroupingSets sets, Binder binder) {
    if (sets.sets().size() > 1) {
      throw SqlErrorCode.GROUPING.at(
          count.location(), count.location().excerpt() + " does not go with grouping sets");
    }
    Symbols symbols = binder.analyzer().symbols();
    CountWindows windows =
        new CountWindows(
            size(count, binder),
            symbols.add("window start", Type.TIMESTAMP),
            symbols.add("row number", Type.BIGINT));
    Expression firstRow =
        Expressions.call(
            "-",
            windows.rowNumber(),
            Expressions.call("%", windows.rowNumber(), Expressions.constant(windows.size())));
    Expr time = binder.scope().time(count.location());
    Expr number = new Expr.Call(Expr.Call.COUNT_WINDOW, List.of(), count.location());
    List<GroupKey> keys = new ArrayList<>(others);
    keys.add(0, new GroupKey(count, Value.of(windows.start()), time, null, Optional.of(time)));
    keys.add(new GroupKey(number, Value.of(firstRow), number, null, Optional.empty()));
    return new GroupBy(keys, others, windows, sets);
  }

  private static long size(Expr count, Binder binder) {
    if (count.arguments().size() == 1
        && binder.constant(count.arguments().get(0)).map(Constant::value).orElse(null)
            instanceof Long size
        && size > 0) {
      return size;
    }
    throw SqlErrorCode.BAD_VALUE.at(
        count.location(),
        count.location().excerpt()
            + " needs a whole number of events above zero, as in GROUP BY count(100)");
  }
}
