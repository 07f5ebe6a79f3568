package io.egret.plan;

import io.egret.event.Reserved;
import io.egret.function.Aggregates;
import io.egret.function.Buckets;
import io.egret.function.Value;
import io.egret.row.Slot;
import io.egret.row.SortKey;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.Query;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Stacks the clauses of one SELECT on its FROM, in the order in which they apply. */
final class BlockPlanner {
  private final Execution execution;
  private final Query.Block block;
  private final SelectList select;
  private Relation rows;
  private Binder binder;
  private List<Value> sortedBy = List.of();

  BlockPlanner(Planner planner, Relation from, Query.Block block) {
    this.execution = planner.execution();
    this.block = block;
    this.select = new SelectList(block.items(), from.scope());
    this.rows = from;
    this.binder = new Binder(planner, from.scope());
  }

  Output plan(boolean outermost, List<Query.SortItem> orderBy, Slice slice) {
    rows = rows.where(block.where().stream().map(select::withAliases).toList(), binder);
    List<GroupKey> keys = GroupKey.of(block, select, binder);
    if (outermost) {
      keys.stream()
          .flatMap(key -> key.standsFor().stream())
          .findFirst()
          .ifPresent(this::showBucket);
    }
    List<Expr> keyed = keys.stream().flatMap(key -> key.spellings().stream()).toList();
    boolean grouped =
        !keys.isEmpty()
            || !block.having().isEmpty()
            || !aggregatesIn(select.expressions()).isEmpty();
    UnaryOperator<Expr> aliases =
        grouped ? expr -> select.withAliasesAbove(keyed, expr, binder) : select::withAliases;
    List<Expr> having = block.having().stream().map(aliases).toList();
    List<Expr> sorted =
        orderBy.stream()
            .map(Query.SortItem::expr)
            .map(
                expr ->
                    select
                        .atPosition(expr)
                        .or(() -> select.aliased(expr))
                        .orElseGet(() -> aliases.apply(expr)))
            .toList();
    if (grouped) {
      group(
          keys,
          aggregatesIn(
              Stream.of(select.expressions(), having, sorted).flatMap(List::stream).toList()));
      rows = rows.where(having, binder);
    }
    if (block.distinct()) {
      group(
          select.expressions().stream().map(expr -> GroupKey.plain(expr, binder)).toList(),
          List.of());
    }
    sort(orderBy, sorted, slice);
    rows = slice.applyTo(rows);
    return project();
  }

  static List<Expr.Call> aggregatesIn(List<Expr> expressions) {
    return expressions.stream()
        .flatMap(
            expr ->
                Aggregates.isAggregate(expr)
                    ? Stream.of((Expr.Call) expr)
                    : aggregatesIn(expr.arguments()).stream())
        .toList();
  }

  private void showBucket(Expr time) {
    Object meaning = binder.meaning(time);
    if (select.expressions().stream().noneMatch(item -> mentions(item, meaning))) {
      select.addFirst(new Query.Item(time, Reserved.TIME));
    }
  }

  private boolean mentions(Expr expr, Object time) {
    if (expr instanceof Expr.Name) {
      return binder.meaning(expr).equals(time);
    }
    return expr.isCallOf(Buckets.GROUPING)
        || (!Aggregates.isAggregate(expr)
            && expr.arguments().stream().anyMatch(part -> mentions(part, time)));
  }

  private void group(List<GroupKey> keys, List<Expr.Call> aggregates) {
    Grouping grouping = new Grouping(rows, binder, execution, keys, aggregates);
    rows = grouping.rows();
    binder = grouping.binder();
    sortedBy = grouping.keyValues();
  }

  private void sort(List<Query.SortItem> items, List<Expr> sorted, Slice slice) {
    EventScan scan = rows.scan();
    if (scan != null
        && items.size() == 1
        && binder
            .columnIn(scan, sorted.get(0))
            .filter(column -> column.name().equals(Reserved.TIME))
            .isPresent()) {
      scan.inEventOrder(items.get(0).descending());
      return;
    }
    List<Value> values = sorted.stream().map(binder::bind).toList();
    boolean ascending = items.stream().noneMatch(item -> item.descending() || item.nullsLast());
    if (ascending && Collections.indexOfSubList(sortedBy, values) == 0) {
      return;
    }
    List<SortKey> keys = new ArrayList<>();
    for (Query.SortItem item : items) {
      keys.add(
          new SortKey(values.get(keys.size()).sortable(), item.descending(), item.nullsLast()));
    }
    // Event order breaks ties. It runs backwards where the time does.
    boolean backwards =
        sortedBy.isEmpty()
            && keys.stream()
                .anyMatch(key -> key.descending() && key.term().type().equals(SqlType.TIMESTAMP));
    rows.order().get().forEach(term -> keys.add(new SortKey(term, backwards, backwards)));
    Plan plan =
        rows.plan()
            .then(
                "client sort: " + Plan.list(sorted.stream()),
                all -> execution.session().engine().sort(all, keys, slice.end()));
    rows = new Relation(plan, rows.scope(), rows.order(), rows.target(), null);
  }

  /** A plain column passes as it is, so that a query above can still push conditions on it. */
  private Output project() {
    List<Column> columns = new ArrayList<>();
    Map<Slot, Term> computed = new LinkedHashMap<>();
    for (Query.Item item : select.items()) {
      String label = select.label(item);
      columns.add(
          binder
              .plainColumn(item.expr())
              .map(column -> column.labelled(label))
              .orElseGet(() -> compute(label, item.expr(), computed)));
    }
    return new Output(rows.with(rows.plan().computing(computed)), columns);
  }

  private Column compute(String label, Expr expr, Map<Slot, Term> computed) {
    Value value = binder.bind(expr);
    if (binder.isGrouped(expr)) {
      return new Column(label, null, () -> value);
    }
    Slot slot = execution.newSlot(value.type());
    computed.put(slot, value.term());
    return new Column(label, null, () -> value.in(slot));
  }
}
