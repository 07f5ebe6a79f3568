package io.egret.execution;

import static java.util.Objects.requireNonNull;

import io.egret.engine.aggregate.AggregateCall;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.fragment.Stage;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.aggregation.Aggregation;
import io.egret.engine.operator.aggregation.FinalAggregation;
import io.egret.engine.vector.Batch;
import io.egret.execution.PhysicalStep.Site;
import io.egret.plan.AggregateExpression;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.AggregateNode;
import io.egret.plan.PlanNode.AnalyticNode;
import io.egret.plan.PlanNode.ExpandNode;
import io.egret.plan.PlanNode.ExtractNode;
import io.egret.plan.PlanNode.FillNode;
import io.egret.plan.PlanNode.FilterNode;
import io.egret.plan.PlanNode.JoinNode;
import io.egret.plan.PlanNode.LimitNode;
import io.egret.plan.PlanNode.ProjectNode;
import io.egret.plan.PlanNode.RepeatNode;
import io.egret.plan.PlanNode.RowsNode;
import io.egret.plan.PlanNode.ScanNode;
import io.egret.plan.PlanNode.SortNode;
import io.egret.plan.PlanNode.TableScanNode;
import io.egret.plan.PlanNode.TimeJoinNode;
import io.egret.plan.PlanNode.UnionNode;
import io.egret.plan.PlanNode.WindowNode;
import io.egret.plan.Plans;
import io.egret.plan.Symbols;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns a logical plan into physical steps. It works from the top down, so that each step outputs
 * only the columns that are used above it.
 */
final class StepPlanner {
  private final PlanExecution planExecution;
  private final Symbols symbols;

  StepPlanner(PlanExecution planExecution) {
    this.planExecution = planExecution;
    this.symbols = planExecution.symbols();
  }

  PlanExecution planExecution() {
    return planExecution;
  }

  /** A step whose batches have the values of these expressions, in this order, and nothing else. */
  PhysicalStep planExactly(PlanNode node, List<? extends Expression> columns) {
    return project(plan(node, Expressions.references(columns)), columns);
  }

  /** A step that has at least the needed columns. */
  PhysicalStep plan(PlanNode node, Set<Reference> needed) {
    if (node instanceof ScanNode scan) {
      return ScanSteps.ofEvents(scan, needed, planExecution);
    }
    if (node instanceof TableScanNode table) {
      return ScanSteps.ofTable(table, needed, planExecution);
    }
    if (node instanceof RowsNode rows) {
      return new PhysicalStep(
          List.of(),
          rows.columns(),
          rows.description(),
          Site.CLIENT,
          self ->
              RowStreams.of(
                  List.of(planExecution.own(rows.rows().get()).countedIn(self.stats())),
                  planExecution));
    }
    if (node instanceof FilterNode filter) {
      return filter(filter, needed);
    }
    if (node instanceof RepeatNode repeat) {
      return repeat(repeat, needed);
    }
    if (node instanceof AnalyticNode window) {
      return AnalyticStep.of(window, needed, this);
    }
    if (node instanceof PlanNode.RankFilterNode filter) {
      return AnalyticStep.of(filter, needed, this);
    }
    if (node instanceof ProjectNode project) {
      List<Reference> columns = List.copyOf(needed);
      List<Expression> values =
          columns.stream().map(column -> project.columns().getOrDefault(column, column)).toList();
      return project(
          plan(project.input(), Expressions.references(values)), columns, List.of(values));
    }
    if (node instanceof ExpandNode expand) {
      return project(
          plan(
              expand.input(),
              Expressions.references(expand.projections().stream().flatMap(List::stream).toList())),
          expand.columns(),
          expand.projections());
    }
    if (node instanceof ExtractNode extract) {
      return extract(extract, needed);
    }
    if (node instanceof AggregateNode groups) {
      return aggregate(groups, needed);
    }
    if (node instanceof SortNode sort) {
      return new SortSteps(this).sort(sort, needed, Long.MAX_VALUE);
    }
    if (node instanceof LimitNode limit) {
      return new SortSteps(this).limit(limit, needed);
    }
    if (node instanceof UnionNode union) {
      return union(union, List.copyOf(needed));
    }
    if (node instanceof JoinNode join) {
      return new HashJoinStep(join, needed, this).step();
    }
    if (node instanceof TimeJoinNode join) {
      return new TimeJoinStep(join, needed, this).step();
    }
    if (node instanceof WindowNode window) {
      return new SeriesSteps(this).window(window, needed);
    }
    if (node instanceof FillNode fill) {
      return new SeriesSteps(this).fill(fill);
    }
    return new PhysicalStep(
        List.of(),
        List.of(),
        "",
        Site.CLIENT,
        self -> RowStreams.of(List.of(Operator.of(Batch.of(1))), planExecution));
  }

  /** The needed columns that an input has, and then other expressions over it, each once. */
  static List<Expression> columnsOf(
      PlanNode input, Set<Reference> needed, Stream<? extends Expression> others) {
    Set<Reference> outputs = input.outputs();
    return Stream.<Expression>concat(needed.stream().filter(outputs::contains), others)
        .distinct()
        .toList();
  }

  static List<Integer> positionsOf(List<? extends Expression> wanted, List<Expression> columns) {
    return wanted.stream().map(columns::indexOf).toList();
  }

  static List<Reference> join(List<Reference> left, List<Reference> right) {
    return Stream.concat(left.stream(), right.stream()).toList();
  }

  private PhysicalStep project(PhysicalStep input, List<? extends Expression> values) {
    return project(
        input,
        values.stream()
            .map(value -> value instanceof Reference column ? column : symbols.add(value))
            .toList(),
        List.of(List.copyOf(values)));
  }

  private PhysicalStep project(
      PhysicalStep input, List<Reference> columns, List<List<Expression>> projections) {
    if (projections.equals(List.of(input.layout())) && columns.equals(input.layout())) {
      return input;
    }
    List<Expression> computed =
        projections.stream()
            .flatMap(List::stream)
            .filter(value -> !value.children().isEmpty())
            .toList();
    String description =
        projections.size() > 1
            ? "expand: " + projections.size() + " rows for each"
            : computed.isEmpty() ? "" : "compute: " + symbols.describe(computed);
    return input.then(
        new Stage.ProjectStage(
            projections.stream().map(values -> values.stream().map(input::bind).toList()).toList()),
        computed.stream().allMatch(Plans::isPortable),
        columns,
        description);
  }

  private PhysicalStep filter(FilterNode filter, Set<Reference> needed) {
    Set<Reference> read = new LinkedHashSet<>(needed);
    read.addAll(Expressions.references(filter.condition()));
    PhysicalStep input = plan(filter.input(), read);
    return input.then(
        new Stage.FilterStage(input.bind(filter.condition())),
        Plans.isPortable(filter.condition()),
        input.layout(),
        "filter: " + symbols.describe(Expressions.conjuncts(filter.condition())));
  }

  /** A server cannot stop within a block, so it repeats rows only as often as their size allows. */
  private PhysicalStep repeat(RepeatNode repeat, Set<Reference> needed) {
    List<Expression> columns = columnsOf(repeat.input(), needed, Stream.of(repeat.count()));
    PhysicalStep input = planExactly(repeat.input(), columns);
    return input.then(
        new Stage.RepeatStage(columns.indexOf(repeat.count())),
        repeat.isBounded(),
        join(input.layout(), List.of(repeat.number())),
        "repeat each row: " + symbols.describe(repeat.count()));
  }

  private PhysicalStep extract(ExtractNode extract, Set<Reference> needed) {
    List<Expression> columns = columnsOf(extract.input(), needed, Stream.of(extract.text()));
    List<Reference> fields = needed.stream().filter(extract.fields()::containsKey).toList();
    PhysicalStep input = planExactly(extract.input(), columns);
    return input.then(
        new Stage.ExtractStage(
            columns.indexOf(extract.text()),
            extract.pipeline(),
            fields.stream().map(extract.fields()::get).toList()),
        true,
        join(join(input.layout(), fields), List.of(extract.found())),
        extract.description());
  }

  /** Each stream is aggregated where it is, and the driver merges those partial results. */
  private PhysicalStep aggregate(AggregateNode groups, Set<Reference> needed) {
    List<Reference> keys = List.copyOf(groups.keys().keySet());
    List<Reference> results = groups.calls().keySet().stream().filter(needed::contains).toList();
    List<AggregateExpression> calls = results.stream().map(groups.calls()::get).toList();
    List<Expression> keyValues = List.copyOf(groups.keys().values());
    List<Expression> columns =
        Stream.concat(keyValues.stream(), calls.stream().flatMap(call -> call.arguments().stream()))
            .distinct()
            .toList();
    Aggregation aggregation =
        new Aggregation(
            positionsOf(keyValues, columns),
            Expressions.typesOf(keys),
            calls.stream()
                .map(
                    call ->
                        new AggregateCall(
                            call.function(),
                            positionsOf(call.arguments(), columns),
                            call.constants()))
                .toList());
    String description =
        "aggregate: "
            + symbols.describe(results)
            + (keys.isEmpty() ? "" : (results.isEmpty() ? "by " : " by ") + symbols.describe(keys));
    PhysicalStep input = planExactly(groups.input(), columns);
    input.expectAggregate();
    PhysicalStep partial =
        input.then(new Stage.AggregateStage(aggregation), true, List.of(), description);
    return new PhysicalStep(
        List.of(partial),
        join(keys, results),
        "merge of the groups",
        Site.CLIENT,
        self ->
            RowStreams.of(
                List.of(
                    self.measure(
                        partial.open().inAnyOrder(),
                        states ->
                            new FinalAggregation(
                                states, aggregation, planExecution.contextOf(self)))),
                planExecution));
  }

  private PhysicalStep union(UnionNode union, List<Reference> columns) {
    List<PhysicalStep> branches = new ArrayList<>();
    for (PlanNode input : union.inputs()) {
      int branch = branches.size();
      branches.add(
          planExactly(
              input,
              columns.stream()
                  .map(column -> requireNonNull(union.columns().get(column)).get(branch))
                  .toList()));
    }
    List<Site> sites = branches.stream().map(PhysicalStep::expected).distinct().toList();
    return new PhysicalStep(
        branches,
        columns,
        "union all",
        sites.size() == 1 ? sites.get(0) : Site.BOTH,
        self ->
            RowStreams.union(branches.stream().map(PhysicalStep::open).toList(), planExecution));
  }
}
