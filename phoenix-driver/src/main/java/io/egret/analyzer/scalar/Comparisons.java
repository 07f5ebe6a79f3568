package io.egret.analyzer.scalar;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.ComparisonOperator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Comparison;
import io.egret.engine.expression.Expression.Constant;
import io.egret.engine.expression.Expressions;
import io.egret.engine.function.Conversions;
import io.egret.engine.function.Interval;
import io.egret.engine.vector.Type;
import io.egret.extract.Severity;
import io.egret.time.Micros;
import io.egret.value.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Binds comparisons and IN, and chooses the type in which the two sides are compared. */
public record Comparisons(Coercions coercions) {
  private static final BigDecimal EXACT_IN_DOUBLES = BigDecimal.valueOf(1L << 53);

  public Expression compare(Value left, ComparisonOperator operator, Value right) {
    if (isEmptyText(left) && right.stored() != null) {
      return compare(right, operator.flipped(), left);
    }
    // An empty value is stored as a missing one.
    if (left.stored() != null && isEmptyText(right) && operator.holds(-1) == operator.holds(1)) {
      return operator.holds(0)
          ? Expressions.isNull(left.stored())
          : Expressions.isNotNull(left.stored());
    }
    if (operator.holds(-1) == operator.holds(1) && isSeverityAndLevel(left, right)) {
      // The loader stores a level in its standard spelling, but a query may use the log's original
      // one.
      String typed = right.constantText().orElseThrow();
      byte[] word = typed.getBytes(UTF_8);
      String usual = String.valueOf(Severity.ofWord(word, 0, word.length));
      if (!usual.equals(typed) && usual.equalsIgnoreCase(typed)) {
        Expression either = new Expression.In(coercions.asText(left), List.of(typed, usual));
        return operator.holds(0) ? either : Expressions.not(either);
      }
    }
    boolean byRank =
        operator.holds(-1) != operator.holds(1)
            && (isSeverityAndLevel(left, right) || isSeverityAndLevel(right, left));
    List<Expression> keys =
        byRank
            ? Stream.of(left, right)
                .map(level -> coercions.call("severity_rank", coercions.asText(level)))
                .toList()
            : keys(left, right);
    return coercions.compare(keys.get(0), operator, keys.get(1));
  }

  Expression notDistinct(Value left, Value right) {
    if (isEmptyText(left) || isEmptyText(right)) {
      return coercions.folded(
          Expressions.coalesce(compare(left, ComparisonOperator.EQUAL, right), Expression.FALSE));
    }
    List<Expression> keys = keys(left, right);
    return Expressions.rewrite(
        Expressions.notDistinct(keys.get(0), keys.get(1)), coercions::folded);
  }

  /** One look-up for each kind of constant in the list, and one comparison for each other item. */
  Expression in(Value subject, List<Value> items) {
    Map<Expression, List<Object>> lists = new LinkedHashMap<>();
    List<Expression> tests = new ArrayList<>();
    for (Value item : items) {
      Expression test = compare(subject, ComparisonOperator.EQUAL, item);
      if (test instanceof Comparison equality
          && equality.right() instanceof Constant constant
          && constant.value() != null) {
        lists.computeIfAbsent(equality.left(), any -> new ArrayList<>()).add(constant.value());
      } else {
        tests.add(test);
      }
    }
    lists.forEach((value, constants) -> tests.add(new Expression.In(value, constants)));
    return coercions.folded(Expressions.or(tests));
  }

  /** Two expressions of one type that compare as the values do. */
  public List<Expression> keys(Value left, Value right) {
    if (left.constantText().isPresent() && right.constantText().isEmpty()) {
      List<Expression> swapped = keys(right, left);
      return List.of(swapped.get(1), swapped.get(0));
    }
    List<Value> both =
        List.of(left, right.constantText().map(text -> literalBeside(left, text)).orElse(right));
    Value other = both.get(1);
    // A field is compared as text with a literal that its type cannot hold, such as '-'.
    boolean isMisfit = left.stored() != null && other.constantText().isPresent();
    if (!isMisfit && left.is(Type.DATE) && other.is(Type.DATE)) {
      return List.of(left.expression(), other.expression());
    }
    if (!isMisfit && (left.type().isDatetime() || other.type().isDatetime())) {
      return both.stream().map(coercions::asTime).toList();
    }
    for (Type type : List.of(Type.TIME, Type.BOOLEAN)) {
      if (left.is(type) || other.is(type)) {
        return both.stream().map(value -> coercions.as(type, value)).toList();
      }
    }
    if ((left.is(Type.VARCHAR) || other.is(Type.VARCHAR)) && left.hasText() && other.hasText()) {
      return both.stream().map(coercions::asText).toList();
    }
    return left.type().isNumber() || other.type().isNumber()
        ? numbers(left, other)
        : coercions.alike(both);
  }

  /** A quoted literal takes the type of the value beside it, if it can. */
  private Value literalBeside(Value other, String text) {
    Value literal = Value.constant(text);
    if (other.type().isDatetime() && coercions.isTime(text)) {
      Expression date = coercions.as(Type.DATE, literal);
      Expression time = coercions.asTime(literal);
      return Value.of(
          other.is(Type.DATE) && coercions.asTime(Value.of(date)).equals(time) ? date : time);
    }
    if (!other.type().isNumber()) {
      return literal;
    }
    if (Values.number(text) != null) {
      return Value.of(coercions.call("$to_decimal", literal.expression()));
    }
    return Interval.parse(text)
        .filter(any -> other.stored() == null)
        .map(interval -> Value.constant(interval.toDays()))
        .orElse(literal);
  }

  private Expression comparableNumber(Value value) {
    return value.type().isText()
        ? coercions.parse("$to_comparable", value, "number")
        : coercions.asNumber(value);
  }

  private boolean isSeverityAndLevel(Value field, Value level) {
    return field.kind() == Value.Plain.SEVERITY
        && field.type().isText()
        && level.constantText().isPresent()
        && coercions.call("severity_rank", coercions.asText(level)) instanceof Constant rank
        && rank.value() != null;
  }

  private List<Expression> numbers(Value left, Value right) {
    Expression first = comparableNumber(left);
    Expression second = comparableNumber(right);
    if (first instanceof Constant && !(second instanceof Constant)) {
      List<Expression> swapped = numbers(right, left);
      return List.of(swapped.get(1), swapped.get(0));
    }
    if (second instanceof Constant constant && constant.value() instanceof Number number) {
      BigDecimal exact = Conversions.toDecimal(number).stripTrailingZeros();
      boolean whole = exact.scale() <= 0;
      if (whole && first.type() == Type.BIGINT && exact.toBigInteger().bitLength() < Long.SIZE) {
        return withInteger(first, exact.longValue());
      }
      // A DOUBLE field rounds large neighbouring ids to one value, so compare the stored digits
      // instead.
      if (whole
          && left.stored() != null
          && !(number instanceof Double)
          && exact.abs().compareTo(EXACT_IN_DOUBLES) >= 0) {
        first = coercions.call("as_number", left.stored());
      }
    }
    return coercions.alike(List.of(Value.of(first), Value.of(second)));
  }

  /** {@code epoch_us(_time) > n} becomes a comparison of times, which row keys can serve. */
  private static List<Expression> withInteger(Expression value, long constant) {
    return value instanceof Expression.Call call && call.function().name().equals("epoch_us")
        ? List.of(call.children().get(0), Expressions.constant(Micros.toInstant(constant)))
        : List.of(value, Expressions.constant(constant));
  }

  private static boolean isEmptyText(Value value) {
    return value.expression().equals(Expressions.constant(""));
  }
}
