package io.egret.analyzer.type;

import io.egret.engine.QueryException;
import io.egret.engine.expression.ComparisonOperator;
import io.egret.engine.expression.Evaluator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Constant;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.function.Conversions;
import io.egret.engine.function.ScalarFunctions;
import io.egret.engine.function.kernel.ScalarFunction.Trait;
import io.egret.engine.vector.Type;
import io.egret.session.Execution;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Converts values to the type that their use requires, and reports errors at one location in the
 * statement. Text that does not convert becomes NULL, and the statement gives a warning.
 *
 * @param quiet for {@code try_cast}, which neither warns nor fails
 */
public record Coercions(Execution execution, SourceLocation location, boolean quiet) {
  private static final List<Type> WIDEST_FIRST =
      List.of(
          Type.TIMESTAMP,
          Type.DATE,
          Type.TIME,
          Type.MIXED,
          Type.VARCHAR,
          Type.DOUBLE,
          Type.DECIMAL);

  public Coercions(Execution execution, SourceLocation location) {
    this(execution, location, false);
  }

  /** Converts a value to text. For a field, that is its stored text. */
  public Expression asText(Value value) {
    if (value.stored() != null) {
      return value.stored();
    }
    if (value.kind() instanceof Value.ObjectName name) {
      return folded(
          new Expression.Call(
              name.nameOf(),
              List.of(value.expression(), Expressions.constant(name.type().name()))));
    }
    return switch (value.type()) {
      case VARCHAR -> value.expression();
      case NULL -> Expressions.nullOf(Type.VARCHAR);
      case MIXED -> call("$from_mixed", value.expression());
      default -> call("$to_varchar", value.expression());
    };
  }

  /**
   * Converts a value to a number. Text becomes a DECIMAL, which holds both integers and fractions
   * exactly.
   */
  public Expression asNumber(Value value) {
    if (value.type().isText()) {
      return parse("$to_number", value, "number");
    }
    if (value.is(Type.NULL)) {
      return Expressions.nullOf(Type.BIGINT);
    }
    if (!value.type().isNumber()) {
      throw mismatch(
          value,
          "a number",
          value.type().isDatetime() ? "epoch_us(_time)" : "CASE WHEN x THEN 1 ELSE 0 END");
    }
    return value.expression();
  }

  /** Numbers are microseconds. A constant that is no time is an error. */
  public Expression asTime(Value value) {
    if (value.type().isDatetime()) {
      return value.is(Type.DATE) ? call("$to_timestamp", value.expression()) : value.expression();
    }
    if (value.type().isText()) {
      return value.expression() instanceof Constant && !quiet
          ? asStrictTime(value)
          : parse("$to_timestamp", value, "time");
    }
    if (!value.type().isNumber() && !value.is(Type.NULL)) {
      throw mismatch(value, "a time", "current_date + TIME '08:00'");
    }
    return call("$to_timestamp", as(Type.BIGINT, value));
  }

  /** The same, but any text that is no time is an error. */
  public Expression asStrictTime(Value value) {
    return value.type().isText() ? call("$to_timestamp_strict", asText(value)) : asTime(value);
  }

  public Expression asBoolean(Value value) {
    if (value.is(Type.BOOLEAN)) {
      return value.expression();
    }
    if (!value.hasText() && !value.is(Type.NULL)) {
      throw mismatch(value, "a condition", "x > 0");
    }
    return call("$to_boolean", asText(value));
  }

  /** Text is a JSON array, or one in PostgreSQL's braces. */
  public Expression asArray(Value value) {
    if (value.type().isArray()) {
      return value.expression();
    }
    if (!value.hasText() && !value.is(Type.NULL)) {
      throw mismatch(value, "an array", "ARRAY[1, 2]");
    }
    return parse("$to_array", value, "array");
  }

  public Expression as(Type type, Value value) {
    if (value.is(type)) {
      return value.expression();
    }
    if (value.is(Type.NULL)) {
      return Expressions.nullOf(type);
    }
    if (type.isArray()) {
      return convertElements(asArray(value), type, value);
    }
    return switch (type) {
      case VARCHAR -> asText(value);
      case MIXED -> call("$to_mixed", asText(value));
      case TIMESTAMP -> asTime(value);
      case DATE -> call("$to_date", asTime(value));
      case TIME ->
          value.type().isText()
              ? parse("$to_time", value, "time of day")
              : call("$to_time", asTime(value));
      case BOOLEAN -> asBoolean(value);
      case BIGINT, DOUBLE, DECIMAL -> {
        Expression number =
            type == Type.DOUBLE && value.type().isText()
                ? parse("$to_double", value, "number")
                : asNumber(value);
        yield number.type() == type ? number : call(conversionTo(type), number);
      }
      default -> throw mismatch(value, "a " + type.sqlName(), "a CAST of both to VARCHAR");
    };
  }

  /**
   * Converts the values to one type that can hold them all. Text and numbers together become MIXED,
   * in which numbers keep their numeric order.
   */
  public List<Expression> alike(List<Value> values) {
    Type common = commonType(values);
    return values.stream().map(value -> as(common, value)).toList();
  }

  public Type commonType(List<Value> values) {
    Set<Type> types = new LinkedHashSet<>(values.stream().map(Value::type).toList());
    types.remove(Type.NULL);
    if (types.stream().anyMatch(Type::isArray)) {
      Type element = widest(types.stream().filter(Type::isArray).map(Type::element).toList());
      return element.array().orElseThrow();
    }
    if (types.stream().anyMatch(Type::isDatetime)
        && values.stream()
            .flatMap(value -> value.constantText().stream())
            .anyMatch(text -> !isTime(text))) {
      return Type.VARCHAR;
    }
    if (types.contains(Type.VARCHAR) && types.stream().anyMatch(Type::isNumber)) {
      types.add(Type.MIXED);
    }
    return widest(types);
  }

  public boolean isTime(String text) {
    return Conversions.toTime(text, execution.zone()).isPresent();
  }

  /**
   * Converts a value's text with a function that returns NULL for invalid input. Unless this is
   * {@code try_cast}, such failures are counted for a warning.
   */
  public Expression parse(String function, Value value, String wanted) {
    Expression text = asText(value);
    return quiet
        ? call(function, text)
        : call(
            function,
            text,
            Expressions.constant(execution.conversions().numberOf(text, wanted, location)));
  }

  /** A call of the function that takes exactly these types. */
  public Expression call(String name, Expression... arguments) {
    return folded(Expressions.call(name, arguments));
  }

  public Expression compare(Expression left, ComparisonOperator operator, Expression right) {
    return folded(Expressions.compare(left, operator, right));
  }

  /**
   * Folds an operation into a constant if it is deterministic and all its operands are constants.
   * The operands must already be folded.
   */
  public Expression folded(Expression operation) {
    boolean constant =
        operation.children().stream().allMatch(Constant.class::isInstance)
            && Expressions.isDeterministic(operation);
    if (constant && !(operation instanceof Reference)) {
      return guard(
          () ->
              new Constant(operation.type(), Evaluator.valueOf(operation, execution.newContext())));
    }
    if (operation instanceof Expression.Call call && !call.function().has(Trait.LOCAL)) {
      // Preparing the call finds a wrong constant now, while its location is known.
      List<Expression> standIns =
          call.children().stream()
              .map(
                  argument ->
                      argument instanceof Constant ? argument : new Reference(0, argument.type()))
              .toList();
      guard(() -> Evaluator.of(call.withChildren(standIns), execution.newContext()));
    }
    return operation;
  }

  /** Runs the work, and reports any {@link QueryException} at this location in the statement. */
  public <T> T guard(Supplier<T> work) {
    try {
      return work.get();
    } catch (QueryException e) {
      throw SqlError.at(
          location,
          location.excerpt() + ": " + e.getMessage() + " (" + location + ")",
          e.code().sqlState(),
          e);
    }
  }

  private static Type widest(Collection<Type> types) {
    return Stream.concat(WIDEST_FIRST.stream().filter(types::contains), types.stream())
        .findFirst()
        .orElse(Type.NULL);
  }

  /**
   * Converts each element of an array. Text has no direct conversion to BIGINT or DATE, so it goes
   * through DECIMAL or TIMESTAMP.
   */
  private Expression convertElements(Expression array, Type type, Value origin) {
    if (array.type() == type) {
      return array;
    }
    Type from = array.type().element();
    if (ScalarFunctions.find(conversionTo(type.element()), List.of(from)).isPresent()) {
      return call(conversionTo(type), array, Expressions.constant(conversionTo(type.element())));
    }
    if (from != Type.VARCHAR || (type != Type.BIGINT_ARRAY && type != Type.DATE_ARRAY)) {
      throw mismatch(origin, "a " + type.sqlName(), "a CAST of both to VARCHAR[]");
    }
    return convertElements(
        convertElements(
            array, type == Type.DATE_ARRAY ? Type.TIMESTAMP_ARRAY : Type.DECIMAL_ARRAY, origin),
        type,
        origin);
  }

  private static String conversionTo(Type type) {
    return "$to_" + type.name().toLowerCase(Locale.ROOT);
  }

  private SqlError mismatch(Value value, String wanted, String example) {
    return SqlErrorCode.TYPE_MISMATCH.at(
        location,
        location.excerpt()
            + " needs "
            + wanted
            + " where it has a "
            + value.type().sqlName()
            + "; use something like "
            + example);
  }
}
