package io.egret.execution;

import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.fragment.ScanOrder;
import io.egret.engine.operator.Operator;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.Type;
import io.egret.plan.AggregateExpression;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.AggregateNode;
import io.egret.plan.PlanNode.ProjectNode;
import io.egret.plan.PlanNode.ScanNode;
import io.egret.plan.PlanRunner;
import io.egret.plan.rule.Optimizer;
import io.egret.session.Execution;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Optimizes, explains and runs the plans of one statement. */
public final class PlanExecutor implements PlanRunner {
  /** A result of up to this many rows, or bytes, is complete before its first row goes out. */
  private static final int ROWS_AHEAD = 10_000;

  private static final int BYTES_AHEAD = 4 << 20;

  private final Execution execution;
  private final Optimizer optimizer;

  public PlanExecutor(Execution execution) {
    this.execution = execution;
    this.optimizer = new Optimizer(execution.symbols(), this);
  }

  @Override
  public Operator open(PlanNode plan, List<? extends Expression> outputs) {
    PlanExecution planExecution = new PlanExecution(this);
    return rowsOf(() -> stepsOf(plan, outputs, planExecution), planExecution);
  }

  /**
   * Starts a statement's top-level query, and returns once it can no longer fail because a field's
   * sampled type is too narrow. If the scans are unfinished after the first rows have been
   * buffered, the region servers check the types of the remaining data before this returns.
   */
  public Operator start(PlanNode plan, List<? extends Expression> outputs) {
    PlanExecution planExecution = new PlanExecution(this);
    Operator rows = rowsOf(() -> stepsOf(plan, outputs, planExecution), planExecution);
    try {
      List<Batch> first = new ArrayList<>();
      long count = 0;
      long bytes = 0;
      boolean ended = false;
      while (!ended
          && (first.isEmpty()
              || (!planExecution.uncheckedScans().isEmpty()
                  && count < ROWS_AHEAD
                  && bytes < BYTES_AHEAD))) {
        Batch batch = rows.next();
        ended = batch == null;
        if (batch != null) {
          first.add(batch.materialize());
          count += batch.size();
          bytes += first.get(first.size() - 1).retainedBytes();
        }
      }
      if (!ended) {
        planExecution.uncheckedScans().forEach(this::checkTypes);
      }
      Operator held = Operator.of(first);
      return Operator.of(
          () -> {
            execution.checkCancelled();
            Batch batch = held.next();
            return batch != null ? batch : rows.next();
          },
          rows::close);
    } catch (RuntimeException | Error e) {
      rows.close();
      throw e;
    }
  }

  /** The lines of EXPLAIN. With {@code analyze} the plan is run, and its rows are counted. */
  public List<String> explain(PlanNode plan, List<? extends Expression> outputs, boolean analyze) {
    long start = System.nanoTime();
    try (PlanExecution planExecution = new PlanExecution(this)) {
      PhysicalStep root = stepsOf(plan, outputs, planExecution);
      if (!analyze) {
        return PlanExplainer.of(root, false);
      }
      long[] rows = {0};
      rowsOf(() -> root, planExecution).drain(batch -> rows[0] += batch.materialize().size());
      long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
      List<String> lines = PlanExplainer.of(root, true);
      execution.sets().forEach(set -> lines.addAll(PlanExplainer.costOf(set)));
      lines.add("peak memory: " + PlanExplainer.size(execution.entry().memory().peak()));
      lines.add("result: " + rows[0] + " rows in " + millis + " ms");
      return lines;
    }
  }

  Execution execution() {
    return execution;
  }

  /** Steps whose batches hold exactly these outputs. */
  PhysicalStep stepsOf(
      PlanNode plan, List<? extends Expression> outputs, PlanExecution planExecution) {
    Map<Reference, Expression> computed = new LinkedHashMap<>();
    List<Reference> columns = new ArrayList<>();
    for (Expression output : outputs) {
      Reference column =
          output instanceof Reference plain ? plain : execution.symbols().add(output);
      columns.add(column);
      if (!column.equals(output)) {
        computed.put(column, output);
      }
    }
    return new StepPlanner(planExecution)
        .planExactly(optimizer.optimize(new ProjectNode(plan, computed)), columns);
  }

  /**
   * Checks that all the scan's values fit their sampled types, by counting them. A block that
   * stores its extracted columns answers from its header.
   */
  private void checkTypes(ScanNode scan, List<Reference> sampled) {
    Map<Reference, AggregateExpression> counts = new LinkedHashMap<>();
    sampled.forEach(
        column ->
            counts.put(
                execution.symbols().add("count", Type.BIGINT),
                AggregateExpression.of("count", column)));
    open(
            new AggregateNode(
                new ScanNode(scan.source(), scan.filter(), ScanOrder.ANY), Map.of(), counts),
            List.copyOf(counts.keySet()))
        .drain(batch -> {});
  }

  /** The run ends with its last row, so that a result that is left open holds nothing. */
  private static Operator rowsOf(Supplier<PhysicalStep> root, PlanExecution planExecution) {
    Operator rows = Operator.lazy(() -> root.get().open().inTurn()).onClose(planExecution::close);
    return Operator.of(
        () -> {
          planExecution.execution().checkCancelled();
          Batch batch = rows.next();
          if (batch == null) {
            rows.close();
          }
          return batch;
        },
        rows::close);
  }
}
