package io.egret.analyzer.scalar;

import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expressions;
import io.egret.engine.function.ScalarFunctions;
import io.egret.engine.vector.Type;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.time.Micros;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Binds {@code date_part} and {@code extract}, for times and for intervals. */
final class DateParts {
  private static final String EXAMPLE = "date_part('hour', _time)";
  private static final Map<String, String> SYNONYMS =
      Map.of("doy", "dayofyear", "day", "dayofmonth");
  private static final Set<String> FUNCTIONS =
      Set.of(
          "epoch",
          "year",
          "isoyear",
          "quarter",
          "month",
          "week",
          "weekofyear",
          "dayofyear",
          "dayofmonth",
          "dayofweek",
          "isodow",
          "hour",
          "minute",
          "second",
          "millisecond",
          "microsecond");

  private final Invocation call;
  private final Coercions coercions;
  private final Value value;

  private DateParts(Invocation call) {
    this.call = call;
    this.coercions = call.coercions();
    this.value = call.get(1);
  }

  static Value bind(Invocation call) {
    String unit =
        call.takes(2, 2, EXAMPLE)
            .constantText(0, EXAMPLE)
            .toLowerCase(Locale.ROOT)
            .replaceFirst("s$", "");
    DateParts parts = new DateParts(call);
    // A field of numbers is microseconds since 1970, as everywhere.
    boolean isLength = parts.value.type().isNumber() && parts.value.stored() == null;
    return Value.of(
        isLength ? parts.ofLength(unit) : parts.ofTime(SYNONYMS.getOrDefault(unit, unit)));
  }

  private Expression ofTime(String unit) {
    if (value.is(Type.TIME) && unit.equals("epoch")) {
      return coercions.call(
          "/",
          coercions.call("$ordinal", value.expression()),
          Expressions.constant(Micros.PER_SECOND));
    }
    if (FUNCTIONS.contains(unit)) {
      return coercions.call(
          unit,
          ScalarFunctions.find(unit, List.of(value.type())).isPresent()
              ? value.expression()
              : coercions.asTime(value));
    }
    return switch (unit) {
      case "dow" -> coercions.call("%", ofTime("isodow"), Expressions.constant(7L));
      case "decade" -> quotient(ofTime("year"), 10);
      case "century" ->
          quotient(coercions.call("+", ofTime("year"), Expressions.constant(99L)), 100);
      case "millennium" ->
          quotient(coercions.call("+", ofTime("year"), Expressions.constant(999L)), 1_000);
      default ->
          throw unknown(
              unit,
              Stream.concat(
                      FUNCTIONS.stream(),
                      Stream.of("dow", "doy", "decade", "century", "millennium"))
                  .toList());
    };
  }

  private Expression ofLength(String unit) {
    TimeArithmetic arithmetic = new TimeArithmetic(coercions);
    if (unit.equals("epoch")) {
      return coercions.call(
          "/", arithmetic.microsOf(value), Expressions.constant((double) Micros.PER_SECOND));
    }
    // An interval that is given in hours keeps them, where a difference of times has days.
    List<Expression> parts = ((Value.IntervalParts) arithmetic.asInterval(value).kind()).parts();
    Expression months = coercions.as(Type.BIGINT, Value.of(parts.get(0)));
    Expression ofDays =
        coercions.as(
            Type.BIGINT,
            Value.of(
                coercions.call("*", parts.get(1), Expressions.constant((double) Micros.PER_DAY))));
    Expression clock =
        coercions.call(
            "+",
            remainder(ofDays, Micros.PER_DAY),
            coercions.as(Type.BIGINT, Value.of(parts.get(2))));
    return switch (unit) {
      case "year" -> quotient(months, 12);
      case "month" -> remainder(months, 12);
      case "day" -> quotient(ofDays, Micros.PER_DAY);
      case "hour" -> quotient(clock, 3_600 * Micros.PER_SECOND);
      case "minute" -> remainder(quotient(clock, 60 * Micros.PER_SECOND), 60);
      case "second" -> remainder(quotient(clock, Micros.PER_SECOND), 60);
      default ->
          throw unknown(unit, List.of("epoch", "year", "month", "day", "hour", "minute", "second"));
    };
  }

  private Expression quotient(Expression integer, long divisor) {
    return coercions.as(
        Type.BIGINT,
        Value.of(
            coercions.call("trunc", coercions.call("/", integer, Expressions.constant(divisor)))));
  }

  private Expression remainder(Expression integer, long divisor) {
    return coercions.call("%", integer, Expressions.constant(divisor));
  }

  private SqlError unknown(String unit, List<String> known) {
    return SqlErrorCode.BAD_VALUE.at(
        call.location(),
        call.location().excerpt()
            + " has no part "
            + unit
            + "; there are "
            + String.join(", ", new TreeSet<>(known)));
  }
}
