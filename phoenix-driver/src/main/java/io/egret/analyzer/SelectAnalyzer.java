package io.egret.analyzer;

import io.egret.analyzer.scalar.Buckets;
import io.egret.analyzer.scalar.EpochBuckets;
import io.egret.analyzer.scope.NamedColumn;
import io.egret.analyzer.scope.Output;
import io.egret.analyzer.scope.Relation;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.event.Reserved;
import io.egret.plan.Ordering;
import io.egret.plan.PlanNode.LimitNode;
import io.egret.plan.PlanNode.ProjectNode;
import io.egret.plan.PlanNode.SortNode;
import io.egret.plan.Symbols;
import io.egret.sql.Expr;
import io.egret.sql.Modifiers;
import io.egret.sql.Query;
import io.egret.sql.SourceLocation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Plans one SELECT, by adding its clauses on top of its FROM in the order in which SQL evaluates
 * them.
 */
final class SelectAnalyzer {
  private final Symbols symbols;
  private final Query.Select specification;
  private final SelectList select;
  private Relation rows;
  private Binder binder;
  private List<NamedColumn> series;

  SelectAnalyzer(Analyzer analyzer, Relation from, Query.Select specification) {
    analyzer.execution().countSelect(specification.location());
    this.symbols = analyzer.symbols();
    this.specification = specification;
    this.binder = new Binder(analyzer, from.scope());
    this.select = new SelectList(specification.items(), binder);
    this.rows = from;
    this.series = from.scope().series();
  }

  /** With {@code needsOrder}, rows that promise an order are sorted even without ORDER BY. */
  Output analyze(
      boolean showsBucket,
      boolean needsOrder,
      List<Query.SortItem> typedOrder,
      Analyzer.RowRange range) {
    List<Expr> where = specification.where().stream().map(select::withAliases).toList();
    GroupingSets typed = GroupBy.setsOf(specification, select);
    GroupingSets sets =
        typed.sets().size() == 1 ? typed.map(key -> EpochBuckets.groupedBy(key, binder)) : typed;
    Windows beforeGrouping = new Windows(rows, symbols);
    binder = beforeGrouping.bind(sets.keys(), binder);
    GroupBy groupBy = GroupBy.of(specification, sets, binder);
    if (showsBucket) {
      groupBy.keys().stream()
          .flatMap(key -> key.standsFor().stream())
          .findFirst()
          .ifPresent(this::showBucket);
    }
    boolean grouped =
        specification.groupBy().stream().anyMatch(item -> !(item instanceof Expr.Star))
            || !groupBy.keys().isEmpty()
            || !specification.having().isEmpty()
            || !AggregateCalls.in(select.expressions()).isEmpty();

    List<Expr> keyed = groupBy.keys().stream().flatMap(key -> key.spellings().stream()).toList();
    UnaryOperator<Expr> aliases =
        grouped ? expr -> select.withAliasesAbove(keyed, expr) : select::withAliases;
    UnaryOperator<Expr> spelling =
        groupBy.buckets().isPresent() ? Shorthands::spellOut : expr -> expr;
    UnaryOperator<Expr> sortKey = expr -> spelling.apply(select.sortedBy(expr, aliases));
    List<Expr> having = specification.having().stream().map(aliases).map(spelling).toList();
    List<Query.SortItem> orderBy =
        typedOrder.stream()
            .flatMap(
                item ->
                    (item.expr() instanceof Expr.Star
                            ? select.expressions().stream().map(spelling)
                            : Stream.of(sortKey.apply(item.expr())))
                        .map(expr -> new Query.SortItem(expr, item.descending(), item.nullsLast())))
            .toList();
    List<Expr> qualify = specification.qualify().stream().map(aliases).map(spelling).toList();
    List<Expr> firstOfEach =
        firstOfEach(specification.distinctOn().stream().map(sortKey).toList(), orderBy);
    select.respell(spelling);
    List<Expr> results =
        Stream.of(
                select.expressions(), qualify, orderBy.stream().map(Query.SortItem::expr).toList())
            .flatMap(List::stream)
            .toList();
    List<Expr> uses = Stream.of(results, having, firstOfEach).flatMap(List::stream).toList();

    AnalyzedEvents events =
        EventAnalyzer.analyze(rows, binder, where, groupBy, specification.fill(), uses, grouped);
    rows = events.rows();
    binder = events.binder();
    if (grouped) {
      Binder withWindows =
          beforeGrouping.bind(
              AggregateCalls.in(uses).stream().flatMap(call -> call.children().stream()).toList(),
              binder);
      GroupAnalyzer groups =
          new GroupAnalyzer(
              events.with(beforeGrouping, withWindows), groupBy, specification.fill(), uses);
      binder = groups.binder();
      rows = groups.rows().where(having, binder::condition);
      series = seriesOf(groupBy);
    }
    addWindows(results, qualify);
    generateRows();
    addWindows(firstOfEach, firstOfEach);
    if (specification.distinct()) {
      distinct();
    }
    if (!orderBy.isEmpty() || (needsOrder && rows.promisesOrder())) {
      sort(orderBy);
    }
    rows = rows.with(LimitNode.of(rows.plan(), range.offset(), range.count()));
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
        || (!AggregateCalls.isAggregate(expr)
            && expr.arguments().stream().anyMatch(part -> mentions(part, time)));
  }

  /** The condition that DISTINCT ON stands for, if there is one. */
  private List<Expr> firstOfEach(List<Expr> keys, List<Query.SortItem> orderBy) {
    SourceLocation location = specification.location();
    Expr number =
        Expr.Call.of("row_number", location)
            .with(Modifiers.NONE.withOver(new Modifiers.Over(keys, orderBy, null)));
    return keys.isEmpty()
        ? List.of()
        : List.of(Expr.Call.of("=", location, number, new Expr.Literal(1L, location)));
  }

  private void addWindows(List<Expr> uses, List<Expr> conditions) {
    Windows windows = new Windows(rows, symbols);
    binder = windows.bind(uses, binder);
    rows = rows.with(windows.over(rows.plan())).where(conditions, binder::condition);
  }

  /** Several calls of {@code unnest} in the select list go side by side. */
  private void generateRows() {
    List<Expr> calls =
        select.expressions().stream().flatMap(Expr::walk).filter(Generators::isGenerator).toList();
    if (!calls.isEmpty()) {
      Generators generators = new Generators(binder);
      calls.forEach(call -> binder = binder.with(call, generators.add((Expr.Call) call).get(0)));
      rows = generators.over(rows);
    }
  }

  private void distinct() {
    List<GroupKey> keys =
        select.expressions().stream().map(expr -> GroupKey.plain(expr, binder)).toList();
    Grouping grouping = new Grouping(rows, binder, keys, GroupingSets.of(List.of()), List.of());
    rows = grouping.rows();
    binder = grouping.binder();
    series = List.of();
  }

  /** Buckets make a series for each value of the other keys. */
  private List<NamedColumn> seriesOf(GroupBy groupBy) {
    List<NamedColumn> columns = new ArrayList<>();
    for (GroupKey key : groupBy.timed().isPresent() ? groupBy.others() : List.<GroupKey>of()) {
      columns.add(
          NamedColumn.of(select.label(new Query.Item(key.expr(), null)), binder.bind(key.expr())));
    }
    return columns;
  }

  private void sort(List<Query.SortItem> items) {
    List<Ordering> order =
        items.isEmpty() ? Ordering.of(rows.order(), false) : rows.breakingTies(binder.order(items));
    rows = new Relation(SortNode.of(rows.plan(), order), rows.scope(), rows.order(), false, order);
  }

  /** A plain column passes as it is, so that a query above can still push conditions on it. */
  private Output project() {
    List<NamedColumn> columns = new ArrayList<>();
    Map<Reference, Expression> computed = new LinkedHashMap<>();
    for (Query.Item item : select.items()) {
      String label = select.label(item);
      columns.add(
          binder
              .plainColumn(item.expr())
              .map(column -> column.labelled(label))
              .orElseGet(() -> compute(label, item.expr(), computed)));
    }
    return new Output(rows.with(ProjectNode.of(rows.plan(), computed)), columns, series);
  }

  private NamedColumn compute(String label, Expr expr, Map<Reference, Expression> computed) {
    Value value = binder.bind(expr);
    Reference column =
        value.expression() instanceof Reference known && !symbols.isParameter(known)
            ? known
            : symbols.add(label, value.type());
    if (!column.equals(value.expression())) {
      computed.put(column, value.expression());
    }
    return NamedColumn.of(label, value.in(column));
  }
}
