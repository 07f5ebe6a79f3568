package io.egret.analyzer.scalar;

import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.analyzer.type.Value.IntervalParts;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Constant;
import io.egret.engine.expression.Expressions;
import io.egret.engine.function.Interval;
import io.egret.engine.vector.Type;
import io.egret.postgres.PgType;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.time.Micros;
import io.egret.value.Values;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Binds arithmetic on times, dates and intervals. An interval's value is its length in days, as is
 * the difference of two times, so the two can be compared and added.
 */
public record TimeArithmetic(Coercions coercions) {
  private static final Expression ZERO = Expressions.constant(0.0);

  /** Whether an operator with these operands is this class's to bind. */
  static boolean applies(String operator, Value left, Value right) {
    boolean scales = operator.equals("*") || operator.equals("/");
    return Stream.of(left, right)
        .anyMatch(
            value ->
                isInterval(value)
                    || (!scales && (value.type().isDatetime() || value.is(Type.TIME))));
  }

  public static boolean isInterval(Value value) {
    return value.kind() instanceof IntervalParts;
  }

  public static Value constant(Interval interval) {
    return Value.constant(interval.toDays())
        .as(
            new IntervalParts(
                Stream.of(interval.months(), interval.days(), interval.micros())
                    .<Expression>map(Expressions::constant)
                    .toList()));
  }

  /** The interval that a value is, if it is a constant one. */
  public static Optional<Interval> constantOf(Value value) {
    List<Double> parts = new ArrayList<>();
    for (Expression part :
        value.kind() instanceof IntervalParts interval ? interval.parts() : List.<Expression>of()) {
      if (part instanceof Constant constant && constant.value() instanceof Double number) {
        parts.add(number);
      }
    }
    return parts.size() == 3
        ? Optional.of(new Interval(parts.get(0), parts.get(1), parts.get(2)))
        : Optional.empty();
  }

  public Value bind(String operator, Value left, Value right) {
    return switch (operator) {
      case "+" -> add(left, right);
      case "-" -> subtract(left, right);
      case "*" -> isInterval(left) ? scale(left, right) : scale(right, left);
      default ->
          isInterval(right)
              ? Value.of(coercions.call("/", days(left), days(right)))
              : ofParts(
                  partsOf(left).stream()
                      .map(part -> coercions.call("/", part, days(right)))
                      .toList());
    };
  }

  /** Text is parsed, and a number is days. */
  public Value asInterval(Value value) {
    if (isInterval(value)) {
      return value;
    }
    return ofParts(
        value.type().isText()
            ? LongStream.range(0, 3)
                .mapToObj(
                    part ->
                        coercions.call(
                            "$interval_part", coercions.asText(value), Expressions.constant(part)))
                .toList()
            : List.of(ZERO, days(value), ZERO));
  }

  public Value scale(Value interval, Value factor) {
    return ofParts(
        partsOf(interval).stream()
            .map(part -> part.equals(ZERO) ? part : coercions.call("*", part, days(factor)))
            .toList());
  }

  public Value add(Value left, Value right) {
    if (!isPoint(left) && isPoint(right)) {
      return add(right, left);
    }
    if (left.is(Type.DATE) && right.is(Type.TIME)) {
      return Value.of(coercions.call("$at_time", left.expression(), right.expression()))
          .as(Value.Plain.WALL_CLOCK);
    }
    if (isPoint(right)) {
      throw noTime();
    }
    if (left.is(Type.DATE) && right.is(Type.BIGINT)) {
      return Value.of(
          coercions.call("$date_of", coercions.call("+", ordinal(left), right.expression())));
    }
    if (isInterval(left)
        && right.type().isText()
        && right.constantText().filter(text -> !coercions.isTime(text)).isEmpty()) {
      return shift(right, partsOf(left));
    }
    return shift(left, partsOf(right));
  }

  /** {@code age(a, b)}: the difference in months, days and less. */
  Value age(Value end, Value start) {
    Expression months =
        coercions.call("$months_between", coercions.asTime(end), coercions.asTime(start));
    Expression rest =
        coercions.call(
            "$days_between",
            coercions.asTime(end),
            shift(start, List.of(months, ZERO, ZERO)).expression());
    return ofParts(List.of(months, rest, ZERO));
  }

  /** An interval's or a number of days' exact microseconds, as a DOUBLE. */
  Expression microsOf(Value length) {
    if (length.expression() instanceof Expression.Call call
        && call.function().name().equals("$days_between")) {
      // A day on which the clocks change is not 24 hours long.
      return days(
          Value.of(
              coercions.call(
                  "-",
                  coercions.call("epoch_us", call.children().get(0)),
                  coercions.call("epoch_us", call.children().get(1)))));
    }
    return coercions.call(
        "round", coercions.call("*", days(length), Expressions.constant((double) Micros.PER_DAY)));
  }

  private Value subtract(Value left, Value right) {
    Value other =
        right.constantText().filter(coercions::isTime).isPresent()
            ? Value.of(coercions.as(left.is(Type.DATE) ? Type.DATE : Type.TIMESTAMP, right))
            : right;
    if (left.is(Type.DATE) && other.is(Type.DATE)) {
      return Value.of(coercions.call("-", ordinal(left), ordinal(other)));
    }
    if (other.is(Type.TIME) && left.is(Type.TIME)) {
      return ofParts(
          List.of(ZERO, ZERO, days(Value.of(coercions.call("-", ordinal(left), ordinal(other))))));
    }
    if (isPoint(other)) {
      if (isInterval(left)) {
        throw noTime();
      }
      return Value.of(
              coercions.call("$days_between", coercions.asTime(left), coercions.asTime(other)))
          .as(PgType.INTERVAL);
    }
    return add(
        left,
        other.is(Type.BIGINT)
            ? Value.of(coercions.call("-", Expressions.constant(0L), other.expression()))
            : scale(other, Value.constant(-1.0)));
  }

  /**
   * Adds an interval to a time, to a time of day or to another length. A field of integers is
   * microseconds.
   */
  private Value shift(Value start, List<Expression> parts) {
    if (start.is(Type.TIME)) {
      Expression day = Expressions.constant(LocalDate.EPOCH);
      return Value.of(
          coercions.as(
              Type.TIME,
              shift(Value.of(coercions.call("$at_time", day, start.expression())), parts)));
    }
    if (start.type().isNumber() && start.stored() == null) {
      List<Expression> own = partsOf(start);
      return ofParts(
          IntStream.range(0, parts.size())
              .mapToObj(part -> sum(own.get(part), parts.get(part)))
              .toList());
    }
    Value later =
        Value.of(
            coercions.call(
                "$add_interval",
                coercions.asTime(start),
                parts.get(0),
                parts.get(1),
                parts.get(2)));
    return start.is(Type.DATE) || start.kind() == Value.Plain.WALL_CLOCK
        ? later.as(Value.Plain.WALL_CLOCK)
        : later;
  }

  private List<Expression> partsOf(Value length) {
    boolean isDays =
        length.type().isText()
            && length.constantText().filter(text -> Values.number(text) == null).isEmpty();
    return ((IntervalParts) asInterval(isDays ? Value.of(days(length)) : length).kind()).parts();
  }

  private Value ofParts(List<Expression> parts) {
    Expression day = Expressions.constant((double) Micros.PER_DAY);
    Expression days =
        sum(
            coercions.call(
                "*", parts.get(0), Expressions.constant((double) Interval.DAYS_PER_MONTH)),
            parts.get(1));
    return Value.of(
            parts.get(2).equals(ZERO)
                ? days
                : coercions.call("/", sum(coercions.call("*", days, day), parts.get(2)), day))
        .as(new IntervalParts(parts));
  }

  private Expression sum(Expression left, Expression right) {
    return left.equals(ZERO) ? right : right.equals(ZERO) ? left : coercions.call("+", left, right);
  }

  private Expression days(Value value) {
    return coercions.as(Type.DOUBLE, value);
  }

  private Expression ordinal(Value value) {
    return coercions.call("$ordinal", value.expression());
  }

  private static boolean isPoint(Value value) {
    return value.type().isDatetime() || value.is(Type.TIME);
  }

  private SqlError noTime() {
    return SqlErrorCode.TYPE_MISMATCH.at(
        coercions.location(),
        coercions.location().excerpt() + " is no time; write one like now() - 15m");
  }
}
