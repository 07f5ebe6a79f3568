package io.egret.function;

import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Place;
import io.egret.sql.Problem;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The operators on numbers. Phoenix's wrap around on overflow, divide integers to an integer, and
 * cut a DOUBLE to an integer when it follows a BIGINT.
 */
enum Arithmetic {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  REMAINDER("%");

  private final String symbol;

  Arithmetic(String symbol) {
    this.symbol = symbol;
  }

  String symbol() {
    return symbol;
  }

  Term bind(Invocation call) {
    boolean timed =
        call.arguments().stream()
            .anyMatch(value -> value.is(SqlType.TIMESTAMP) || value.is(Functions.WIDTH));
    if (timed && (this == ADD || this == SUBTRACT)) {
      return TimeFunctions.shift(call, this == ADD ? 1 : -1);
    }
    Term left = call.use().asNumber(call.get(0));
    Term right = call.use().asNumber(call.get(1));
    List<SqlType> types = List.of(left.type(), right.type());
    SqlType result =
        this == DIVIDE || types.contains(SqlType.DOUBLE)
            ? SqlType.DOUBLE
            : types.contains(SqlType.DECIMAL) ? SqlType.DECIMAL : SqlType.BIGINT;
    return left.combine(
        right,
        result,
        (first, second) -> apply(result, (Number) first, (Number) second, call.place()));
  }

  private @Nullable Object apply(SqlType result, Number left, Number right, Place place) {
    if ((this == DIVIDE || this == REMAINDER) && right.doubleValue() == 0) {
      return null;
    }
    if (left instanceof Double
        || right instanceof Double
        || (this == DIVIDE && left instanceof Long && right instanceof Long)) {
      return SqlType.widen(onDoubles(left.doubleValue(), right.doubleValue()));
    }
    if (!result.equals(SqlType.BIGINT)) {
      BigDecimal exact = exactly(Numbers.decimal(left), Numbers.decimal(right));
      return result.equals(SqlType.DOUBLE) ? SqlType.widen(exact.doubleValue()) : exact;
    }
    try {
      return onLongs(left.longValue(), right.longValue());
    } catch (ArithmeticException e) {
      throw Problem.OUT_OF_RANGE.at(
          place, place.excerpt() + " overflows a BIGINT; use CAST(x AS DECIMAL) on one side");
    }
  }

  private long onLongs(long left, long right) {
    return switch (this) {
      case ADD -> Math.addExact(left, right);
      case SUBTRACT -> Math.subtractExact(left, right);
      case MULTIPLY -> Math.multiplyExact(left, right);
      case DIVIDE -> throw new AssertionError("A quotient is a DOUBLE");
      case REMAINDER -> left % right;
    };
  }

  private double onDoubles(double left, double right) {
    return switch (this) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY -> left * right;
      case DIVIDE -> left / right;
      case REMAINDER -> left % right;
    };
  }

  private BigDecimal exactly(BigDecimal left, BigDecimal right) {
    return switch (this) {
      case ADD -> left.add(right);
      case SUBTRACT -> left.subtract(right);
      case MULTIPLY -> left.multiply(right);
      case DIVIDE -> left.divide(right, MathContext.DECIMAL128);
      case REMAINDER -> left.remainder(right);
    };
  }
}
