package io.egret.analyzer.scalar;

import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expressions;
import io.egret.engine.function.ScalarFunctions;
import io.egret.engine.function.kernel.ScalarFunction;
import io.egret.engine.vector.Type;
import io.egret.phoenix.PhoenixFunctions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses among the overloads of a scalar function. A function that the engine lacks is looked up
 * in Phoenix.
 */
final class Overloads {
  private static final int IMPOSSIBLE = 100;

  private Overloads() {}

  /** The signature that needs the mildest conversions, and among equals the first. */
  static Optional<ScalarFunction> best(String name, List<Value> arguments) {
    return ScalarFunctions.named(name).stream()
        .filter(function -> function.takes(arguments.size()))
        .min(
            Comparator.comparingInt(
                function ->
                    IntStream.range(0, arguments.size())
                        .map(i -> cost(arguments.get(i), function.parameter(i)))
                        .sum()));
  }

  /** Empty if neither the engine nor Phoenix has such a function. */
  static Optional<Expression> resolve(String name, Invocation call) {
    int count = call.arguments().size();
    boolean isInternal = name.startsWith("$") && call.name().equals(name);
    ScalarFunction best = isInternal ? null : best(name, call.arguments()).orElse(null);
    if (best == null) {
      return inPhoenix(name, call);
    }
    return Optional.of(
        call.coercions()
            .folded(
                new Expression.Call(
                    best,
                    IntStream.range(0, count)
                        .mapToObj(i -> call.coercions().as(best.parameter(i), call.get(i)))
                        .toList())));
  }

  private static int cost(Value value, Type wanted) {
    Type type = value.type();
    if (type == wanted || type == Type.NULL || (type == Type.MIXED && wanted == Type.VARCHAR)) {
      return 0;
    }
    if (wanted.isArray()) {
      return type.isArray()
          ? cost(Value.of(Expressions.nullOf(type.element())), wanted.element())
          : type.isText() ? 7 + cost(value, wanted.element()) : IMPOSSIBLE;
    }
    return switch (wanted) {
      case DECIMAL ->
          type == Type.BIGINT ? 1 : type.isText() ? 3 : type == Type.DOUBLE ? 5 : IMPOSSIBLE;
      case DOUBLE -> type.isNumber() ? 2 : type.isText() ? 4 : IMPOSSIBLE;
      case BIGINT -> type.isNumber() || type.isText() ? 5 : IMPOSSIBLE;
      case VARCHAR -> type.isDatetime() ? 9 : 6;
      case TIMESTAMP ->
          type == Type.DATE ? 1 : type.isText() ? 7 : type == Type.BIGINT ? 8 : IMPOSSIBLE;
      case DATE, TIME -> type == Type.TIMESTAMP ? 10 : type.isText() ? 8 : IMPOSSIBLE;
      case MIXED, BOOLEAN -> value.hasText() ? 7 : IMPOSSIBLE;
      default -> IMPOSSIBLE;
    };
  }

  private static Optional<Expression> inPhoenix(String name, Invocation call) {
    List<Expression> arguments = new ArrayList<>();
    for (Value argument : call.arguments()) {
      List<Type> accepted =
          PhoenixFunctions.accepted(name, call.arguments().size(), arguments.size());
      Type own =
          switch (argument.type()) {
            case MIXED, TIME -> Type.VARCHAR;
            case DATE -> Type.TIMESTAMP;
            default -> argument.type();
          };
      boolean fits = accepted.contains(own) || (accepted.contains(Type.DECIMAL) && own.isNumber());
      Type type =
          Stream.of(Type.DECIMAL, Type.DOUBLE, Type.BIGINT, Type.VARCHAR, Type.TIMESTAMP)
              .filter(each -> !fits && accepted.contains(each))
              .findFirst()
              .orElse(own);
      arguments.add(call.coercions().as(type, argument));
    }
    return call.coercions()
        .execution()
        .session()
        .functions()
        .call(name, arguments, call.location())
        .map(call.coercions()::folded);
  }
}
