package io.egret.execution;

import io.egret.engine.QueryContext;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.fragment.ScanOrder;
import io.egret.engine.fragment.Stage;
import io.egret.engine.operator.Limit;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.SortKey;
import io.egret.engine.operator.sort.Sort;
import io.egret.engine.vector.Type;
import io.egret.execution.PhysicalStep.Site;
import io.egret.plan.Ordering;
import io.egret.plan.PlanNode.LimitNode;
import io.egret.plan.PlanNode.ScanNode;
import io.egret.plan.PlanNode.SortNode;
import io.egret.plan.Plans;
import io.egret.store.read.SetScan;
import java.util.List;
import java.util.Set;

/**
 * Plans the physical steps of ORDER BY and LIMIT. Under a LIMIT, each stream is first cut down to
 * the rows that could be in the result.
 */
record SortSteps(StepPlanner planner) {
  PhysicalStep limit(LimitNode limit, Set<Reference> needed) {
    PlanExecution planExecution = planner.planExecution();
    PhysicalStep input;
    if (limit.input() instanceof SortNode sort) {
      input = sort(sort, needed, limit.end());
    } else {
      PhysicalStep rows = planner.planExactly(limit.input(), List.copyOf(needed));
      input =
          limit.end() == Long.MAX_VALUE || rows.expected() != Site.SERVER
              ? rows
              : rows.then(
                  new Stage.LimitStage(limit.end()), true, rows.layout(), "limit: " + limit.end());
    }
    String description =
        ((limit.count() == Long.MAX_VALUE ? "" : "limit " + limit.count())
                + (limit.offset() == 0 ? "" : " offset " + limit.offset()))
            .strip();
    return new PhysicalStep(
        List.of(input),
        input.layout(),
        description,
        Site.CLIENT,
        self ->
            RowStreams.of(
                List.of(
                    self.measure(
                        Operator.lazy(() -> input.open().inTurn()),
                        rows -> new Limit(rows, limit.offset(), limit.count()))),
                planExecution));
  }

  /** Only the first {@code wanted} rows of the result are sure to be right. */
  PhysicalStep sort(SortNode sort, Set<Reference> needed, long wanted) {
    PlanExecution planExecution = planner.planExecution();
    List<Expression> columns =
        StepPlanner.columnsOf(
            sort.input(), needed, sort.order().stream().map(Ordering::expression));
    List<SortKey> keys = keysOf(sort.order(), columns);
    PhysicalStep input = planner.planExactly(sort.input(), columns);
    List<Type> types = input.types();
    String order =
        planExecution.symbols().describe(sort.order().stream().map(Ordering::expression).toList());
    // Where the servers cannot cut a scan's streams, its order lets the sort stop early instead.
    if (wanted > 0
        && wanted <= Stage.TopNStage.MAX_LIMIT
        && (input.expected() == Site.SERVER || !sort.followsScan())) {
      Stage.TopNStage top = new Stage.TopNStage(types, keys, (int) wanted, sort.followsScan());
      PhysicalStep partial = input.then(top, true, input.layout(), "top " + wanted + ": " + order);
      return new PhysicalStep(
          List.of(partial),
          input.layout(),
          "sort: " + order,
          Site.CLIENT,
          self ->
              RowStreams.of(
                  List.of(
                      self.measure(
                          partial.open().inAnyOrder(),
                          rows ->
                              new Sort(
                                  top.newCombiner(planExecution.contextOf(self)).over(rows),
                                  types,
                                  keys,
                                  planExecution.contextOf(self)))),
                  planExecution));
    }
    if (sort.followsScan() && isStoredOrder(sort)) {
      return input;
    }
    return new PhysicalStep(
        List.of(input),
        input.layout(),
        (sort.followsScan() ? "merge by time: " : "sort: ") + order,
        Site.CLIENT,
        self -> {
          QueryContext context = planExecution.contextOf(self);
          RowStreams streams = input.open();
          return RowStreams.of(
              List.of(
                  sort.followsScan()
                      ? self.measure(
                          List.of(),
                          none -> scanOf(sort).sort(streams.operators(), types, keys, context))
                      : self.measure(
                          streams.inAnyOrder(), rows -> new Sort(rows, types, keys, context))),
              planExecution);
        });
  }

  static List<SortKey> keysOf(List<Ordering> order, List<Expression> columns) {
    return order.stream()
        .map(
            term ->
                new SortKey(
                    columns.indexOf(term.expression()), term.descending(), term.nullsLast()))
        .toList();
  }

  /** One series is one stream, which comes in event order. */
  private static boolean isStoredOrder(SortNode sort) {
    ScanNode scan = Plans.scanOf(sort.input()).orElseThrow();
    return scan.source().isOneSeries(scan.filter())
        && sort.order()
            .equals(Ordering.of(scan.source().eventOrder(), scan.order() == ScanOrder.BACKWARD));
  }

  private static SetScan scanOf(SortNode sort) {
    ScanNode node = Plans.scanOf(sort.input()).orElseThrow();
    return node.source().set().scan(node.source().filterOf(node.filter()), node.order());
  }
}
