package io.egret.plan;

import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import io.egret.eventsets.Cursor;
import io.egret.function.Aggregates;
import io.egret.function.SeriesFunctions;
import io.egret.history.SeriesAggregation;
import io.egret.query.Aggregate;
import io.egret.query.Aggregation;
import io.egret.query.Condition;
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
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Replaces a grouping straight over a read by one aggregation in the store. */
final class PushAggregation {
  private final EventScan scan;
  private final Execution execution;
  private final Aggregation aggregation;
  private final List<Slot> slots;
  private final boolean followsSeries;

  private PushAggregation(
      EventScan scan, Execution execution, Aggregation aggregation, List<Slot> slots) {
    this.scan = scan;
    this.execution = execution;
    this.aggregation = aggregation;
    this.slots = slots;
    this.followsSeries =
        aggregation.aggregates().stream()
            .anyMatch(aggregate -> aggregate.function() instanceof Aggregate.Step);
  }

  /**
   * Present if all keys and arguments are plain columns, but for one bucket of {@code _time} and
   * the sums of a column's {@code delta} or {@code increase} per key.
   */
  static Optional<PushAggregation> of(
      EventScan scan, Binder binder, Map<Slot, GroupKey> keys, Map<Slot, Expr.Call> calls) {
    List<GroupKey> all = List.copyOf(keys.values());
    TimeBuckets buckets =
        !all.isEmpty() && binder.isTimeOf(scan, all.get(0).subject()) ? all.get(0).buckets() : null;
    List<GroupKey> others = all.subList(buckets == null ? 0 : 1, all.size());
    List<Slot> slots = Stream.concat(keys.keySet().stream(), calls.keySet().stream()).toList();
    return PushConditions.all(others, key -> binder.columnIn(scan, key.expr()))
        .flatMap(
            groups ->
                PushConditions.all(
                        List.copyOf(calls.values()), call -> aggregate(call, scan, binder))
                    .map(aggregates -> new Aggregation(buckets, groups, aggregates)))
        .map(aggregation -> new PushAggregation(scan, binder.execution(), aggregation, slots));
  }

  Plan plan(Stretch range, String step) {
    return Plan.of(() -> open(range), () -> scan.describe(range, Select.Order.ANY))
        .then("  " + step, rows -> rows);
  }

  Rows open(Stretch stretch) {
    if (followsSeries) {
      Iterator<List<@Nullable Object>> groups =
          SqlError.unchecked(
                  () ->
                      SeriesAggregation.rows(
                          scan.events(), wholeSeries(stretch.times()), aggregation))
              .iterator();
      return execution.read(() -> groups.hasNext() ? toRow(groups.next()) : null, () -> {});
    }
    Cursor<List<@Nullable Object>> groups =
        SqlError.unchecked(() -> scan.events().aggregate(scan.condition(stretch), aggregation));
    return execution.read(() -> toRow(groups.next()), groups::close);
  }

  /**
   * Hints would take events out of a series. The OR keeps the look-back from passing a bound that a
   * derived table has set.
   */
  private Condition wholeSeries(TimeRange times) {
    return new Condition.And(
        List.of(
            new Condition.Or(List.of(scan.condition(Stretch.ALL))), new Condition.During(times)));
  }

  private static Optional<Aggregate> aggregate(Expr.Call call, EventScan scan, Binder binder) {
    if (call.isCallOf("count")
        && call.arguments().stream()
            .allMatch(argument -> binder.constant(argument).map(Term::value).isPresent())) {
      return Optional.of(new Aggregate(Aggregate.Function.COUNT, null));
    }
    if (call.isCallOf("sum")
        && call.arguments().get(0) instanceof Expr.Call inner
        && SeriesFunctions.isSeries(inner)) {
      return sumOfSteps(SeriesCall.of(inner), scan, binder);
    }
    return call.arguments().stream()
        .findFirst()
        .flatMap(argument -> binder.columnIn(scan, argument))
        .flatMap(column -> Aggregates.inStore(binder.invocation(call), column));
  }

  private static Optional<Aggregate> sumOfSteps(SeriesCall call, EventScan scan, Binder binder) {
    boolean perKey =
        PushConditions.all(
                call.seriesIn(binder.scope()),
                name -> binder.columnIn(scan, name).map(TypedColumn::name))
            .equals(Optional.of(List.of(Reserved.KEY)));
    return binder
        .columnIn(scan, call.argument())
        .filter(column -> perKey)
        .flatMap(column -> SeriesFunctions.sumInStore(binder.invocation(call.bare()), column));
  }

  private @Nullable Row toRow(@Nullable List<@Nullable Object> group) {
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
