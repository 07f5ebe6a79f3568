package io.egret.plan;

import static java.util.Objects.requireNonNull;

import io.egret.event.TimeRange;
import io.egret.function.Aggregates;
import io.egret.function.Value;
import io.egret.operator.Grid;
import io.egret.row.Fold;
import io.egret.row.Rows;
import io.egret.row.Slot;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.series.Differences;
import io.egret.sql.Expr;
import io.egret.time.Micros;
import io.egret.time.TimeBuckets;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Rows as groups, in the order of their keys: computed by the store where it can, else here. */
final class Grouping {
  private final Map<Object, Value> values = new HashMap<>();
  private final Map<Slot, GroupKey> keys = new LinkedHashMap<>();
  private final Map<Object, Slot> keySlots = new HashMap<>();
  private final Map<Slot, Expr.Call> calls = new LinkedHashMap<>();
  private final Map<Slot, Fold> folds = new LinkedHashMap<>();
  private final Events events;
  private final Relation input;
  private final Binder binder;
  private final Execution execution;
  private final List<Term> order;
  private final Optional<PushAggregation> pushed;

  Grouping(Events events, List<GroupKey> keys, List<Expr.Call> aggregates) {
    this.events = events;
    this.input = events.rows();
    this.binder = events.binder();
    this.execution = binder.execution();
    keys.forEach(this::addKey);
    aggregates.forEach(this::addAggregate);
    this.order = keyValues().stream().map(Value::sortable).toList();
    this.pushed =
        events.bareScan().flatMap(scan -> PushAggregation.of(scan, binder, this.keys, calls));
  }

  Binder binder() {
    return binder.overGroups(values);
  }

  List<Value> keyValues() {
    return keys.values().stream().map(this::valueOf).toList();
  }

  Value valueOf(GroupKey key) {
    return requireNonNull(values.get(binder.meaning(key.expr())));
  }

  Slot slotOf(GroupKey key) {
    return requireNonNull(keySlots.get(binder.meaning(key.expr())));
  }

  Relation rows() {
    String step =
        "aggregate: "
            + Plan.list(calls.values().stream())
            + (keys.isEmpty()
                ? ""
                : (calls.isEmpty() ? "by " : " by ")
                    + Plan.list(keys.values().stream().map(GroupKey::expr)));
    Plan plan =
        pushed
            .map(store -> store.plan(events.range(), "server " + step))
            .orElseGet(() -> input.plan().then("client " + step, this::onClient));
    return Relation.sealed(plan, input.scope(), () -> order);
  }

  /** The groups of a stretch outside the range. */
  Rows over(Stretch stretch) {
    return pushed.map(store -> store.open(stretch)).orElseGet(() -> onClient(events.read(stretch)));
  }

  private Rows onClient(Rows rows) {
    Rows keyed =
        rows.peek(
            row ->
                keys.forEach(
                    (slot, key) -> row.set(slot.index(), key.value().term().evaluate(row))));
    return new ClientGroups(execution.session().engine(), List.copyOf(keys.keySet()), folds)
        .of(keyed, order);
  }

  private void addKey(GroupKey key) {
    if (!values.containsKey(binder.meaning(key.expr()))) {
      Slot slot = execution.newSlot(key.value().type());
      keys.put(slot, key);
      Value value = key.value().in(slot);
      for (Expr spelling : key.spellings()) {
        values.put(binder.meaning(spelling), value);
        keySlots.put(binder.meaning(spelling), slot);
      }
    }
  }

  private Value addAggregate(Expr.Call call) {
    Value value = values.get(binder.meaning(call));
    if (value == null) {
      value =
          call.isCallOf(Aggregates.BUCKET_RATE)
              ? perSecond(addAggregate((Expr.Call) call.arguments().get(0)))
              : fold(call);
      values.put(binder.meaning(call), value);
    }
    return value;
  }

  private Value fold(Expr.Call call) {
    Aggregates.Bound bound = Aggregates.bind(binder.invocation(call), () -> eventOrder(call));
    Slot slot = execution.newSlot(bound.fold().type());
    calls.put(slot, call);
    folds.put(slot, bound.fold());
    return new Value(slot.term(), null, bound.mixed());
  }

  private Value perSecond(Value amount) {
    GroupKey key = keys.values().iterator().next();
    TimeBuckets buckets = requireNonNull(key.buckets());
    return Value.of(
        amount
            .term()
            .combine(
                valueOf(key).term(),
                SqlType.DOUBLE,
                (sum, label) -> {
                  TimeRange times = Grid.timesOf(buckets, Micros.of((Instant) label));
                  return SqlType.widen(
                      Differences.perSecond((Number) sum, times.end() - times.start()));
                }));
  }

  private List<Term> eventOrder(Expr.Call call) {
    List<Term> order = input.order().get();
    return order.isEmpty() ? List.of(binder.bind(input.scope().time(call.place())).term()) : order;
  }
}
