package io.egret.analyzer.scalar;

import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.ComparisonOperator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Constant;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.vector.Type;
import io.egret.sql.SqlErrorCode;
import java.util.List;

/**
 * The operators on arrays. A text is read as a JSON array, whose elements are typed by their use.
 */
public final class ArrayCalls {
  private ArrayCalls() {}

  static Value make(List<Value> elements, Coercions coercions) {
    Type type =
        coercions
            .commonType(elements)
            .array()
            .orElseThrow(
                () ->
                    SqlErrorCode.UNSUPPORTED.at(
                        coercions.location(),
                        "An array cannot hold arrays; keep those as JSON text"));
    return Value.of(
        elements.isEmpty()
            ? new Constant(type, List.of())
            : coercions.folded(
                Expressions.call(
                    "$array",
                    elements.stream()
                        .map(element -> coercions.as(type.element(), element))
                        .toList())));
  }

  static Value element(Value array, Value position, Coercions coercions) {
    return typedByUse(
        coercions.call("$element", coercions.asArray(array), coercions.as(Type.BIGINT, position)),
        array,
        coercions);
  }

  /** An element of an array as a value. */
  public static Value typedByUse(Expression element, Value array, Coercions coercions) {
    return array.type().isArray()
        ? Value.of(element)
        : new Value(coercions.call("$to_mixed", element), element);
  }

  /** {@code a || b}, where either may be one element. */
  static Value concatenate(Invocation call) {
    Coercions coercions = call.coercions();
    List<Value> arrays =
        call.arguments().stream()
            .map(
                value ->
                    value.type().isArray() || value.is(Type.NULL)
                        ? value
                        : make(List.of(value), coercions))
            .toList();
    return Value.of(coercions.folded(Expressions.call("array_cat", coercions.alike(arrays))));
  }

  /** {@code x = ANY(array)}, with any comparison. */
  static Value any(Value subject, ComparisonOperator operator, Value array, Coercions coercions) {
    Expression elements = coercions.asArray(array);
    Value anyElement = typedByUse(new Reference(0, elements.type().element()), array, coercions);
    Type compared = new Comparisons(coercions).keys(subject, anyElement).get(1).type();
    Type type =
        compared
            .array()
            .orElseThrow(
                () ->
                    SqlErrorCode.TYPE_MISMATCH.at(
                        coercions.location(),
                        coercions.location().excerpt() + " must compare one value with an array"));
    return Value.of(
        coercions.call(
            "$any",
            coercions.as(type, Value.of(elements)),
            coercions.as(type.element(), subject),
            Expressions.constant(operator.holds(-1)),
            Expressions.constant(operator.holds(0)),
            Expressions.constant(operator.holds(1))));
  }
}
