package io.egret.analyzer;

import io.egret.analyzer.scope.Relation;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.vector.Vectors;
import io.egret.event.Reserved;
import io.egret.plan.Ordering;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.AggregateNode;
import io.egret.plan.PlanNode.LimitNode;
import io.egret.plan.PlanNode.SortNode;
import io.egret.sql.Expr;
import io.egret.sql.From;
import io.egret.sql.Query;
import io.egret.sql.SqlErrorCode;
import io.egret.sql.SqlLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Plans PIVOT as a GROUP BY, with a filtered copy of each aggregate for each pivot value. */
final class Pivots {
  private Pivots() {}

  static Relation of(From.Pivot pivot, Relation input, Analyzer analyzer) {
    Binder binder = new Binder(analyzer, input.scope());
    List<Query.Item> items =
        new ArrayList<>(
            pivot.groupBy().isEmpty()
                ? otherColumns(pivot, binder)
                : pivot.groupBy().stream().map(key -> new Query.Item(key, null)).toList());
    List<Expr> keys = items.stream().map(Query.Item::expr).toList();
    List<Query.Item> choices =
        pivot.choices().isEmpty() ? allValues(pivot, input, binder) : pivot.choices();
    if (choices.size() > SqlLimits.MAX_PIVOT_VALUES) {
      throw SqlErrorCode.TOO_COMPLEX.at(
          pivot.location(), "PIVOT takes at most " + SqlLimits.MAX_PIVOT_VALUES + " values");
    }
    for (Query.Item choice : choices) {
      Expr test =
          Expr.Call.of(
              Expr.Call.NOT_DISTINCT, choice.expr().location(), pivot.subject(), choice.expr());
      String label = choice.alias() != null ? choice.alias() : analyzer.constantText(choice.expr());
      for (Query.Item call : pivot.calls()) {
        if (AggregateCalls.in(List.of(call.expr())).isEmpty()) {
          throw SqlErrorCode.GROUPING.at(
              call.expr().location(),
              "PIVOT takes aggregates, as in PIVOT (sum(v) FOR k IN ('a', 'b'))");
        }
        String suffix =
            call.alias() != null
                ? "_" + call.alias()
                : pivot.calls().size() > 1 ? "_" + call.expr().location().text() : "";
        items.add(new Query.Item(filtered(call.expr(), test), label + suffix));
      }
    }
    List<Expr> positions =
        LongStream.rangeClosed(1, keys.size())
            .<Expr>mapToObj(position -> new Expr.Literal(position, pivot.location()))
            .toList();
    return new SelectAnalyzer(
            analyzer, input, Query.Select.of(items, null, List.of(), positions, pivot.location()))
        .analyze(false, false, List.of(), Analyzer.RowRange.ALL)
        .renamed(pivot.alias().columns(), pivot.location())
        .as(pivot.alias().name());
  }

  /**
   * The columns that the clause does not name. An EventSet's reserved ones would keep all events
   * apart.
   */
  private static List<Query.Item> otherColumns(From.Pivot pivot, Binder binder) {
    List<Object> named =
        Stream.concat(Stream.of(pivot.subject()), pivot.calls().stream().map(Query.Item::expr))
            .flatMap(Expr::walk)
            .filter(Expr.Name.class::isInstance)
            .map(binder::meaning)
            .toList();
    return binder.scope().expand(new Expr.Star(pivot.location())).stream()
        .filter(item -> !named.contains(binder.meaning(item.expr())))
        .filter(
            item ->
                pivot.input() instanceof From.Derived
                    || binder
                        .plainColumn(item.expr())
                        .filter(
                            column ->
                                column.origin().isPresent() && Reserved.contains(column.label()))
                        .isEmpty())
        .toList();
  }

  private static List<Query.Item> allValues(From.Pivot pivot, Relation input, Binder binder) {
    Expression subject = binder.bind(pivot.subject()).expression();
    Reference value = binder.analyzer().symbols().add(subject);
    PlanNode values =
        SortNode.of(
            new AggregateNode(input.plan(), Map.of(value, subject), Map.of()),
            Ordering.of(List.of(value), false));
    return Vectors.toList(
            binder
                .analyzer()
                .runner()
                .collect(LimitNode.of(values, 0, SqlLimits.MAX_PIVOT_VALUES + 2), List.of(value))
                .column(0))
        .stream()
        .filter(Objects::nonNull)
        .map(found -> new Query.Item(new Expr.Literal(found, pivot.location()), null))
        .toList();
  }

  private static Expr filtered(Expr expr, Expr test) {
    return expr instanceof Expr.Call call && AggregateCalls.isAggregate(call)
        ? call.with(call.modifiers().filteredBy(test))
        : expr.map(part -> filtered(part, test));
  }
}
