package io.egret.plan;

import io.egret.function.Aggregates;
import io.egret.function.SeriesFunctions;
import io.egret.operator.SeriesColumn;
import io.egret.row.Term;
import io.egret.sql.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A call of a series function, taken apart.
 *
 * @param bare the call without its OVER
 * @param partition the expressions of OVER, if it has one
 */
record SeriesCall(Expr.Call whole, Expr.Call bare, Optional<List<Expr>> partition) {
  static SeriesCall of(Expr.Call call) {
    List<Expr> arguments = call.arguments();
    int last = arguments.size() - 1;
    return last >= 0 && arguments.get(last).isCallOf(Expr.Call.OVER)
        ? new SeriesCall(
            call,
            new Expr.Call(call.name(), arguments.subList(0, last), call.place()),
            Optional.of(arguments.get(last).arguments()))
        : new SeriesCall(call, call, Optional.empty());
  }

  /** The calls that are in no aggregate, inner ones first. */
  static List<SeriesCall> in(List<? extends Expr> expressions) {
    List<SeriesCall> calls = new ArrayList<>();
    for (Expr expr : expressions) {
      if (expr instanceof Expr.Call call && !Aggregates.isAggregate(call)) {
        calls.addAll(in(call.arguments()));
        if (SeriesFunctions.isSeries(call)) {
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
    return partition.orElseGet(() -> scope.seriesNames(whole.place()));
  }

  boolean looksBack() {
    return SeriesFunctions.looksBack(whole);
  }

  /** The step that computes it into a new slot. */
  SeriesColumn bind(Binder binder, Term time, List<Expr> series) {
    SeriesFunctions.Bound function = SeriesFunctions.bind(binder.invocation(bare));
    return new SeriesColumn(
        binder.execution().newSlot(function.type()),
        function,
        time,
        series.stream().map(expr -> binder.bind(expr).term()).toList());
  }

  /** The line of EXPLAIN. */
  String describe(String along, List<Expr> series, boolean searches) {
    String per =
        series.stream()
            .map(expr -> expr instanceof Expr.Name name ? name.dotted() : expr.place().excerpt())
            .collect(Collectors.joining(", "));
    return "client series: "
        + whole.place().excerpt()
        + " along "
        + along
        + (per.isEmpty() || partition.isPresent() ? "" : " of each " + per)
        + (searches ? ", from the last value before the range" : "");
  }
}
