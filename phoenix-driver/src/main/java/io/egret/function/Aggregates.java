package io.egret.function;

import io.egret.phoenix.PhoenixFunctions;
import io.egret.query.Aggregate;
import io.egret.row.Fold;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The aggregate functions, as they run on the client. Those of the store give the same values. */
public final class Aggregates {
  private static final Map<String, Aggregate.Function> IN_STORE =
      Map.of(
          "count", Aggregate.Function.COUNT,
          "sum", Aggregate.Function.SUM,
          "avg", Aggregate.Function.AVG,
          "min", Aggregate.Function.MIN,
          "max", Aggregate.Function.MAX,
          "deviation", Aggregate.Function.STDDEV_POP,
          "stddev_pop", Aggregate.Function.STDDEV_POP,
          "stddev_samp", Aggregate.Function.STDDEV_SAMP,
          "first", Aggregate.Function.FIRST,
          "last", Aggregate.Function.LAST);

  /** An aggregate, and whether its result is {@linkplain Value#mixed mixed} text. */
  public record Bound(Fold fold, boolean mixed) {}

  private Aggregates() {}

  public static boolean isAggregate(Expr expr) {
    if (!(expr instanceof Expr.Call call) || Functions.isOwn(call.name())) {
      return false;
    }
    return IN_STORE.containsKey(call.name())
        || PhoenixFunctions.isAggregate(call.name(), call.arguments().size());
  }

  /** The store's function of that name. */
  public static Optional<Aggregate.Function> inStore(String name) {
    return Optional.ofNullable(IN_STORE.get(name));
  }

  /** Binds a call. The event order is asked for only by {@code first} and {@code last}. */
  public static Bound bind(Invocation call, Supplier<List<Term>> eventOrder) {
    Aggregate.Function function = IN_STORE.get(call.name());
    if (function == null) {
      return new Bound(
          call.phoenix().aggregate(call.name(), Functions.phoenixArguments(call), call.place()),
          false);
    }
    boolean countsRows = function == Aggregate.Function.COUNT && call.arguments().isEmpty();
    Value value = countsRows ? Value.constant(true) : call.takes(1, 1, call.name() + "(x)").get(0);
    return switch (function) {
      case COUNT ->
          new Bound(inPhoenix(call, value.term().map(SqlType.BOOLEAN, any -> true)), false);
      case SUM, AVG ->
          new Bound(
              Sum.fold(call.use().asNumber(value), function == Aggregate.Function.AVG), false);
      case STDDEV_POP, STDDEV_SAMP ->
          new Bound(
              Deviation.fold(
                  call.use().asNumber(value), function == Aggregate.Function.STDDEV_SAMP),
              false);
      case MIN, MAX ->
          new Bound(
              value.mixed()
                  ? Extreme.ofMixed(value.term(), function == Aggregate.Function.MAX)
                  : inPhoenix(call, value.term()),
              value.mixed());
      case FIRST, LAST ->
          new Bound(
              Extreme.by(eventOrder.get(), value.term(), function == Aggregate.Function.LAST),
              value.mixed());
    };
  }

  static Set<String> names() {
    return IN_STORE.keySet();
  }

  private static Fold inPhoenix(Invocation call, Term argument) {
    return call.phoenix().aggregate(call.name(), List.of(argument), call.place());
  }
}
