package io.egret.execution;

import static java.util.Objects.requireNonNull;

import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.fragment.Stage;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.fill.GapFill;
import io.egret.engine.operator.fill.OuterValues;
import io.egret.engine.operator.window.Window;
import io.egret.engine.operator.window.WindowSpec;
import io.egret.engine.series.WindowCall;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vectors;
import io.egret.event.TimeRange;
import io.egret.execution.PhysicalStep.Site;
import io.egret.plan.LookBack;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.AggregateNode;
import io.egret.plan.PlanNode.FillNode;
import io.egret.plan.PlanNode.LimitNode;
import io.egret.plan.PlanNode.WindowNode;
import io.egret.plan.Plans;
import io.egret.plan.WindowExpression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plans the physical steps of series functions and gap fill, including their reads outside the
 * query's time range.
 */
record SeriesSteps(StepPlanner planner) {
  /** One step for a series function, and for those right below it that run along the same rows. */
  PhysicalStep window(WindowNode top, Set<Reference> needed) {
    List<WindowNode> nodes = new ArrayList<>(List.of(top));
    while (nodes.get(0).input() instanceof WindowNode lower && runsBeside(lower, nodes)) {
      nodes.add(0, lower);
    }
    WindowExpression first = top.call();
    boolean portable = first.function().looksBack();
    Expression time =
        portable || top.range().equals(TimeRange.ALL)
            ? first.time()
            : Expressions.caseOf(
                Expressions.during(first.time(), top.range()),
                first.time(),
                Expressions.nullOf(Type.TIMESTAMP));
    PlanNode rows = nodes.get(0).input();
    List<Expression> columns =
        StepPlanner.columnsOf(
            rows,
            needed,
            Stream.of(
                    first.partition().stream(),
                    Stream.of(time),
                    nodes.stream().flatMap(node -> node.call().arguments().stream()))
                .flatMap(Function.identity()));
    PhysicalStep input = planner.planExactly(rows, columns);
    WindowSpec spec =
        new WindowSpec(
            StepPlanner.positionsOf(first.partition(), columns),
            Expressions.typesOf(first.partition()),
            columns.indexOf(time),
            nodes.stream()
                .map(WindowNode::call)
                .map(
                    call ->
                        new WindowCall(
                            call.function(),
                            StepPlanner.positionsOf(call.arguments(), columns),
                            call.constants()))
                .toList());
    boolean looksBack = top.lookBack() != null && top.range().start() > TimeRange.ALL.start();
    return new PhysicalStep(
        List.of(input),
        StepPlanner.join(input.layout(), nodes.stream().map(WindowNode::result).toList()),
        nodes.stream().map(node -> node.call().description()).collect(Collectors.joining("; "))
            + (looksBack ? ", from the last value before the range" : ""),
        portable && input.expected() == Site.SERVER ? Site.SERVER_IF_AGGREGATED : Site.CLIENT,
        self -> {
          Map<Expression, List<Batch>> earlier = new HashMap<>();
          for (WindowNode node : looksBack ? nodes : List.<WindowNode>of()) {
            earlier.computeIfAbsent(
                node.call().arguments().get(0), value -> seeds(node, rows, columns));
          }
          Supplier<Window> seeded =
              () -> {
                Window window = new Window(spec, planner.planExecution().contextOf(self));
                earlier.values().forEach(seeds -> seeds.forEach(window::seed));
                return window;
              };
          return input
              .open()
              .then(
                  new StepStage(
                      new Stage.PartialWindowStage(spec, input.types()),
                      self,
                      batches -> batches.then(seeded.get()),
                      seeded),
                  portable);
        });
  }

  private static boolean runsBeside(WindowNode lower, List<WindowNode> uppers) {
    WindowNode upper = uppers.get(0);
    return lower.call().partition().equals(upper.call().partition())
        && lower.call().time().equals(upper.call().time())
        && lower.range().equals(upper.range())
        && (lower.lookBack() == null) == (upper.lookBack() == null)
        && lower.call().function().looksBack() == upper.call().function().looksBack()
        && uppers.stream()
            .noneMatch(
                node -> Expressions.references(node.call().arguments()).contains(lower.result()));
  }

  PhysicalStep fill(FillNode fill) {
    PlanExecution planExecution = planner.planExecution();
    List<Expression> columns =
        Stream.<Expression>concat(
                fill.keys().stream(), fill.columns().values().stream().map(LookBack::value))
            .toList();
    PhysicalStep input = planner.planExactly(fill.input(), columns);
    return new PhysicalStep(
        List.of(input),
        StepPlanner.join(fill.keys(), List.copyOf(fill.columns().keySet())),
        fill.description(),
        Site.CLIENT,
        self ->
            RowStreams.of(
                List.of(
                    self.measure(
                        input.open().inAnyOrder(),
                        groups ->
                            new GapFill(
                                groups,
                                fill.spec(),
                                outerValues(fill),
                                planExecution.contextOf(self)))),
                planExecution));
  }

  /** Each series' last value before the range, laid out like the window's input. */
  private List<Batch> seeds(WindowNode node, PlanNode input, List<Expression> columns) {
    LookBack lookBack = requireNonNull(node.lookBack());
    PlanExecution planExecution = planner.planExecution();
    WindowExpression call = node.call();
    TimeRange before = Plans.before(node.range().start());
    Supplier<Batch> series =
        () -> NearestRows.distinct(input, call.partition(), false, planExecution);
    List<Batch> found =
        lookBack.history().grouping() == null
            ? new NearestRows(planExecution)
                .ofEvents(
                    lookBack.history(),
                    call.partition(),
                    Stream.concat(
                            call.partition().stream(), Stream.of(call.time(), lookBack.value()))
                        .toList(),
                    Expressions.isNotNull(lookBack.value()),
                    before,
                    true,
                    series)
            : new NearestRows(planExecution).ofBuckets(lookBack, before, true, series);
    List<Expression> given =
        Stream.concat(call.partition().stream(), Stream.of(call.time(), call.arguments().get(0)))
            .toList();
    return found.stream()
        .map(
            rows ->
                Batch.of(
                    rows.size(),
                    columns.stream()
                        .map(
                            column ->
                                given.contains(column)
                                    ? rows.column(given.indexOf(column))
                                    : Vectors.nulls(column.type(), rows.size()))
                        .toList()))
        .toList();
  }

  private OuterValues outerValues(FillNode fill) {
    PlanExecution planExecution = planner.planExecution();
    TimeRange range = fill.spec().range();
    List<Reference> keys = fill.keys().subList(1, fill.keys().size());
    return new OuterValues() {
      @Override
      public Operator extraGroups() {
        if (!fill.allKeys()) {
          return Operator.empty();
        }
        Map<Reference, Expression> grouped =
            new LinkedHashMap<>(requireNonNull(fill.history().grouping()).keys());
        grouped.keySet().retainAll(keys);
        PlanNode earlier = fill.history().during(Plans.before(range.start()), Expression.TRUE);
        return planExecution
            .executor()
            .open(
                keys.isEmpty()
                    ? LimitNode.of(earlier, 0, 1)
                    : new AggregateNode(earlier, grouped, Map.of()),
                keys);
      }

      @Override
      public Batch nearest(int column, boolean earlier, Batch groupKeys) {
        LookBack value = List.copyOf(fill.columns().values()).get(column);
        List<Type> types =
            Stream.concat(
                    keys.stream().map(Reference::type),
                    Stream.of(Type.TIMESTAMP, value.value().type()))
                .toList();
        return Batch.concat(
            types,
            new NearestRows(planExecution)
                .ofBuckets(
                    value,
                    earlier ? Plans.before(range.start()) : Plans.from(range.end()),
                    earlier,
                    () -> groupKeys));
      }
    };
  }
}
