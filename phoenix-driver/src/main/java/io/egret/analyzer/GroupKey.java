package io.egret.analyzer;

import io.egret.analyzer.scalar.Buckets;
import io.egret.analyzer.scalar.Invocation;
import io.egret.analyzer.type.Value;
import io.egret.sql.Expr;
import io.egret.time.TimeBuckets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One key of a GROUP BY.
 *
 * @param subject what is bucketed if there are buckets, else the expression itself
 * @param standsFor the time that means this bucket above the grouping, under {@code GROUP BY time}
 */
record GroupKey(
    Expr expr, Value value, Expr subject, @Nullable TimeBuckets buckets, Optional<Expr> standsFor) {
  static GroupKey plain(Expr expr, Binder binder) {
    return new GroupKey(expr, binder.bind(expr), expr, null, Optional.empty());
  }

  /** The expressions that mean this key above the grouping. */
  List<Expr> spellings() {
    return Stream.concat(Stream.of(expr), standsFor.stream()).toList();
  }

  static GroupKey of(Expr expr, boolean closedRight, Binder binder) {
    boolean isShort = Buckets.isShortForm(expr);
    if (!isShort && !expr.isCallOf(Buckets.FUNCTION)) {
      return plain(expr, binder);
    }
    Expr.Call call =
        isShort ? Buckets.spellOut(expr, binder.scope().time(expr.location())) : (Expr.Call) expr;
    Invocation invocation = binder.invocation(call);
    TimeBuckets buckets = Buckets.of(invocation, closedRight);
    Value start =
        Value.of(
            Buckets.startOf(
                buckets, invocation.coercions().asTime(invocation.get(1)), invocation.coercions()));
    Expr time = call.arguments().get(1);
    return new GroupKey(expr, start, time, buckets, isShort ? Optional.of(time) : Optional.empty());
  }
}
