package io.egret.analyzer;

import io.egret.analyzer.scalar.Invocation;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.aggregate.AggregateCall;
import io.egret.engine.aggregate.AggregateFunction;
import io.egret.engine.aggregate.Aggregates;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Constant;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.vector.Type;
import io.egret.plan.AggregateExpression;
import io.egret.plan.AggregateExpression.Input;
import io.egret.plan.Ordering;
import io.egret.postgres.PgType;
import io.egret.sql.Expr;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds and binds the calls of aggregate functions. */
final class AggregateCalls {
  /**
   * The internal function that divides an aggregate by the bucket's length in seconds. Under {@code
   * GROUP BY time}, a bare {@code rate(x)} is rewritten to it.
   */
  static final String BUCKET_RATE = "BUCKET RATE";

  static final String GROUPING = "grouping";

  /**
   * The help lines of the aggregates that the analyzer implements and the engine does not declare.
   */
  static final List<String> OWN_HELP =
      List.of(
          "mode(x): the most frequent value, or the least of several",
          "grouping(a, b, ...): under ROLLUP, CUBE or GROUPING SETS, a bit for each key that the row is a total over");

  private static final Set<String> OF_ORDERED_NUMBERS =
      Set.of("percentile_cont", "percentile_disc", "percent_rank");
  private static final Set<String> OF_ORDERED_VALUES =
      Set.of("first_value", "last_value", "nth_value", "first_values", "last_values");

  /** The aggregates that also accept times, and then return a time. */
  private static final Set<String> OF_TIMES_TOO =
      Set.of("avg", "median", "percentile_cont", "percentile_disc", "approx_percentile");

  private static final Set<String> OF_INTERVALS_TOO =
      Set.of(
          "min",
          "max",
          "sum",
          "avg",
          "median",
          "first",
          "last",
          "percentile_cont",
          "percentile_disc");

  /**
   * A bound call, and a function that turns its result column into the value that the query sees.
   */
  record Bound(AggregateExpression call, Function<Reference, Value> result) {}

  /** The orders in which a call may take its rows. */
  interface Orders {
    /** The terms of event order. */
    List<Expression> ofEvents();

    /**
     * Appends tie-breakers to these sort keys. Given no keys, it returns the rows' existing order.
     */
    List<Ordering> breakingTies(List<Ordering> terms);
  }

  private final Expr.Call syntax;
  private final Binder binder;
  private final Coercions coercions;
  private final Orders orders;
  private final List<Ordering> order;
  private final Expression filter;
  private Function<Reference, Value> result = Value::of;

  private AggregateCalls(Expr.Call syntax, Binder binder, Orders orders) {
    this.syntax = syntax;
    this.binder = binder;
    this.coercions = binder.coercions(syntax);
    this.orders = orders;
    this.order = binder.order(syntax.modifiers().order());
    Expr condition = syntax.modifiers().filter();
    this.filter = condition == null ? Expression.TRUE : binder.condition(condition);
  }

  static boolean isAggregate(Expr expr) {
    return expr instanceof Expr.Call call
        && call.modifiers().over() == null
        && (call.isCallOf(BUCKET_RATE) || call.isCallOf(GROUPING) || isName(call.name()));
  }

  static boolean isName(String name) {
    return name.equals("mode") || (Aggregates.names().contains(name) && !name.startsWith("$"));
  }

  /** The outermost aggregates in some expressions. */
  static List<Expr.Call> in(List<Expr> expressions) {
    return expressions.stream()
        .flatMap(
            expr -> isAggregate(expr) ? Stream.of((Expr.Call) expr) : in(expr.children()).stream())
        .toList();
  }

  /** Whether it is one of the aggregates that are 0 over no rows. */
  static boolean isCount(Expr call) {
    return call.isCallOf("count") || call.isCallOf("approx_count_distinct");
  }

  static Bound bind(Expr.Call call, Binder binder, Orders orders) {
    AggregateCalls calls = new AggregateCalls(call, binder, orders);
    AggregateExpression bound = calls.expression();
    return new Bound(bound, calls.result);
  }

  /** {@code array_agg} of the rows that pass a filter. */
  static AggregateExpression array(
      Expression value, Expression filter, List<Ordering> order, SourceLocation location) {
    if (value.type().isArray()) {
      throw SqlErrorCode.UNSUPPORTED.at(location, "An array cannot hold arrays; unnest them first");
    }
    return ordered(
        "array_agg",
        List.of(
            onlyWhere(filter, Expression.TRUE),
            value.type() == Type.NULL ? Expressions.nullOf(Type.VARCHAR) : value),
        order,
        Input.ALL);
  }

  private AggregateExpression expression() {
    String name = syntax.name();
    if (name.equals("count")) {
      return count();
    }
    Invocation call = binder.invocation(syntax);
    if (name.equals("mode")) {
      Expression value =
          order.size() == 1 && call.arguments().isEmpty()
              ? order.get(0).expression()
              : call.takes(1, 1, "mode(x)").get(0).expression();
      AggregateFunction first =
          Aggregates.find("$first", List.of(value.type(), Type.BIGINT, value.type())).orElseThrow();
      String directions = order.size() == 1 && order.get(0).descending() ? "dd" : "da";
      return new AggregateExpression(
          first, List.of(onlyWhere(filter, value)), List.of(directions), Input.COUNTED);
    }
    String example = Invocation.exampleIn(Aggregates.helpOf(name));
    if (name.equals("array_agg") || name.equals("list")) {
      Value element = call.takes(1, 1, example).get(0);
      result = column -> Value.of(column).arrayOf(element);
      return array(element.expression());
    }
    if (name.equals("first") || name.equals("last")) {
      return firstOrLast(call.takes(1, 1, example).get(0).expression(), name.equals("last"));
    }
    AggregateFunction any = Aggregates.named(name).get(0);
    if (OF_ORDERED_NUMBERS.contains(name) || OF_ORDERED_VALUES.contains(name)) {
      return withinGroup(call, any.constants().size(), example);
    }
    int values = any.parameters().size();
    call.takes(values + any.constants().size(), values + any.constants().size(), example);
    return resolve(
        call.get(0),
        call.arguments().subList(1, values).stream()
            .map(other -> coercions.as(Type.DOUBLE, other))
            .toList(),
        call.constantsFrom(values, example));
  }

  private AggregateExpression count() {
    List<Expr> given = syntax.arguments();
    boolean distinct = syntax.modifiers().distinct();
    boolean isRow = given.size() == 1 && given.get(0).isCallOf(Expr.Call.ROW);
    if (distinct && (isRow || given.size() > 1)) {
      Expression flag = onlyWhere(filter, Expression.TRUE);
      Stream<Expression> values =
          (isRow ? given.get(0).arguments() : given)
              .stream().map(part -> binder.bind(part).expression());
      return new AggregateExpression(
          AggregateExpression.of("count", flag).function(),
          Stream.concat(Stream.of(flag), values).toList(),
          List.of(),
          Input.DISTINCT);
    }
    Expression value =
        binder.invocation(syntax).takes(0, 1, "count(x)").arguments().stream()
            .map(Value::expression)
            .findFirst()
            .orElse(Expression.TRUE);
    boolean countsRows =
        !distinct
            && filter.equals(Expression.TRUE)
            && value instanceof Constant constant
            && constant.value() != null;
    return countsRows
        ? AggregateExpression.of("count")
        : resolve(Value.of(value), List.of(), List.of());
  }

  /** Distinct values have no event order, so they come sorted. */
  private AggregateExpression array(Expression value) {
    boolean distinct = syntax.modifiers().distinct();
    AggregateExpression all =
        array(
            value,
            filter,
            distinct
                ? Stream.concat(order.stream(), Stream.of(new Ordering(value, false, false)))
                    .toList()
                : orders.breakingTies(order),
            syntax.location());
    return new AggregateExpression(
        all.function(), all.arguments(), all.constants(), distinct ? Input.DISTINCT : Input.ALL);
  }

  private AggregateExpression firstOrLast(Expression value, boolean last) {
    if (order.isEmpty()) {
      return resolve(Value.of(value), orders.ofEvents(), List.of());
    }
    return ordered(
        "$first",
        List.of(onlyWhere(filter, value)),
        orders.breakingTies(order).stream().map(term -> last ? term.reversed() : term).toList(),
        Input.ALL);
  }

  private AggregateExpression withinGroup(Invocation call, int constants, String example) {
    if (order.size() != 1) {
      throw SqlErrorCode.SYNTAX.at(
          call.location(),
          call.location().excerpt()
              + " needs one term to order by, as in "
              + example
              + (WindowCalls.HELP.containsKey(call.name()) ? ", or else OVER" : ""));
    }
    boolean ascending = !order.get(0).descending();
    if (OF_ORDERED_NUMBERS.contains(call.name())) {
      return resolve(
          binder.bind(syntax.modifiers().order().get(0).expr()),
          List.of(),
          List.of(call.takes(1, 1, example).constantsFrom(0, example).get(0), ascending));
    }
    List<Object> given =
        new ArrayList<>(call.takes(constants, constants, example).constantsFrom(1, example));
    given.add(0, ascending);
    return resolve(call.get(0), List.of(order.get(0).expression()), given);
  }

  /**
   * Picks the signature that takes the value's own type, or else converts the value to a number or
   * a boolean.
   */
  private AggregateExpression resolve(
      Value value, List<Expression> others, List<Object> constants) {
    Function<Type, Optional<AggregateFunction>> signature =
        type ->
            Aggregates.find(
                syntax.name(),
                Stream.concat(Stream.of(type), others.stream().map(Expression::type)).toList());
    Expression argument = value.expression();
    if (value.pgType() == PgType.INTERVAL && OF_INTERVALS_TOO.contains(syntax.name())) {
      result = days -> Value.of(days).as(PgType.INTERVAL);
    }
    if (value.type().isDatetime() && OF_TIMES_TOO.contains(syntax.name())) {
      argument = coercions.call("epoch_us", coercions.asTime(value));
      result =
          micros ->
              Value.of(
                  coercions.as(
                      syntax.isCallOf("percentile_disc") ? value.type() : Type.TIMESTAMP,
                      Value.of(micros)));
    }
    if (signature.apply(argument.type()).isEmpty()) {
      argument =
          signature.apply(Type.BOOLEAN).isPresent()
              ? coercions.asBoolean(value)
              : coercions.asNumber(Value.of(argument));
    }
    if (signature.apply(argument.type()).isEmpty()) {
      argument =
          coercions.as(
              signature.apply(Type.DOUBLE).isPresent() ? Type.DOUBLE : Type.BIGINT,
              Value.of(argument));
    }
    AggregateFunction function = signature.apply(argument.type()).orElseThrow();
    List<Expression> arguments =
        Stream.concat(Stream.of(onlyWhere(filter, argument)), others.stream()).toList();
    List<Object> checked =
        coercions.guard(
            () ->
                new AggregateCall(function, Collections.nCopies(arguments.size(), 0), constants)
                    .constants());
    return new AggregateExpression(
        function, arguments, checked, syntax.modifiers().distinct() ? Input.DISTINCT : Input.ALL);
  }

  private static AggregateExpression ordered(
      String name, List<Expression> leading, List<Ordering> order, Input input) {
    // The engine wants at least one term.
    List<Ordering> terms = order.isEmpty() ? Ordering.of(List.of(Expression.TRUE), false) : order;
    List<Expression> arguments =
        Stream.concat(leading.stream(), terms.stream().map(Ordering::expression)).toList();
    String directions =
        terms.stream()
            .map(
                term ->
                    String.valueOf(
                        io.egret.engine.aggregate.Constant.direction(
                            term.descending(), term.nullsLast())))
            .collect(Collectors.joining());
    return new AggregateExpression(
        Aggregates.find(name, Expressions.typesOf(arguments)).orElseThrow(),
        arguments,
        List.of(directions),
        input);
  }

  /**
   * Applies a FILTER clause by making the value NULL in the other rows. This works because every
   * aggregate skips the rows whose first argument is NULL.
   */
  private static Expression onlyWhere(Expression filter, Expression value) {
    return filter.equals(Expression.TRUE)
        ? value
        : Expressions.caseOf(filter, value, Expressions.nullOf(value.type()));
  }
}
