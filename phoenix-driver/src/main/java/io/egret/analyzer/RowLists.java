package io.egret.analyzer;

import com.google.common.collect.Lists;
import io.egret.analyzer.scope.Output;
import io.egret.analyzer.scope.Relation;
import io.egret.analyzer.scope.Scope;
import io.egret.engine.EngineLimits;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Constant;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.operator.Operator;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.Type;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.ExpandNode;
import io.egret.plan.PlanNode.RowsNode;
import io.egret.plan.PlanNode.ValuesNode;
import io.egret.sql.Expr;
import io.egret.sql.Query;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plans a VALUES list as a table, whose rows keep the order in which they are written. */
final class RowLists {
  private RowLists() {}

  static Output of(Query.RowList syntax, Analyzer analyzer) {
    Binder binder = new Binder(analyzer, new Scope(List.of()));
    int width = syntax.rows().get(0).arguments().size();
    List<List<Expression>> rows = new ArrayList<>();
    for (Expr.Call row : syntax.rows()) {
      if (row.arguments().size() != width) {
        throw SqlErrorCode.SYNTAX.at(
            row.location(),
            "Each row of VALUES needs the same number of values; the first has "
                + width
                + " and this one "
                + row.arguments().size());
      }
      rows.add(new ArrayList<>(List.of(Expressions.constant((long) rows.size()))));
    }
    List<Reference> columns =
        new ArrayList<>(List.of(analyzer.symbols().add("row number", Type.BIGINT)));
    List<String> labels = new ArrayList<>();
    while (labels.size() < width) {
      List<Expression> values =
          analyzer
              .coercions(syntax.location())
              .alike(
                  syntax.rows().stream()
                      .map(row -> binder.bind(row.arguments().get(labels.size())))
                      .toList());
      IntStream.range(0, values.size()).forEach(row -> rows.get(row).add(values.get(row)));
      labels.add("column" + (labels.size() + 1));
      columns.add(analyzer.symbols().add(labels.get(labels.size() - 1), values.get(0).type()));
    }
    return Output.of(
        Relation.of(planOf(columns, rows), columns.subList(0, 1)),
        labels,
        columns.subList(1, columns.size()));
  }

  private static PlanNode planOf(List<Reference> columns, List<List<Expression>> rows) {
    if (!rows.stream().flatMap(List::stream).allMatch(Constant.class::isInstance)) {
      return new ExpandNode(new ValuesNode(), columns, rows);
    }
    List<Batch> batches =
        Lists.partition(rows, EngineLimits.BATCH_ROWS).stream()
            .map(
                some ->
                    Batch.ofRows(
                        Expressions.typesOf(columns),
                        some.stream().map(RowLists::valuesOf).toList()))
            .toList();
    return new RowsNode(
        columns, () -> Operator.of(batches), rows.size(), "values: " + rows.size() + " rows");
  }

  private static List<@Nullable Object> valuesOf(List<Expression> constants) {
    List<@Nullable Object> values = new ArrayList<>();
    constants.forEach(constant -> values.add(((Constant) constant).value()));
    return values;
  }
}
