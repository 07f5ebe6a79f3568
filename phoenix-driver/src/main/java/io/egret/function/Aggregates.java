package io.egret.function;

import io.egret.phoenix.PhoenixFunctions;
import io.egret.query.Aggregate;
import io.egret.query.TypedColumn;
import io.egret.row.Fold;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The aggregate functions, as they run on the client. Those of the store give the same values. */
public final class Aggregates {
  /** Its argument, an aggregate, per second of the bucket: what a bare {@code rate} stands for. */
  public static final String BUCKET_RATE = "BUCKET RATE";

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

  private static final Map<String, Aggregate.Distribution> DISTRIBUTIONS =
      Map.of(
          Expr.Call.COUNT_DISTINCT,
          Aggregate.Distribution.COUNT_DISTINCT,
          "approx_count_distinct",
          Aggregate.Distribution.APPROX_COUNT_DISTINCT,
          "approx_percentile",
          Aggregate.Distribution.APPROX_PERCENTILE);

  /** An aggregate, and whether its result is {@linkplain Value#mixed mixed} text. */
  public record Bound(Fold fold, boolean mixed) {}

  private Aggregates() {}

  public static boolean isAggregate(Expr expr) {
    if (!(expr instanceof Expr.Call call) || Functions.isOwn(call.name())) {
      return false;
    }
    return call.isCallOf(BUCKET_RATE)
        || IN_STORE.containsKey(call.name())
        || DISTRIBUTIONS.containsKey(call.name())
        || PhoenixFunctions.isAggregate(call.name(), call.arguments().size());
  }

  /** The outermost aggregates in some expressions. */
  public static List<Expr.Call> in(List<Expr> expressions) {
    return expressions.stream()
        .flatMap(
            expr -> isAggregate(expr) ? Stream.of((Expr.Call) expr) : in(expr.arguments()).stream())
        .toList();
  }

  /** Whether it is one of the aggregates that are 0 over no rows. */
  public static boolean isCount(Expr call) {
    return Stream.of("count", Expr.Call.COUNT_DISTINCT, "approx_count_distinct")
        .anyMatch(call::isCallOf);
  }

  /** The call as the store computes it over a column, if it can. */
  public static Optional<Aggregate> inStore(Invocation call, TypedColumn column) {
    Aggregate.Kind kind =
        DISTRIBUTIONS.containsKey(call.name())
            ? DISTRIBUTIONS.get(call.name())
            : IN_STORE.get(call.name());
    double parameter =
        kind == Aggregate.Distribution.APPROX_PERCENTILE ? Sketched.fraction(call) : 0;
    return Optional.ofNullable(kind).map(function -> new Aggregate(function, column, parameter));
  }

  /** Binds a call. The event order is asked for only by {@code first} and {@code last}. */
  public static Bound bind(Invocation call, Supplier<List<Term>> eventOrder) {
    Aggregate.Function function = IN_STORE.get(call.name());
    if (function == null) {
      return new Bound(other(call), false);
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
    return Stream.concat(IN_STORE.keySet().stream(), DISTRIBUTIONS.keySet().stream())
        .collect(Collectors.toSet());
  }

  private static Fold other(Invocation call) {
    Aggregate.Distribution kind = DISTRIBUTIONS.get(call.name());
    if (kind == null) {
      return call.phoenix().aggregate(call.name(), Functions.phoenixArguments(call), call.place());
    }
    return switch (kind) {
      case COUNT_DISTINCT -> inPhoenix(call, call.takes(1, 1, "count(DISTINCT x)").get(0).term());
      case APPROX_COUNT_DISTINCT -> Sketched.distinctCount(call);
      case APPROX_PERCENTILE -> Sketched.percentile(call);
    };
  }

  private static Fold inPhoenix(Invocation call, Term argument) {
    return call.phoenix().aggregate(call.name(), List.of(argument), call.place());
  }
}
