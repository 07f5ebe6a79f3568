package io.egret.execution;

import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.fragment.Stage;
import io.egret.engine.operator.analytic.AnalyticOperator;
import io.egret.engine.operator.analytic.AnalyticSpec;
import io.egret.plan.AnalyticExpression;
import io.egret.plan.Ordering;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.AnalyticNode;
import io.egret.plan.Symbols;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Plans the physical steps of SQL window functions. The functions run in the driver, over one
 * sorted stream.
 */
final class AnalyticStep {
  private AnalyticStep() {}

  static PhysicalStep of(PlanNode.RankFilterNode node, Set<Reference> needed, StepPlanner planner) {
    Expression first = node.first().expression();
    List<Expression> columns =
        StepPlanner.columnsOf(
            node.input(), needed, Stream.concat(node.partition().stream(), Stream.of(first)));
    PhysicalStep input = planner.planExactly(node.input(), columns);
    Symbols symbols = planner.planExecution().symbols();
    return input.then(
        new Stage.RankFilterStage(
            input.types(),
            StepPlanner.positionsOf(node.partition(), columns),
            SortSteps.keysOf(List.of(node.first()), columns).get(0),
            node.limit()),
        true,
        input.layout(),
        "top " + node.limit() + " of each partition: " + symbols.describe(first));
  }

  static PhysicalStep of(AnalyticNode node, Set<Reference> needed, StepPlanner planner) {
    List<Reference> results = node.calls().keySet().stream().filter(needed::contains).toList();
    if (results.isEmpty()) {
      return planner.plan(node.input(), needed);
    }
    List<AnalyticExpression> calls = results.stream().map(node.calls()::get).toList();
    List<Expression> columns =
        StepPlanner.columnsOf(
            node.input(),
            needed,
            Stream.of(
                    node.partition().stream(),
                    node.order().stream().map(Ordering::expression),
                    calls.stream()
                        .flatMap(call -> call.inputs().stream())
                        .filter(input -> !input.equals(node.position())))
                .flatMap(Function.identity()));
    List<Expression> withPosition =
        Stream.concat(columns.stream(), Stream.of(node.position())).toList();
    PhysicalStep input = planner.planExactly(node.input(), columns);
    AnalyticSpec spec =
        new AnalyticSpec(
            input.types(),
            StepPlanner.positionsOf(node.partition(), columns),
            SortSteps.keysOf(node.order(), columns),
            calls.stream()
                .map(
                    call -> call.call().apply(StepPlanner.positionsOf(call.inputs(), withPosition)))
                .toList());
    PlanExecution planExecution = planner.planExecution();
    return new PhysicalStep(
        List.of(input),
        StepPlanner.join(input.layout(), results),
        "window: " + planExecution.symbols().describe(results),
        PhysicalStep.Site.CLIENT,
        self ->
            RowStreams.of(
                List.of(
                    self.measure(
                        input.open().inTurn(),
                        rows ->
                            planExecution.own(
                                new AnalyticOperator(rows, spec, planExecution.contextOf(self))))),
                planExecution));
  }
}
