package io.egret.analyzer.scope;

import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression;
import io.egret.plan.PlanNode;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlErrorCode;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The result of analyzing a query: its rows, its select list, and the columns that identify a row's
 * series.
 */
public record Output(Relation rows, List<NamedColumn> columns, List<NamedColumn> series) {
  /** Plain columns under these labels. */
  public static Output of(Relation rows, List<String> labels, List<? extends Expression> values) {
    return new Output(
        rows,
        IntStream.range(0, labels.size())
            .mapToObj(i -> NamedColumn.of(labels.get(i), Value.of(values.get(i))))
            .toList(),
        List.of());
  }

  public List<String> labels() {
    return columns.stream().map(NamedColumn::label).toList();
  }

  public List<Value> values() {
    return columns.stream().map(NamedColumn::value).toList();
  }

  public List<Expression> expressions() {
    return values().stream().map(Value::expression).toList();
  }

  /** The query as a derived table. */
  public Relation as(String alias) {
    return rows.named(Scope.of(alias, new ColumnResolver(columns, series)));
  }

  /**
   * For columns that take their values from these queries, as in a UNION: keeps each PostgreSQL
   * type that the queries agree on.
   */
  public Output oneOf(List<Output> queries) {
    return new Output(
        rows,
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    NamedColumn.of(
                        columns.get(i).label(),
                        columns
                            .get(i)
                            .value()
                            .oneOf(
                                queries.stream()
                                    .map(query -> query.columns.get(i).value())
                                    .toList())))
            .toList(),
        series);
  }

  /** With new labels for its first columns. */
  public Output renamed(List<String> labels, SourceLocation location) {
    if (labels.size() > columns.size()) {
      throw SqlErrorCode.SYNTAX.at(
          location,
          "There are "
              + labels.size()
              + " names for the "
              + columns.size()
              + " columns of "
              + location.excerpt());
    }
    return new Output(
        rows,
        IntStream.range(0, columns.size())
            .mapToObj(
                i -> i < labels.size() ? columns.get(i).labelled(labels.get(i)) : columns.get(i))
            .toList(),
        series);
  }

  /** The same output over another plan, with other expressions. */
  public Output map(PlanNode plan, UnaryOperator<Expression> mapping) {
    Function<List<NamedColumn>, List<NamedColumn>> each =
        some ->
            some.stream()
                .map(column -> NamedColumn.of(column.label(), column.value().map(mapping)))
                .toList();
    return new Output(
        new Relation(
            plan,
            rows.scope(),
            rows.order().stream().map(mapping).toList(),
            rows.promisesOrder(),
            rows.sortedBy().stream().map(term -> term.map(mapping)).toList()),
        each.apply(columns),
        each.apply(series));
  }
}
