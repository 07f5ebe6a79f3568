package io.egret.analyzer;

import io.egret.analyzer.scalar.Invocation;
import io.egret.analyzer.scope.Scope;
import io.egret.engine.expression.Expression;
import io.egret.engine.series.WindowCall;
import io.egret.engine.series.WindowFunction;
import io.egret.engine.series.WindowFunctions;
import io.egret.plan.WindowExpression;
import io.egret.sql.Expr;
import io.egret.sql.Modifiers;
import io.egret.sql.Query;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A call of a series function such as {@code delta}, split into the function and its OVER clause.
 *
 * @param bare the call without its OVER
 * @param partition the expressions of OVER, if it has one
 */
record SeriesCall(Expr.Call whole, Expr.Call bare, Optional<List<Expr>> partition) {
  static boolean isSeries(Expr expr) {
    return expr instanceof Expr.Call call
        && !call.name().startsWith("$")
        && !WindowFunctions.named(call.name()).isEmpty();
  }

  /** Whether it needs just the previous value, which may lie before the time range. */
  static boolean looksBack(Expr expr) {
    return isSeries(expr) && WindowFunctions.named(((Expr.Call) expr).name()).get(0).looksBack();
  }

  static SeriesCall of(Expr.Call call) {
    Modifiers.Over over = call.modifiers().over();
    if (!call.modifiers().withOver(null).equals(Modifiers.NONE)
        || (over != null && (over.frame() != null || !isEventOrder(over.order())))) {
      throw SqlErrorCode.UNSUPPORTED.at(
          call.location(),
          "A series always runs in event order, over all its events; write "
              + call.name()
              + "(x) OVER (PARTITION BY f)");
    }
    return new SeriesCall(
        call, call.with(Modifiers.NONE), Optional.ofNullable(over).map(Modifiers.Over::partition));
  }

  private static boolean isEventOrder(List<Query.SortItem> order) {
    return order.stream()
        .allMatch(
            item ->
                !item.descending()
                    && item.expr() instanceof Expr.Name name
                    && name.parts().get(name.parts().size() - 1).matches("(?i)_time|timestamp"));
  }

  /** The calls that are in no aggregate, inner ones first. */
  static List<SeriesCall> in(List<? extends Expr> expressions) {
    List<SeriesCall> calls = new ArrayList<>();
    for (Expr expr : expressions) {
      if (expr instanceof Expr.Call call && !AggregateCalls.isAggregate(call)) {
        calls.addAll(in(call.children()));
        if (SeriesCall.isSeries(call)) {
          calls.add(of(call));
        }
      }
    }
    return calls;
  }

  Expr argument() {
    return bare.arguments().get(0);
  }

  /** What names the series of that scope's events. */
  List<Expr> seriesIn(Scope scope) {
    return partition.orElseGet(() -> scope.seriesNames(whole.location()));
  }

  /** Binds the call, to run along the events or the buckets of these series. */
  WindowExpression bind(Binder binder, Expression time, List<Expr> series, String along) {
    Invocation call = binder.invocation(bare);
    String example = Invocation.exampleIn(WindowFunctions.named(call.name()).get(0).help());
    Expression argument =
        call.coercions().asNumber(call.takes(1, Integer.MAX_VALUE, example).get(0));
    WindowFunction function =
        WindowFunctions.find(call.name(), List.of(argument.type())).orElseThrow();
    List<Object> constants =
        call.coercions()
            .guard(
                () ->
                    new WindowCall(function, List.of(0), call.constantsFrom(1, example))
                        .constants());
    return new WindowExpression(
        function,
        List.of(argument),
        constants,
        series.stream().map(expr -> binder.bind(expr).expression()).toList(),
        time,
        describe(along, series));
  }

  /** The line of EXPLAIN. */
  private String describe(String along, List<Expr> series) {
    String per =
        series.stream()
            .map(expr -> expr instanceof Expr.Name name ? name.dotted() : expr.location().excerpt())
            .collect(Collectors.joining(", "));
    return "series: "
        + whole.location().excerpt()
        + " along "
        + along
        + (per.isEmpty() || partition.isPresent() ? "" : " of each " + per);
  }
}
