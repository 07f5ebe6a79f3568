package io.egret.plan;

import io.egret.function.Aggregates;
import io.egret.function.FillMethod;
import io.egret.function.SeriesFunctions;
import io.egret.sql.Expr;
import java.util.List;

/**
 * Spells out what is implied under {@code GROUP BY time}.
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
    if (!(expr instanceof Expr.Call typed) || Aggregates.isAggregate(typed)) {
      return expr;
    }
    Expr.Call call =
        new Expr.Call(
            typed.name(),
            typed.arguments().stream().map(Shorthands::spellOut).toList(),
            typed.place());
    if (call.walk().anyMatch(Aggregates::isAggregate)) {
      return call;
    }
    if (FillMethod.of(call).isPresent()) {
      return new Expr.Call(
          call.name(),
          call.arguments().stream().map(field -> wrap("last", field)).toList(),
          call.place());
    }
    if (call.isCallOf(SeriesFunctions.RATE)) {
      return wrap(
          Aggregates.BUCKET_RATE,
          wrap("sum", new Expr.Call(SeriesFunctions.INCREASE, call.arguments(), call.place())));
    }
    return SeriesFunctions.looksBack(call) ? wrap("sum", call) : call;
  }

  private static Expr wrap(String aggregate, Expr argument) {
    return new Expr.Call(aggregate, List.of(argument), argument.place());
  }
}
