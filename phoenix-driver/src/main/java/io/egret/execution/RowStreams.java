package io.egret.execution;

import io.egret.engine.fragment.Stage;
import io.egret.engine.operator.Exchange;
import io.egret.engine.operator.Operator;
import io.egret.store.read.SetScan;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The output of a step, as streams that can be read in parallel. A scan's streams are opened only
 * when their rows are needed, so that the steps above can still be pushed into its fragment.
 */
final class RowStreams {
  private final List<RemoteScan> remote;
  private final List<Operator> local;
  private final PlanExecution planExecution;

  /** For a union: the streams of each branch, in order. The other two lists are then empty. */
  private final List<RowStreams> branches;

  private RowStreams(
      List<RemoteScan> remote,
      List<Operator> local,
      List<RowStreams> branches,
      PlanExecution planExecution) {
    this.remote = remote;
    this.local = local;
    this.branches = branches;
    this.planExecution = planExecution;
  }

  static RowStreams of(RemoteScan scan, PlanExecution planExecution) {
    return new RowStreams(List.of(scan), List.of(), List.of(), planExecution);
  }

  static RowStreams of(List<Operator> operators, PlanExecution planExecution) {
    return new RowStreams(List.of(), operators, List.of(), planExecution);
  }

  static RowStreams union(List<RowStreams> branches, PlanExecution planExecution) {
    return new RowStreams(List.of(), List.of(), branches, planExecution);
  }

  /**
   * Pushes a stage into each fragment if it can, and otherwise runs it in the driver on each
   * stream.
   */
  RowStreams then(Stage stage, boolean portable, PhysicalStep step) {
    return then(StepStage.of(stage, step, planExecution.contextOf(step)), portable);
  }

  RowStreams then(StepStage stage, boolean portable) {
    if (!branches.isEmpty()) {
      return union(
          branches.stream().map(branch -> branch.then(stage, portable)).toList(), planExecution);
    }
    if (portable && !remote.isEmpty() && remote.get(0).takes(stage.stage())) {
      return of(remote.get(0).with(stage), planExecution);
    }
    return of(operators().stream().map(stage::runOn).toList(), planExecution);
  }

  /** Whether a stage that is added now would run in region servers, for any stream. */
  boolean isRemote() {
    return !remote.isEmpty() || branches.stream().anyMatch(RowStreams::isRemote);
  }

  List<Operator> operators() {
    return Stream.of(
            branches.stream().flatMap(branch -> branch.operators().stream()),
            remote.stream().flatMap(scan -> scan.open().stream()),
            local.stream())
        .flatMap(Function.identity())
        .toList();
  }

  /** One stream of all rows, as they come. */
  Operator inAnyOrder() {
    return Exchange.inAnyOrder(
        operators(), SetScan.THREADS, planExecution.threads(), planExecution.context());
  }

  /** One stream that has the rows of each of these in turn. */
  Operator inTurn() {
    return Exchange.inTurn(
        operators(), SetScan.THREADS, planExecution.threads(), planExecution.context());
  }
}
