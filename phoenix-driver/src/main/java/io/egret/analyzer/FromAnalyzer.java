package io.egret.analyzer;

import static java.util.Objects.requireNonNull;

import io.egret.analyzer.scalar.Comparisons;
import io.egret.analyzer.scope.NamedColumn;
import io.egret.analyzer.scope.Output;
import io.egret.analyzer.scope.Relation;
import io.egret.analyzer.scope.Scope;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.catalog.SystemTable;
import io.egret.engine.expression.ComparisonOperator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Form;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.operator.join.JoinType;
import io.egret.event.Reserved;
import io.egret.plan.Decorrelation;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.FilterNode;
import io.egret.plan.PlanNode.JoinNode;
import io.egret.plan.PlanNode.ValuesNode;
import io.egret.plan.Plans;
import io.egret.sql.Expr;
import io.egret.sql.From;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Analyzes a FROM clause. */
record FromAnalyzer(Analyzer analyzer) {
  Relation analyze(@Nullable From from) {
    if (from instanceof From.Table table) {
      return TableResolver.read(table, analyzer);
    }
    if (from instanceof From.Derived derived) {
      return analyzer
          .nested(derived.query())
          .renamed(derived.alias().columns(), derived.query().location())
          .as(derived.alias().name());
    }
    if (from instanceof From.Generated generated) {
      return SystemTable.ofFunction(generated.call().name())
          .map(
              table ->
                  CatalogScans.of(table, analyzer)
                      .renamed(generated.alias().columns(), generated.call().location())
                      .as(generated.alias().name()))
          .orElseGet(() -> generate(generated, analyze(null)));
    }
    if (from instanceof From.Join join) {
      return join(join, analyze(join.left()));
    }
    if (from instanceof From.TimeJoin join) {
      return TimeJoins.of(join, analyze(join.left()), analyze(join.right()), analyzer);
    }
    if (from instanceof From.AsOfJoin join) {
      return TimeJoins.of(join, analyze(join.left()), analyze(join.right()), analyzer);
    }
    if (from instanceof From.Apply apply) {
      return Apply.of(apply, analyze(apply.left()), analyzer);
    }
    if (from instanceof From.Pivot pivot) {
      return Pivots.of(pivot, analyze(pivot.input()), analyzer);
    }
    return Relation.of(new ValuesNode(), List.of());
  }

  /** A single column takes the table's name, as in PostgreSQL. */
  private Relation generate(From.Generated syntax, Relation left) {
    Generators generators = new Generators(new Binder(analyzer, left.scope()));
    List<Value> values = generators.add(syntax.call());
    List<NamedColumn> columns =
        new ArrayList<>(
            values.stream()
                .map(
                    value ->
                        NamedColumn.of(
                            values.size() == 1 ? syntax.alias().name() : syntax.call().name(),
                            value))
                .toList());
    if (syntax.withOrdinality()) {
      columns.add(NamedColumn.of("ordinality", Value.of(generators.number())));
    }
    Relation rows =
        new Output(generators.over(left), columns, List.of())
            .renamed(syntax.alias().columns(), syntax.call().location())
            .as(syntax.alias().name());
    return rows.named(left.scope().plus(rows.scope()));
  }

  private Relation join(From.Join join, Relation left) {
    JoinType type = JoinNode.typeOf(join.keepsLeft(), join.keepsRight());
    if (!join.right().isLateral()) {
      return join(join, left, analyze(join.right()), Expression.TRUE);
    }
    OuterScope outer = new OuterScope(new Binder(analyzer, left.scope()));
    Relation right = new FromAnalyzer(analyzer.within(outer)).analyze(join.right());
    Map<Reference, Expression> values = outer.values();
    if (Collections.disjoint(
        Plans.parametersOf(right.plan(), analyzer.symbols()), values.keySet())) {
      return join(join, left, right, Expression.TRUE);
    }
    if (join.keepsRight()) {
      throw SqlErrorCode.UNSUPPORTED.at(
          join.location(), "A table that uses the row on its left takes an inner or a left join");
    }
    if (join.right() instanceof From.Generated generated
        && type == JoinType.INNER
        && join.using().isEmpty()
        && !join.natural()) {
      Relation rows = generate(generated, left);
      return rows.where(join.on(), new Binder(analyzer, rows.scope())::condition);
    }
    Decorrelation.Result lateral =
        new Decorrelation(right.plan(), values, left.plan(), analyzer.symbols()).ofRows();
    return join(join, left, right.with(lateral.plan()), lateral.condition());
  }

  private Relation join(From.Join join, Relation left, Relation right, Expression given) {
    Scope scope = left.scope().plus(right.scope());
    Binder binder = new Binder(analyzer, scope);
    List<Expression> on = new ArrayList<>(List.of(given));
    join.on().forEach(condition -> on.add(binder.condition(condition)));

    List<NamedColumn> shared = new ArrayList<>();
    Set<NamedColumn> replaced = new HashSet<>();
    for (Expr.Name name :
        join.natural() ? commonNames(left.scope(), right.scope(), join.location()) : join.using()) {
      List<NamedColumn> sides = List.of(left.scope().resolve(name), right.scope().resolve(name));
      Coercions coercions = analyzer.coercions(name.location());
      on.add(
          new Comparisons(coercions)
              .compare(sides.get(0).value(), ComparisonOperator.EQUAL, sides.get(1).value()));
      shared.add(
          join.keepsLeft() && join.keepsRight()
              ? NamedColumn.of(
                  sides.get(0).label(),
                  Value.of(
                      new Expression.SpecialForm(
                          Form.COALESCE,
                          coercions.alike(sides.stream().map(NamedColumn::value).toList()))))
              : sides.get(join.keepsRight() ? 1 : 0));
      replaced.addAll(sides);
    }
    JoinType type = JoinNode.typeOf(join.keepsLeft(), join.keepsRight());
    PlanNode plan =
        type == JoinType.INNER
            ? FilterNode.of(new JoinNode(type, left.plan(), right.plan(), Expression.TRUE), on)
            : new JoinNode(type, left.plan(), right.plan(), Expressions.and(on));
    return new Relation(
        plan,
        shared.isEmpty() ? scope : scope.sharing(shared, replaced),
        Stream.concat(left.order().stream(), right.order().stream()).toList(),
        false);
  }

  /** All EventSets have the reserved columns, so those do not count. */
  private static List<Expr.Name> commonNames(Scope left, Scope right, SourceLocation location) {
    return left.expand(new Expr.Star(location)).stream()
        .map(item -> requireNonNull(item.alias()))
        .filter(label -> !Reserved.contains(label))
        .map(label -> new Expr.Name(List.of(label), false, location))
        .filter(right::knows)
        .toList();
  }
}
