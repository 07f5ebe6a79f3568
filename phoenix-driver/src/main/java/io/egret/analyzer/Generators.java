package io.egret.analyzer;

import io.egret.analyzer.scalar.ArrayCalls;
import io.egret.analyzer.scalar.Invocation;
import io.egret.analyzer.scalar.TimeArithmetic;
import io.egret.analyzer.scope.Relation;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.catalog.CatalogFunctions;
import io.egret.engine.expression.ComparisonOperator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.function.Interval;
import io.egret.engine.function.ScalarFunctions;
import io.egret.engine.vector.Type;
import io.egret.plan.PlanNode.RepeatNode;
import io.egret.plan.Projection;
import io.egret.plan.Symbols;
import io.egret.sql.Expr;
import io.egret.sql.SqlErrorCode;
import io.egret.time.Micros;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Plans the set-returning functions {@code unnest} and {@code generate_series}. Each input row is
 * repeated as many times as the longest result has rows, and each function's value is computed from
 * the number of the repetition.
 */
final class Generators {
  static final Map<String, String> HELP =
      Map.of(
          "unnest", "unnest(array): a row for each element of an array or a JSON array",
          "generate_series",
              "generate_series(start, stop [, step]): a row for each number or time from the start up to and including the stop");

  private static final Expression ONE = Expressions.constant(1L);
  private static final double MEAN_DAYS_PER_MONTH = 365.2425 / 12;

  private final Binder binder;
  private final Reference number;
  private final Projection before;
  private final Projection after;
  private final List<Expression> counts = new ArrayList<>();
  private boolean isBounded = true;

  Generators(Binder binder) {
    Symbols symbols = binder.analyzer().symbols();
    this.binder = binder;
    this.number = symbols.add("ordinality", Type.BIGINT);
    this.before = new Projection(symbols);
    this.after = new Projection(symbols);
  }

  static boolean isGenerator(Expr expr) {
    return expr instanceof Expr.Call call && HELP.containsKey(call.name());
  }

  /** The number of each row among those of one input row, from 1. */
  Reference number() {
    return number;
  }

  /** The columns of a call: one for each array, or one for a series. */
  List<Value> add(Expr.Call syntax) {
    String help = HELP.get(syntax.name());
    if (help == null
        && (!ScalarFunctions.named(syntax.name()).isEmpty()
            || CatalogFunctions.named(syntax.name()).isPresent())) {
      // A scalar function gives one row.
      Value value = binder.bind(syntax);
      counts.add(ONE);
      return List.of(value.in(after.add(value.expression())));
    }
    if (help == null) {
      throw SqlErrorCode.UNKNOWN_FUNCTION.at(
          syntax.location(),
          "FROM has no function "
              + syntax.name()
              + "; it has generate_series and unnest, and APPLY has the parsers");
    }
    Invocation call = binder.invocation(syntax);
    if (syntax.isCallOf("unnest")) {
      return call.takes(1, Integer.MAX_VALUE, Invocation.exampleIn(help)).arguments().stream()
          .map(array -> elements(array, call.coercions()))
          .toList();
    }
    isBounded = false;
    List<Value> arguments =
        call.takes(2, 3, Invocation.exampleIn(help)).arguments().stream()
            .map(value -> value.map(before::addUnlessConstant))
            .toList();
    boolean ofTimes =
        arguments.stream()
            .anyMatch(value -> value.type().isDatetime() || TimeArithmetic.isInterval(value));
    return List.of(ofTimes ? times(arguments, call) : numbers(arguments, call.coercions()));
  }

  Relation over(Relation input) {
    Expression count = counts.size() == 1 ? counts.get(0) : Expressions.call("greatest", counts);
    return new Relation(
        after.over(new RepeatNode(before.over(input.plan()), count, number, isBounded)),
        input.scope(),
        Stream.concat(input.order().stream(), Stream.of(number)).toList(),
        input.promisesOrder());
  }

  private Value elements(Value array, Coercions coercions) {
    Expression elements = before.addUnlessConstant(coercions.asArray(array));
    counts.add(coercions.call("array_length", elements));
    return ArrayCalls.typedByUse(
        after.add(coercions.call("$element", elements, number)), array, coercions);
  }

  private Value numbers(List<Value> arguments, Coercions coercions) {
    List<Expression> given =
        coercions.alike(
            Stream.concat(arguments.stream(), Stream.of(Value.of(ONE)))
                .limit(3)
                .map(value -> Value.of(coercions.asNumber(value)))
                .toList());
    Expression steps =
        coercions.call("/", coercions.call("-", given.get(1), given.get(0)), given.get(2));
    Expression offset =
        coercions.call(
            "*",
            coercions.as(given.get(0).type(), Value.of(coercions.call("-", number, ONE))),
            given.get(2));
    return upTo(
        coercions.call("+", floor(steps, coercions), ONE),
        coercions.call("+", given.get(0), offset));
  }

  /**
   * Months and days vary in length, so the number of steps is guessed from their means and then
   * corrected.
   */
  private Value times(List<Value> arguments, Invocation call) {
    Coercions coercions =
        call.takes(3, 3, "generate_series(start, stop, INTERVAL '1 hour')").coercions();
    TimeArithmetic arithmetic = new TimeArithmetic(coercions);
    Expression start = coercions.asTime(arguments.get(0));
    Expression stop = coercions.asTime(arguments.get(1));
    Value step = arithmetic.asInterval(arguments.get(2));
    Expression months = ((Value.IntervalParts) step.kind()).parts().get(0);
    Expression meanDays =
        coercions.call(
            "+",
            step.expression(),
            coercions.call(
                "*", months, Expressions.constant(MEAN_DAYS_PER_MONTH - Interval.DAYS_PER_MONTH)));
    Expression elapsed =
        coercions.call(
            "/",
            coercions.call(
                "-", coercions.call("epoch_us", stop), coercions.call("epoch_us", start)),
            Expressions.constant(Micros.PER_DAY));
    Expression guess = floor(coercions.call("/", elapsed, meanDays), coercions);
    UnaryOperator<Expression> timeAt =
        steps ->
            arithmetic.add(Value.of(start), arithmetic.scale(step, Value.of(steps))).expression();
    Expression rises =
        coercions.compare(meanDays, ComparisonOperator.GREATER, Expressions.constant(0.0));
    Expression count = guess;
    for (long further = 0; further < 2; further++) {
      Expression time = timeAt.apply(coercions.call("+", guess, Expressions.constant(further)));
      Expression isWithin =
          coercions.folded(
              Expressions.caseOf(
                  rises,
                  coercions.compare(time, ComparisonOperator.LESS_OR_EQUAL, stop),
                  coercions.compare(time, ComparisonOperator.GREATER_OR_EQUAL, stop)));
      count =
          coercions.call(
              "+",
              count,
              coercions.folded(Expressions.caseOf(isWithin, ONE, Expressions.constant(0L))));
    }
    return upTo(count, timeAt.apply(coercions.call("-", number, ONE)));
  }

  private Value upTo(Expression count, Expression value) {
    counts.add(count);
    return Value.of(
        after.add(
            Expressions.caseOf(
                Expressions.compare(number, ComparisonOperator.LESS_OR_EQUAL, count),
                value,
                Expressions.nullOf(value.type()))));
  }

  private static Expression floor(Expression value, Coercions coercions) {
    return coercions.as(Type.BIGINT, Value.of(coercions.call("floor", value)));
  }
}
