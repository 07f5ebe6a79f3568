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
  private List<Column> series;

  BlockPlanner(Planner planner, Relation from, Query.Block block) {
    this.execution = planner.execution();
    this.block = block;
    this.select = new SelectList(block.items(), from.scope());
    this.rows = from;
    this.series = from.scope().series();
    this.binder = new Binder(planner, from.scope());
  }

  Output plan(boolean outermost, List<Query.SortItem> orderBy, Slice slice) {
    List<Expr> where = block.where().stream().map(select::withAliases).toList();
    GroupBy groupBy = GroupBy.of(block, select, binder);
    boolean grouped =
        !groupBy.keys().isEmpty()
            || !block.having().isEmpty()
            || !Aggregates.in(select.expressions()).isEmpty();
    if (outermost) {
      groupBy.keys().stream()
          .flatMap(key -> key.standsFor().stream())
          .findFirst()
          .ifPresent(this::showBucket);
    }
    List<Expr> keyed = groupBy.keys().stream().flatMap(key -> key.spellings().stream()).toList();
    UnaryOperator<Expr> aliases =
        grouped ? expr -> select.withAliasesAbove(keyed, expr, binder) : select::withAliases;
    UnaryOperator<Expr> spelling =
        groupBy.buckets().isPresent() ? Shorthands::spellOut : expr -> expr;
    List<Expr> having = block.having().stream().map(aliases).map(spelling).toList();
    List<Expr> sorted =
        orderBy.stream().map(item -> select.sortedBy(item.expr(), aliases)).map(spelling).toList();
    select.respell(spelling);

    List<Expr> uses =
        Stream.of(select.expressions(), having, sorted).flatMap(List::stream).toList();
    Events events = BlockEvents.plan(rows, binder, where, groupBy, block.fill(), uses, grouped);
    rows = events.rows();
    binder = events.binder();
    if (grouped) {
      GroupPlanner groups = new GroupPlanner(events, groupBy, block.fill(), uses);
      continueAbove(
          groups.grouping(), groups.rows().where(having, groups.binder()), groups.binder());
      series = seriesOf(groupBy);
    }
    if (block.distinct()) {
      distinct();
    }
    sort(orderBy, sorted, slice);
    rows = slice.applyTo(rows);
    return project();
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

  private void distinct() {
    List<GroupKey> keys =
        select.expressions().stream().map(expr -> GroupKey.plain(expr, binder)).toList();
    Grouping grouping = new Grouping(Events.plain(rows, binder), keys, List.of());
    continueAbove(grouping, grouping.rows(), grouping.binder());
    series = List.of();
  }

  private void continueAbove(Grouping grouping, Relation groups, Binder overGroups) {
    rows = groups;
    binder = overGroups;
    sortedBy = grouping.keyValues();
  }

  /** Buckets make a series for each value of the other keys. */
  private List<Column> seriesOf(GroupBy groupBy) {
    List<Column> columns = new ArrayList<>();
    for (GroupKey key : groupBy.timed().isPresent() ? groupBy.others() : List.<GroupKey>of()) {
      Value value = binder.bind(key.expr());
      columns.add(new Column(select.label(new Query.Item(key.expr(), null)), null, () -> value));
    }
    return columns;
  }

  private void sort(List<Query.SortItem> items, List<Expr> sorted, Slice slice) {
    EventScan scan = rows.scan();
    if (scan != null && items.size() == 1 && binder.isTimeOf(scan, sorted.get(0))) {
      scan.inEventOrder(items.get(0).descending());
      return;
    }
    List<Value> values = sorted.stream().map(binder::bind).toList();
    boolean ascending = items.stream().noneMatch(item -> item.descending() || item.nullsLast());
    boolean streams = values.size() == 1 && rows.plan().ascendsBy(values.get(0).term());
    if (ascending && (streams || Collections.indexOfSubList(sortedBy, values) == 0)) {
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
    return new Output(rows.with(rows.plan().computing(computed)), columns, series);
  }

  private Column compute(String label, Expr expr, Map<Slot, Term> computed) {
    Value value = binder.bind(expr);
    if (binder.isComputed(expr)) {
      return new Column(label, null, () -> value);
    }
    Slot slot = execution.newSlot(value.type());
    computed.put(slot, value.term());
    return new Column(label, null, () -> value.in(slot));
  }
}
