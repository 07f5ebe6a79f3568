package io.egret.analyzer;

import io.egret.analyzer.scope.NamedColumn;
import io.egret.analyzer.scope.Output;
import io.egret.analyzer.scope.Relation;
import io.egret.analyzer.scope.Scope;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.ComparisonOperator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.vector.Type;
import io.egret.event.Reserved;
import io.egret.plan.AggregateExpression;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.AggregateNode;
import io.egret.plan.PlanNode.FilterNode;
import io.egret.plan.PlanNode.RepeatNode;
import io.egret.plan.PlanNode.UnionNode;
import io.egret.plan.Symbols;
import io.egret.sql.Query;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Plans UNION, EXCEPT and INTERSECT. Each column gets a type that can hold the values of all
 * branches.
 */
final class SetOperations {
  private final Query.SetOperation syntax;
  private final List<Output> branches;
  private final Symbols symbols;
  private final Map<Reference, List<Expression>> columns = new LinkedHashMap<>();
  private final List<Expression> selected = new ArrayList<>();

  private SetOperations(Query.SetOperation syntax, List<Output> branches, Analyzer analyzer) {
    this.syntax = syntax;
    this.branches = branches;
    this.symbols = analyzer.symbols();
    checkWidths(syntax, branches);
    Coercions coercions = analyzer.coercions(syntax.operands().get(0).location());
    for (int i = 0; i < branches.get(0).columns().size(); i++) {
      selected.add(
          share(
              coercions.alike(
                  branches.stream()
                      .map(branch -> branch.columns().get(selected.size()).value())
                      .toList())));
    }
  }

  static Output of(Query.SetOperation syntax, List<Output> branches, Analyzer analyzer) {
    SetOperations operation = new SetOperations(syntax, branches, analyzer);
    return (syntax.operator() == Query.SetOperator.UNION && syntax.all()
            ? operation.unionAll()
            : operation.byCounts())
        .oneOf(branches);
  }

  static void checkWidths(Query.SetOperation syntax, List<Output> branches) {
    int first = branches.get(0).columns().size();
    for (int i = 0; i < branches.size(); i++) {
      int width = branches.get(i).columns().size();
      if (width != first) {
        throw SqlErrorCode.SYNTAX.at(
            syntax.operands().get(i).location(),
            "Each SELECT of "
                + syntax.location().excerpt()
                + " needs the same number of columns; the first has "
                + first
                + " and this one "
                + width);
      }
    }
  }

  private Output unionAll() {
    List<NamedColumn> series =
        shareAlike(
                branches.stream()
                    .map(
                        branch ->
                            branch.series().stream()
                                .map(column -> column.value().expression())
                                .toList())
                    .toList())
            .stream()
            .map(key -> NamedColumn.of(Reserved.KEY, Value.of(key)))
            .toList();
    List<Expression> order =
        shareAlike(branches.stream().map(branch -> branch.rows().order()).toList());
    Output output = Output.of(Relation.of(union(), order), branches.get(0).labels(), selected);
    return new Output(output.rows(), output.columns(), series);
  }

  /**
   * Plans every operation but UNION ALL by grouping the rows of all branches. EXCEPT and INTERSECT
   * then compare how many rows of each group came from each side.
   */
  private Output byCounts() {
    Map<Reference, Expression> keys = new LinkedHashMap<>();
    selected.forEach(column -> keys.put(symbols.add(column), column));
    List<Reference> results = List.copyOf(keys.keySet());
    PlanNode plan =
        syntax.operator() == Query.SetOperator.UNION
            ? new AggregateNode(union(), keys, Map.of())
            : compareSides(keys);
    return Output.of(
        new Relation(plan, new Scope(List.of()), List.copyOf(results), true),
        branches.get(0).labels(),
        results);
  }

  private PlanNode compareSides(Map<Reference, Expression> keys) {
    Expression none = Expressions.nullOf(Type.BOOLEAN);
    Reference left = symbols.add("rows on the left", Type.BIGINT);
    Reference right = symbols.add("rows on the right", Type.BIGINT);
    Map<Reference, AggregateExpression> counts = new LinkedHashMap<>();
    counts.put(left, AggregateExpression.of("count", share(List.of(Expression.TRUE, none))));
    counts.put(right, AggregateExpression.of("count", share(List.of(none, Expression.TRUE))));
    PlanNode groups = new AggregateNode(union(), keys, counts);
    boolean except = syntax.operator() == Query.SetOperator.EXCEPT;
    Expression copies = Expressions.call(except ? "-" : "least", left, right);
    Expression zero = Expressions.constant(0L);
    return syntax.all()
        ? new RepeatNode(groups, copies, symbols.add("copy", Type.BIGINT), false)
        : new FilterNode(
            groups,
            except
                ? Expressions.compare(right, ComparisonOperator.EQUAL, zero)
                : Expressions.compare(copies, ComparisonOperator.GREATER, zero));
  }

  private PlanNode union() {
    return new UnionNode(branches.stream().map(branch -> branch.rows().plan()).toList(), columns);
  }

  private Expression share(List<Expression> ofEachBranch) {
    Reference column = symbols.add(ofEachBranch.get(0));
    columns.put(column, ofEachBranch);
    return column;
  }

  /**
   * Adds the branches' order or series columns to the union, if their types agree in all branches,
   * as they do for plain scans.
   */
  private List<Expression> shareAlike(List<List<Expression>> lists) {
    if (lists.stream().map(Expressions::typesOf).distinct().count() > 1) {
      return List.of();
    }
    return IntStream.range(0, lists.get(0).size())
        .mapToObj(position -> share(lists.stream().map(terms -> terms.get(position)).toList()))
        .toList();
  }
}
