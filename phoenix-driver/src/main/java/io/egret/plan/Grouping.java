package io.egret.plan;

import static java.util.Objects.requireNonNull;

import io.egret.function.Aggregates;
import io.egret.function.Value;
import io.egret.row.Fold;
import io.egret.row.Slot;
import io.egret.row.Term;
import io.egret.sql.Expr;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Rows as groups, in the order of their keys: computed by the store where it can, else here. */
final class Grouping {
  private final Map<Object, Value> values = new HashMap<>();
  private final Map<Slot, GroupKey> keys = new LinkedHashMap<>();
  private final Map<Slot, Expr.Call> calls = new LinkedHashMap<>();
  private final Map<Slot, Fold> folds = new LinkedHashMap<>();
  private final Relation input;
  private final Binder binder;
  private final Execution execution;

  Grouping(
      Relation input,
      Binder binder,
      Execution execution,
      List<GroupKey> keys,
      List<Expr.Call> aggregates) {
    this.input = input;
    this.binder = binder;
    this.execution = execution;
    keys.forEach(this::addKey);
    aggregates.forEach(this::addAggregate);
  }

  Binder binder() {
    return binder.overGroups(values);
  }

  List<Value> keyValues() {
    return keys.values().stream()
        .map(key -> requireNonNull(values.get(binder.meaning(key.expr()))))
        .toList();
  }

  Relation rows() {
    List<Term> order = keyValues().stream().map(Value::sortable).toList();
    String step =
        "aggregate: "
            + Plan.list(calls.values().stream())
            + (keys.isEmpty()
                ? ""
                : (calls.isEmpty() ? "by " : " by ")
                    + Plan.list(keys.values().stream().map(GroupKey::expr)));
    Plan plan =
        input
            .bareScan()
            .flatMap(
                scan ->
                    new PushAggregation(scan, binder, execution)
                        .plan(keys, calls, "server " + step))
            .orElseGet(() -> onClient(order, "client " + step));
    return Relation.sealed(plan, input.scope(), () -> order);
  }

  private Plan onClient(List<Term> order, String step) {
    Map<Slot, Term> terms = new LinkedHashMap<>();
    keys.forEach((slot, key) -> terms.put(slot, key.value().term()));
    ClientGroups groups =
        new ClientGroups(execution.session().engine(), List.copyOf(keys.keySet()), folds);
    return input.plan().computing(terms).then(step, rows -> groups.of(rows, order));
  }

  private void addKey(GroupKey key) {
    if (!values.containsKey(binder.meaning(key.expr()))) {
      Slot slot = execution.newSlot(key.value().type());
      keys.put(slot, key);
      Value value = key.value().in(slot);
      key.spellings().forEach(spelling -> values.put(binder.meaning(spelling), value));
    }
  }

  private void addAggregate(Expr.Call call) {
    values.computeIfAbsent(
        binder.meaning(call),
        meaning -> {
          Aggregates.Bound bound = Aggregates.bind(binder.invocation(call), () -> eventOrder(call));
          Slot slot = execution.newSlot(bound.fold().type());
          calls.put(slot, call);
          folds.put(slot, bound.fold());
          return new Value(slot.term(), null, bound.mixed());
        });
  }

  private List<Term> eventOrder(Expr.Call call) {
    List<Term> order = input.order().get();
    return order.isEmpty() ? List.of(binder.bind(input.scope().time(call.place())).term()) : order;
  }
}
