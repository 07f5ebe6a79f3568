package io.egret.plan;

import io.egret.event.Reserved;
import io.egret.eventsets.Cursor;
import io.egret.function.Aggregates;
import io.egret.query.Aggregate;
import io.egret.query.Aggregation;
import io.egret.query.TypedColumn;
import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.Slot;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.SqlError;
import io.egret.store.Select;
import io.egret.time.Micros;
import io.egret.time.TimeBuckets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Replaces a grouping straight over a read by one call of {@link StoredSet#aggregate}. */
final class PushAggregation {
  private final EventScan scan;
  private final Binder binder;
  private final Execution execution;

  PushAggregation(EventScan scan, Binder binder, Execution execution) {
    this.scan = scan;
    this.binder = binder;
    this.execution = execution;
  }

  /** The plan, if all keys and arguments are plain columns, but for one bucket of {@code _time}. */
  Optional<Plan> plan(Map<Slot, GroupKey> keys, Map<Slot, Expr.Call> calls, String step) {
    List<GroupKey> all = List.copyOf(keys.values());
    TimeBuckets buckets =
        !all.isEmpty() && isTime(all.get(0).subject()) ? all.get(0).buckets() : null;
    List<GroupKey> others = all.subList(buckets == null ? 0 : 1, all.size());
    Optional<List<TypedColumn>> groups =
        PushConditions.all(others, key -> binder.columnIn(scan, key.expr()));
    Optional<List<Aggregate>> aggregates =
        PushConditions.all(List.copyOf(calls.values()), this::aggregate);
    if (groups.isEmpty() || aggregates.isEmpty()) {
      return Optional.empty();
    }
    Aggregation aggregation = new Aggregation(buckets, groups.get(), aggregates.get());
    List<Slot> slots = Stream.concat(keys.keySet().stream(), calls.keySet().stream()).toList();
    return Optional.of(
        Plan.of(() -> open(aggregation, slots), () -> scan.describe(Select.Order.ANY))
            .then("  " + step, rows -> rows));
  }

  private boolean isTime(Expr expr) {
    return binder
        .columnIn(scan, expr)
        .filter(column -> column.name().equals(Reserved.TIME))
        .isPresent();
  }

  private Optional<Aggregate> aggregate(Expr.Call call) {
    return Aggregates.inStore(call.name())
        .flatMap(
            function ->
                function == Aggregate.Function.COUNT
                        && call.arguments().stream().allMatch(this::isNeverNull)
                    ? Optional.of(new Aggregate(function, null))
                    : binder
                        .columnIn(scan, call.arguments().get(0))
                        .map(column -> new Aggregate(function, column)));
  }

  private boolean isNeverNull(Expr expr) {
    return binder.constant(expr).map(Term::value).isPresent();
  }

  private Rows open(Aggregation aggregation, List<Slot> slots) {
    Cursor<List<@Nullable Object>> groups =
        SqlError.unchecked(() -> scan.set().aggregate(scan.condition(), aggregation));
    return execution.read(() -> toRow(groups.next(), slots), groups::close);
  }

  private static @Nullable Row toRow(@Nullable List<@Nullable Object> group, List<Slot> slots) {
    if (group == null) {
      return null;
    }
    Row row = new Row();
    for (int i = 0; i < slots.size(); i++) {
      Slot slot = slots.get(i);
      Object value = SqlType.widen(group.get(i));
      row.set(
          slot.index(),
          value instanceof Long micros && slot.type().equals(SqlType.TIMESTAMP)
              ? Micros.toInstant(micros)
              : value);
    }
    return row;
  }
}
