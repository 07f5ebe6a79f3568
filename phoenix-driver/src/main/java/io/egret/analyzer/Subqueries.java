package io.egret.analyzer;

import static java.util.Objects.requireNonNull;

import io.egret.analyzer.scalar.Comparisons;
import io.egret.analyzer.scope.Output;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.ErrorCode;
import io.egret.engine.expression.ComparisonOperator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Comparison;
import io.egret.engine.expression.Expression.Constant;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.operator.Operator;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vectors;
import io.egret.plan.AggregateExpression;
import io.egret.plan.Lookup;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.AggregateNode;
import io.egret.plan.PlanNode.FilterNode;
import io.egret.plan.PlanNode.LimitNode;
import io.egret.plan.PlanNode.ProjectNode;
import io.egret.plan.Plans;
import io.egret.plan.Symbols;
import io.egret.sql.Expr;
import io.egret.sql.Placeholder;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans a subquery in an expression, by rewriting it as a few aggregates over its rows. An
 * uncorrelated subquery runs during analysis, so that its result is a constant that can be pushed
 * down. A correlated one becomes {@link Lookup}s.
 */
final class Subqueries {
  /** IN over more values than this is a join. */
  private static final int MAX_LISTED_VALUES = 100_000;

  private static final int MAX_LISTED_BYTES = 8 << 20;

  private final Expr.Subquery syntax;
  private final Analyzer analyzer;
  private final Symbols symbols;
  private final Coercions coercions;
  private final OuterScope outer;
  private final Output output;
  private final PlanNode rows;
  private final Map<Reference, Expression> outerValues;
  private final Map<List<Object>, Value> results = new HashMap<>();

  Subqueries(Expr.Subquery syntax, Binder binder) {
    this.syntax = syntax;
    this.analyzer = binder.analyzer();
    this.symbols = analyzer.symbols();
    this.coercions = binder.coercions(syntax);
    this.outer = new OuterScope(binder);
    this.output = analyzer.within(outer).nested(syntax.query());
    this.rows = output.rows().plan();
    this.outerValues = outer.values();
  }

  List<Expr.Name> outerNames() {
    return outer.used();
  }

  Value scalar() {
    return results.computeIfAbsent(
        List.of(),
        any -> {
          Value value = onlyColumn();
          Expression result =
              ofGlobalAggregate(rows, value.expression())
                  .orElseGet(() -> onlyValue(value.expression()));
          return result instanceof Constant && value.expression() instanceof Reference column
              ? Value.of(result).as(value.in(column).kind())
              : Value.of(result).oneOf(List.of(value));
        });
  }

  /** Binds EXISTS, ARRAY or ANY over it. */
  Value bind(Expr.Call call, Binder binder) {
    if (!call.isCallOf(Expr.Call.ANY)) {
      return results.computeIfAbsent(
          List.of(),
          any ->
              call.isCallOf(Expr.Call.EXISTS)
                  ? Value.of(hasRows(rows))
                  : Value.of(array()).arrayOf(onlyColumn()));
    }
    Expr subject = call.arguments().get(0);
    Placeholder.suggest(subject, output.values().get(0).pgType());
    List<Value> subjects =
        (subject.isCallOf(Expr.Call.ROW) ? subject.arguments() : List.of(subject))
            .stream().map(binder::bind).toList();
    ComparisonOperator operator =
        ComparisonOperator.of(
                (String) requireNonNull(((Expr.Literal) call.arguments().get(1)).value()))
            .orElseThrow();
    return results.computeIfAbsent(
        List.copyOf(subjects),
        any ->
            Value.of(
                subjects.size() == 1
                    ? any(subjects.get(0), operator)
                    : hasRow(subjects, operator)));
  }

  /**
   * An aggregation without keys has one row, so what is selected from it can be computed outside.
   */
  private Optional<Expression> ofGlobalAggregate(PlanNode plan, Expression value) {
    if (plan instanceof ProjectNode project) {
      return ofGlobalAggregate(
          project.input(),
          Expressions.replace(value, column -> project.columns().getOrDefault(column, column)));
    }
    if (!(plan instanceof AggregateNode groups)
        || !groups.keys().isEmpty()
        || !isCorrelated(plan)) {
      return Optional.empty();
    }
    Map<Reference, Expression> found = new HashMap<>(outerValues);
    found.putAll(resultsOf(groups));
    return Optional.of(Expressions.replace(value, column -> found.getOrDefault(column, column)));
  }

  private Expression onlyValue(Expression value) {
    List<Expression> found =
        aggregates(
            firstOf(rows, 2),
            AggregateExpression.of("count"),
            AggregateExpression.of("$any", value));
    String message =
        syntax.location().excerpt()
            + " gives several rows; use IN, an aggregate or LIMIT 1 ("
            + syntax.location()
            + ")";
    Expression several =
        coercions.compare(found.get(0), ComparisonOperator.GREATER, Expressions.constant(1L));
    if (several.equals(Expression.TRUE)) {
      throw ErrorCode.TOO_MANY_ROWS.error(message);
    }
    Expression fails =
        Expressions.call(
            "$fail",
            Expressions.constant(ErrorCode.TOO_MANY_ROWS.name()),
            Expressions.constant(message));
    return several.equals(Expression.FALSE)
        ? found.get(1)
        : Expressions.caseOf(
            Expressions.caseOf(several, fails, Expression.TRUE),
            found.get(1),
            Expressions.nullOf(value.type()));
  }

  private Expression hasRows(PlanNode plan) {
    return coercions.compare(
        aggregates(firstOf(plan, 1), AggregateExpression.of("count")).get(0),
        ComparisonOperator.GREATER,
        Expressions.constant(0L));
  }

  private Expression array() {
    Expression elements =
        aggregates(
                rows,
                AggregateCalls.array(
                    onlyColumn().expression(),
                    Expression.TRUE,
                    output.rows().breakingTies(List.of()),
                    syntax.location()))
            .get(0);
    return coercions.folded(
        Expressions.coalesce(elements, new Constant(elements.type(), List.of())));
  }

  /**
   * Binds {@code x op ANY (subquery)}. It is TRUE if the comparison holds for some row. Otherwise
   * it is NULL if there are rows and either side has a NULL, and FALSE if not.
   */
  private Expression any(Value subject, ComparisonOperator operator) {
    List<Expression> keys = new Comparisons(coercions).keys(subject, onlyColumn());
    Expression wanted = keys.get(0);
    Expression value = keys.get(1);
    Optional<Expression> listed =
        operator == ComparisonOperator.EQUAL
                && !isCorrelated(rows)
                && analyzer.execution().runsSubqueries()
            ? inList(wanted, value)
            : Optional.empty();
    if (listed.isPresent()) {
      return listed.get();
    }
    // In a field of mixed text, min and max would take only the numbers.
    List<Expression> found =
        aggregates(
            rows,
            AggregateExpression.of("count"),
            AggregateExpression.of("count", value),
            AggregateExpression.of("first", value, value),
            AggregateExpression.of("last", value, value));
    Expression holds =
        operator == ComparisonOperator.EQUAL
            ? hasRows(new FilterNode(rows, new Comparison(operator, value, parameterFor(wanted))))
            : Expressions.or(
                coercions.compare(wanted, operator, found.get(2)),
                coercions.compare(wanted, operator, found.get(3)));
    Expression unknown =
        Expressions.and(
            coercions.compare(found.get(0), ComparisonOperator.GREATER, Expressions.constant(0L)),
            Expressions.or(
                Expressions.isNull(wanted),
                coercions.compare(found.get(1), ComparisonOperator.LESS, found.get(0))));
    return threeValued(holds, unknown);
  }

  /** {@code (a, b) IN (...)}. It is unknown if some row differs only where either side is NULL. */
  private Expression hasRow(List<Value> subjects, ComparisonOperator operator) {
    if (operator != ComparisonOperator.EQUAL || subjects.size() != output.columns().size()) {
      throw SqlErrorCode.SYNTAX.at(
          syntax.location(),
          "A list of " + subjects.size() + " values takes IN, and a subquery with as many columns");
    }
    List<Expression> equal = new ArrayList<>();
    for (Value subject : subjects) {
      List<Expression> keys =
          new Comparisons(coercions).keys(subject, output.values().get(equal.size()));
      equal.add(new Comparison(operator, keys.get(1), parameterFor(keys.get(0))));
    }
    Expression mayBeEqual = Expressions.coalesce(Expressions.and(equal), Expression.TRUE);
    // One side at a time, so that few rows are left before all pairs are tried.
    List<Expression> unknown =
        IntStream.range(0, 2)
            .mapToObj(
                side ->
                    hasRows(
                        FilterNode.of(
                            rows,
                            List.of(
                                Expressions.or(
                                    equal.stream()
                                        .map(test -> Expressions.isNull(test.children().get(side)))
                                        .toList()),
                                mayBeEqual))))
            .toList();
    return threeValued(hasRows(FilterNode.of(rows, equal)), Expressions.or(unknown));
  }

  private static Expression threeValued(Expression holds, Expression unknown) {
    return Expressions.caseOf(
        holds, Expression.TRUE, unknown, Expressions.nullOf(Type.BOOLEAN), Expression.FALSE);
  }

  /** Empty if the subquery has too many values. */
  private Optional<Expression> inList(Expression wanted, Expression value) {
    Reference distinct = symbols.add(value);
    List<@Nullable Object> values = new ArrayList<>();
    try (Operator batches =
        analyzer
            .runner()
            .open(new AggregateNode(rows, Map.of(distinct, value), Map.of()), List.of(distinct))) {
      long bytes = 0;
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        bytes += batch.materialize().retainedBytes();
        if (values.size() + batch.size() > MAX_LISTED_VALUES || bytes > MAX_LISTED_BYTES) {
          return Optional.empty();
        }
        values.addAll(Vectors.toList(batch.column(0)));
      }
    }
    if (values.isEmpty()) {
      return Optional.of(Expression.FALSE);
    }
    Expression listed =
        coercions.folded(
            new Expression.In(wanted, values.stream().filter(Objects::nonNull).toList()));
    return Optional.of(
        values.contains(null) ? Expressions.or(listed, Expressions.nullOf(Type.BOOLEAN)) : listed);
  }

  private Expression parameterFor(Expression value) {
    if (value instanceof Constant) {
      return value;
    }
    Reference parameter = symbols.addParameter(value);
    outerValues.put(parameter, value);
    return parameter;
  }

  /**
   * Limits an uncorrelated plan to its first rows. In a correlated one, a limit for each outer row
   * would cost more than it saves.
   */
  private PlanNode firstOf(PlanNode plan, long count) {
    return isCorrelated(plan) ? plan : LimitNode.of(plan, 0, count);
  }

  private boolean isCorrelated(PlanNode plan) {
    return !Plans.parametersOf(plan, symbols).isEmpty();
  }

  private List<Expression> aggregates(PlanNode input, AggregateExpression... calls) {
    Map<Reference, AggregateExpression> named = new LinkedHashMap<>();
    Stream.of(calls)
        .forEach(
            call ->
                named.put(
                    symbols.add(
                        call.function().name().replace("$", "") + " of the subquery", call.type()),
                    call));
    return List.copyOf(resultsOf(new AggregateNode(input, Map.of(), named)).values());
  }

  /** What each call gives for the outer row. */
  private Map<Reference, Expression> resultsOf(AggregateNode table) {
    List<Reference> parameters = Plans.parametersOf(table, symbols);
    List<Reference> columns = List.copyOf(table.calls().keySet());
    Map<Reference, Expression> found = new LinkedHashMap<>();
    if (parameters.isEmpty() && !analyzer.execution().runsSubqueries()) {
      table
          .calls()
          .forEach(
              (column, call) ->
                  found.put(
                      column,
                      call.isCount()
                          ? Expressions.constant(0L)
                          : Expressions.nullOf(column.type())));
    } else if (parameters.isEmpty()) {
      Batch row = analyzer.runner().collect(table, columns);
      columns.forEach(
          column ->
              found.put(column, new Constant(column.type(), row.column(found.size()).get(0))));
    } else {
      // A WITH query may bring in the parameters of a query further out, which pass as they are.
      List<Expression> arguments =
          parameters.stream()
              .map(parameter -> outerValues.getOrDefault(parameter, parameter))
              .toList();
      table
          .calls()
          .forEach(
              (column, call) ->
                  found.put(
                      column,
                      call.orOverNoRows(new Lookup(table, parameters, column).call(arguments))));
    }
    return found;
  }

  private Value onlyColumn() {
    if (output.columns().size() != 1) {
      throw SqlErrorCode.SYNTAX.at(
          syntax.location(),
          syntax.location().excerpt() + " must select one column, not " + output.columns().size());
    }
    return output.values().get(0);
  }
}
