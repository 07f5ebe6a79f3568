package io.egret.execution;

import io.egret.engine.QueryContext;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.fragment.Stage;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.SortKey;
import io.egret.engine.operator.sort.Sort;
import io.egret.engine.operator.timejoin.MergeTimeJoin;
import io.egret.engine.operator.timejoin.TimeJoinSpec;
import io.egret.engine.operator.timejoin.TimeJoinTable;
import io.egret.engine.vector.Batch;
import io.egret.event.TimeRange;
import io.egret.plan.AggregateExpression;
import io.egret.plan.History;
import io.egret.plan.Ordering;
import io.egret.plan.PlanNode.AggregateNode;
import io.egret.plan.PlanNode.FilterNode;
import io.egret.plan.PlanNode.LimitNode;
import io.egret.plan.PlanNode.SortNode;
import io.egret.plan.PlanNode.TimeJoinNode;
import io.egret.plan.Plans;
import io.egret.plan.TimeMatch;
import io.egret.time.Micros;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans a time join. It reads the right side from the left side's first time onwards, plus each
 * key's last row before that time. If those rows fit in memory, each left stream probes them
 * wherever it runs. Otherwise the two sides are sorted and merged.
 */
final class TimeJoinStep {
  /** A calendar width can reach a little further back from a later time than from an earlier. */
  private static final long CALENDAR_SLACK_MICROS = 86_400 * Micros.PER_SECOND;

  private final TimeJoinNode join;
  private final TimeMatch match;
  private final History history;
  private final PlanExecution planExecution;
  private final PhysicalStep left;
  private final List<Expression> rightColumns;
  private final TimeJoinSpec spec;

  TimeJoinStep(TimeJoinNode join, Set<Reference> needed, StepPlanner planner) {
    this.join = join;
    this.match = join.match();
    this.history = join.right();
    this.planExecution = planner.planExecution();
    List<Expression> leftColumns =
        StepPlanner.columnsOf(
            join.input(),
            needed,
            Stream.concat(
                match.leftKeys().stream(),
                Stream.of(match.leftTime(), match.earliest()).filter(Objects::nonNull)));
    this.left = planner.planExactly(join.input(), leftColumns);
    this.rightColumns =
        StepPlanner.columnsOf(
            history.events(),
            needed,
            Stream.concat(match.rightKeys().stream(), Stream.of(history.time())));
    this.spec =
        new TimeJoinSpec(
            StepPlanner.positionsOf(match.leftKeys(), leftColumns),
            leftColumns.indexOf(match.leftTime()),
            match.earliest() == null ? -1 : leftColumns.indexOf(match.earliest()),
            Expressions.typesOf(rightColumns),
            StepPlanner.positionsOf(match.rightKeys(), rightColumns),
            rightColumns.indexOf(history.time()),
            match.strict());
  }

  PhysicalStep step() {
    PhysicalStep right = rightDuring(seeks() ? leftRange() : TimeRange.ALL);
    return new PhysicalStep(
        List.of(left, right),
        StepPlanner.join(left.layout(), right.layout()),
        match.description()
            + (seeks()
                ? "\n  look back: for each key, the last event before the first left one"
                : ""),
        left.expected(),
        this::open);
  }

  private boolean seeks() {
    return Plans.isSeekable(history.events(), history.time());
  }

  /** The times that the left side's own conditions leave. */
  private TimeRange leftRange() {
    return Plans.scanOf(join.input())
        .map(scan -> Plans.rangeOf(Expressions.conjuncts(scan.filter()), match.leftTime()))
        .orElse(TimeRange.ALL);
  }

  private PhysicalStep rightDuring(TimeRange times) {
    return planExecution
        .executor()
        .stepsOf(
            SortNode.of(
                history.during(times, Expression.TRUE), Ordering.of(history.order(), false)),
            rightColumns,
            planExecution);
  }

  private RowStreams open(PhysicalStep self) {
    warnOfSeveralSeries();
    TimeRange times = TimeRange.ALL;
    List<Batch> earlier = List.of();
    if (seeks() && Plans.isSeekable(join.input(), match.leftTime())) {
      List<@Nullable Object> least =
          leastOf(match.leftTime(), Objects.requireNonNullElse(match.earliest(), match.leftTime()));
      long start = least.get(0) instanceof Instant time ? Micros.of(time) : TimeRange.ALL.end();
      long earliest =
          match.earliest() != null && least.get(1) instanceof Instant time
              ? Micros.of(time) - CALENDAR_SLACK_MICROS
              : TimeRange.ALL.start();
      times = new TimeRange(start, leftRange().end());
      earlier =
          times.isEmpty()
              ? List.of()
              : new NearestRows(planExecution)
                  .ofEvents(
                      history,
                      match.rightKeys(),
                      rightColumns,
                      Expression.TRUE,
                      new TimeRange(earliest, start).intersect(TimeRange.ALL),
                      true,
                      () ->
                          NearestRows.distinct(
                              join.input(), match.leftKeys(), true, planExecution));
    }
    PhysicalStep right = rightDuring(times);
    self.replaceInput(1, right);
    QueryContext context = planExecution.contextOf(self);
    Operator lookedBack =
        new Sort(
            Operator.of(earlier),
            spec.rightTypes(),
            List.of(SortKey.ascending(spec.rightTime())),
            context);
    BuildSide rows =
        new BuildSide(
            planExecution.own(Operator.concat(List.of(lookedBack, right.open().inTurn()))),
            (bytes, count) -> bytes + TimeJoinTable.estimateBytes(bytes, count),
            context);
    if (rows.fits()) {
      return left.open().then(new Stage.TimeJoinStage(spec, rows.batches()), rows.isSmall(), self);
    }
    // The sort is stable, so each series, and a left side that is sorted already, keep their order.
    return RowStreams.of(
        List.of(
            self.measure(
                List.of(left.open().inAnyOrder(), rows.stream()),
                sides ->
                    new MergeTimeJoin(
                        new Sort(
                            sides.get(0),
                            left.types(),
                            List.of(SortKey.ascending(spec.leftTime())),
                            context),
                        sides.get(1),
                        spec,
                        context))),
        planExecution);
  }

  private List<@Nullable Object> leastOf(Expression... values) {
    Map<Reference, AggregateExpression> calls = new LinkedHashMap<>();
    Stream.of(values)
        .forEach(
            value ->
                calls.put(
                    planExecution.symbols().add(value), AggregateExpression.of("min", value)));
    return planExecution
        .executor()
        .collect(
            new AggregateNode(Plans.withoutOrder(join.input()), Map.of(), calls),
            List.copyOf(calls.keySet()))
        .row(0);
  }

  /** It stops at the second series that it meets. */
  private void warnOfSeveralSeries() {
    List<Expression> series = match.rightSeries();
    Batch one =
        series.isEmpty()
            ? Batch.of(0)
            : planExecution.executor().collect(LimitNode.of(history.events(), 0, 1), series);
    if (one.size() > 0) {
      Expression differs =
          Expressions.not(Expressions.coalesce(NearestRows.among(series, one), Expression.FALSE));
      if (planExecution
              .executor()
              .collect(LimitNode.of(new FilterNode(history.events(), differs), 0, 1), List.of())
              .size()
          > 0) {
        planExecution.execution().warn(match.severalSeriesWarning());
      }
    }
  }
}
