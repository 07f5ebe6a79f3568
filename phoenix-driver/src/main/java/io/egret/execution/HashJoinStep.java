package io.egret.execution;

import io.egret.engine.QueryContext;
import io.egret.engine.expression.ComparisonOperator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Comparison;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.fragment.Stage;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.join.HashJoinSpec;
import io.egret.engine.operator.join.JoinTable;
import io.egret.engine.operator.join.JoinType;
import io.egret.engine.operator.join.SpillingHashJoin;
import io.egret.execution.PhysicalStep.Site;
import io.egret.plan.PlanNode.JoinNode;
import io.egret.plan.Plans;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Plans a hash join, whose strategy depends on the size of the right side, which is read first. A
 * small right side is broadcast to the region servers. One that fits in memory is probed by all
 * streams in the driver. A larger one is partitioned and spilled.
 */
final class HashJoinStep {
  /**
   * The most matches per row for a join that runs in the region servers. A reply covers whole
   * blocks, so the join must not multiply their rows by much.
   */
  private static final int MAX_SHIPPED_MATCHES = 8;

  private final PlanExecution planExecution;
  private final PhysicalStep probe;
  private final PhysicalStep build;
  private final HashJoinSpec spec;
  private final Expression residual;
  private final boolean portable;
  private final String description;

  HashJoinStep(JoinNode join, Set<Reference> needed, StepPlanner planner) {
    this.planExecution = planner.planExecution();
    List<Expression> leftKeys = new ArrayList<>();
    List<Expression> rightKeys = new ArrayList<>();
    List<Expression> others = new ArrayList<>();
    for (Expression condition : Expressions.conjuncts(join.condition())) {
      int left = leftOperandOf(condition, join);
      if (left < 0) {
        others.add(condition);
      } else {
        leftKeys.add(condition.children().get(left));
        rightKeys.add(condition.children().get(1 - left));
      }
    }
    Set<Reference> read = new LinkedHashSet<>(needed);
    read.addAll(Expressions.references(others));
    List<Expression> leftColumns = StepPlanner.columnsOf(join.left(), read, leftKeys.stream());
    List<Expression> rightColumns = StepPlanner.columnsOf(join.right(), read, rightKeys.stream());
    this.probe = planner.planExactly(join.left(), leftColumns);
    this.build = planner.planExactly(join.right(), rightColumns);
    this.spec =
        new HashJoinSpec(
            join.type(),
            probe.types(),
            StepPlanner.positionsOf(leftKeys, leftColumns),
            build.types(),
            StepPlanner.positionsOf(rightKeys, rightColumns));
    this.residual =
        PhysicalStep.bind(
            Expressions.and(others), StepPlanner.join(probe.layout(), build.layout()));
    this.portable = !join.keepsRight() && !leftKeys.isEmpty() && Plans.isPortable(residual);
    this.description =
        (join.type() == JoinType.INNER ? "" : join.type().name().toLowerCase(Locale.ROOT) + " ")
            + "hash join: "
            + planExecution.symbols().describe(join.condition());
  }

  PhysicalStep step() {
    Site site = portable ? probe.expected() : Site.CLIENT;
    return new PhysicalStep(
        List.of(probe, build),
        StepPlanner.join(probe.layout(), build.layout()),
        description,
        site,
        this::open);
  }

  /** For an equality of the two sides, which of its operands is the left one. Otherwise -1. */
  private static int leftOperandOf(Expression condition, JoinNode join) {
    if (condition instanceof Comparison equality
        && equality.operator() == ComparisonOperator.EQUAL
        && Expressions.isDeterministic(condition)) {
      for (int left = 0; left < 2; left++) {
        if (join.left().covers(condition.children().get(left))
            && join.right().covers(condition.children().get(1 - left))) {
          return left;
        }
      }
    }
    return -1;
  }

  private RowStreams open(PhysicalStep self) {
    QueryContext context = planExecution.contextOf(self);
    BuildSide right =
        new BuildSide(
            planExecution.own(build.open().inAnyOrder()), JoinTable::estimateBytes, context);
    if (!right.fits()) {
      return RowStreams.of(
          List.of(
              self.measure(
                  List.of(probe.open().inAnyOrder(), right.stream()),
                  sides ->
                      new SpillingHashJoin(
                          sides.get(0),
                          sides.get(1),
                          spec,
                          Stage.JoinStage.filterOf(residual, context),
                          context))),
          planExecution);
    }
    JoinTable table = planExecution.own(JoinTable.build(spec, right.batches(), context));
    StepStage stage =
        new StepStage(
            new Stage.JoinStage(spec, residual, right.isSmall() ? right.batches() : List.of()),
            self,
            rows -> rows.then(table.probe(Stage.JoinStage.filterOf(residual, context), context)),
            null);
    RowStreams joined =
        probe
            .open()
            .then(stage, portable && right.isSmall() && table.maxMatches() <= MAX_SHIPPED_MATCHES);
    return spec.type() == JoinType.INNER || spec.type() == JoinType.LEFT
        ? joined
        : RowStreams.of(
            List.of(
                Operator.concat(
                    List.of(
                        joined.inAnyOrder(),
                        Operator.lazy(table::unmatched).countedIn(self.stats())))),
            planExecution);
  }
}
