package io.egret.analyzer;

import io.egret.sql.Expr;
import java.util.List;

/**
 * Expands the shorthands that are allowed under {@code GROUP BY time}.
 *
 * <pre>
 * delta(x), increase(x)   become   sum(delta(x)), sum(increase(x))
 * rate(x)                 becomes  sum(increase(x)) per second of the bucket
 * prepolation(x)          becomes  prepolation(last(x)), and likewise the other fills
 * </pre>
 */
final class Shorthands {
  private Shorthands() {}

  static Expr spellOut(Expr expr) {
    if (!(expr instanceof Expr.Call typed) || AggregateCalls.isAggregate(typed)) {
      return expr;
    }
    Expr.Call call = typed.map(Shorthands::spellOut);
    if (call.walk().anyMatch(AggregateCalls::isAggregate)) {
      return call;
    }
    if (FillCalls.of(call).isPresent()) {
      return new Expr.Call(
          call.name(),
          call.arguments().stream().map(field -> wrap("last", field)).toList(),
          call.location());
    }
    if (call.isCallOf("rate")) {
      return wrap(
          AggregateCalls.BUCKET_RATE,
          wrap(
              "sum",
              new Expr.Call("increase", call.arguments(), call.modifiers(), call.location())));
    }
    return SeriesCall.looksBack(call) ? wrap("sum", call) : call;
  }

  private static Expr wrap(String aggregate, Expr argument) {
    return new Expr.Call(aggregate, List.of(argument), argument.location());
  }
}
