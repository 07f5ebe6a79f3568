package io.egret.plan;

import io.egret.function.Value;
import io.egret.operator.CountWindows;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.Problem;
import io.egret.sql.Query;
import io.egret.time.TimeBuckets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a GROUP BY.
 *
 * @param keys in the order that sorts the groups, buckets or windows first
 * @param others the keys that tell series of buckets or windows apart; all, if there are neither
 */
record GroupBy(List<GroupKey> keys, List<GroupKey> others, @Nullable CountWindows windows) {
  static GroupBy of(Query.Block block, SelectList select, Binder binder) {
    List<Expr> counts =
        block.groupBy().stream().filter(expr -> expr.isCallOf(Expr.Call.COUNT_WINDOW)).toList();
    List<GroupKey> keys =
        block.groupBy().stream()
            .filter(expr -> !counts.contains(expr))
            .map(expr -> select.atPosition(expr).orElseGet(() -> select.withAliases(expr)))
            .map(expr -> GroupKey.of(expr, block.closedRight(), binder))
            .sorted(Comparator.comparing(key -> key.buckets() == null))
            .toList();
    boolean bucketed = !keys.isEmpty() && keys.get(0).buckets() != null;
    if (block.closedRight() && !bucketed) {
      throw Problem.GROUPING.at(
          block.groupBy().get(0).place(),
          "CLOSED RIGHT needs a bucket, as in GROUP BY time(1d) CLOSED RIGHT");
    }
    List<Expr> timed =
        Stream.concat(
                counts.stream(),
                keys.stream().filter(key -> key.standsFor().isPresent()).map(GroupKey::expr))
            .toList();
    if (timed.size() > 1) {
      throw Problem.GROUPING.at(
          timed.get(1).place(),
          "GROUP BY takes one time(...) or count(...); write another as time_bucket('1h', _time)");
    }
    return counts.isEmpty()
        ? new GroupBy(keys, keys.subList(bucketed ? 1 : 0, keys.size()), null)
        : ofWindows(counts.get(0), keys, binder);
  }

  boolean isWindows() {
    return windows != null;
  }

  /** The key that is a bucket or the start of a window. */
  Optional<GroupKey> timed() {
    return keys.size() > others.size() ? Optional.of(keys.get(0)) : Optional.empty();
  }

  Optional<TimeBuckets> buckets() {
    return timed().map(GroupKey::buckets);
  }

  /** Adds the step that gives events their windows, if there are any. */
  Plan markWindows(Plan ordered, Term time) {
    CountWindows step = windows;
    List<Term> series = others.stream().map(key -> key.value().term()).toList();
    return step == null
        ? ordered
        : ordered.then(
            "client windows: " + step.size() + " events each",
            rows -> step.applyTo(rows, time, series));
  }

  private static GroupBy ofWindows(Expr count, List<GroupKey> others, Binder binder) {
    Execution execution = binder.execution();
    CountWindows windows =
        new CountWindows(
            size(count, binder),
            execution.newSlot(SqlType.TIMESTAMP),
            execution.newSlot(SqlType.BIGINT));
    Expr time = binder.scope().time(count.place());
    Expr number = new Expr.Call(Expr.Call.COUNT_WINDOW, List.of(), count.place());
    List<GroupKey> keys = new ArrayList<>(others);
    keys.add(
        0, new GroupKey(count, Value.of(windows.start().term()), time, null, Optional.of(time)));
    keys.add(
        new GroupKey(number, Value.of(windows.number().term()), number, null, Optional.empty()));
    return new GroupBy(keys, others, windows);
  }

  private static long size(Expr count, Binder binder) {
    if (count.arguments().size() == 1
        && binder.constant(count.arguments().get(0)).map(Term::value).orElse(null)
            instanceof Long size
        && size > 0) {
      return size;
    }
    throw Problem.BAD_VALUE.at(
        count.place(),
        count.place().excerpt()
            + " needs a whole number of events above zero, as in GROUP BY count(100)");
  }
}
