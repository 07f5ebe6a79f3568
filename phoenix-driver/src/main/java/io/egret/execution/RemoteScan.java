package io.egret.execution;

import static java.util.Objects.requireNonNull;

import io.egret.engine.OperatorStats;
import io.egret.engine.fragment.Stage;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.window.Window;
import io.egret.engine.prune.ScanColumn;
import io.egret.engine.vector.Batch;
import io.egret.store.read.SetScan;
import io.egret.table.ReadReply;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scan that has not been opened yet, and the stages that have been pushed into its fragment so
 * far.
 */
record RemoteScan(
    SetScan scan,
    List<ScanColumn> columns,
    PhysicalStep step,
    List<StepStage> stages,
    PlanExecution planExecution,
    Runnable onEnd) {
  /**
   * Whether this stage can be added to the fragment. Nothing can follow a combiner or a limit, and
   * a reply can carry the boundary rows of only one series stage.
   */
  boolean takes(Stage stage) {
    return stages.stream()
        .map(StepStage::stage)
        .allMatch(
            own ->
                own instanceof Stage.Streaming
                    && !(own instanceof Stage.PartialWindowStage
                        && stage instanceof Stage.PartialWindowStage));
  }

  RemoteScan with(StepStage stage) {
    return new RemoteScan(
        scan,
        columns,
        step,
        Stream.concat(stages.stream(), Stream.of(stage)).toList(),
        planExecution,
        onEnd);
  }

  /**
   * Opens one operator for each stream. Region servers return the rows of series functions out of
   * order, so those run there only if the fragment ends in an aggregation.
   */
  List<Operator> open() {
    int window =
        IntStream.range(0, stages.size())
            .filter(i -> stages.get(i).window() != null)
            .findFirst()
            .orElse(stages.size());
    boolean aggregates =
        !stages.isEmpty() && stages.get(stages.size() - 1).stage() instanceof Stage.AggregateStage;
    List<StepStage> sent = aggregates ? stages : stages.subList(0, window);
    sent.forEach(stage -> stage.step().ranAt(PhysicalStep.Site.SERVER));
    List<Operator> streams =
        scan.open(
            columns,
            sent.stream().map(StepStage::stage).toList(),
            planExecution.context(),
            () -> new Listener(sent, window));
    AtomicInteger open = new AtomicInteger(streams.size());
    return streams.stream()
        .map(
            stream ->
                runOn(
                    Operator.of(
                        () -> {
                          Batch batch = stream.next();
                          if (batch == null && open.decrementAndGet() == 0) {
                            onEnd.run();
                          }
                          return batch;
                        },
                        stream::close),
                    stages.subList(sent.size(), stages.size())))
        .toList();
  }

  private static Operator runOn(Operator rows, List<StepStage> stages) {
    Operator result = rows;
    for (StepStage stage : stages) {
      result = stage.runOn(result);
    }
    return result;
  }

  private final class Listener implements SetScan.Listener {
    private final List<StepStage> sent;
    private final int window;
    private @Nullable Window stitcher;

    Listener(List<StepStage> sent, int window) {
      this.sent = sent;
      this.window = window;
    }

    @Override
    public void worked(List<ReadReply.Work> work) {
      for (int i = 0; i < work.size(); i++) {
        OperatorStats stats = i == 0 ? step.stats() : sent.get(i - 1).step().stats();
        stats.addWork(work.get(i).rows(), work.get(i).nanos());
        stats.addPeak(work.get(i).peakMemory());
      }
    }

    @Override
    public Operator finish(Batch boundaries) {
      if (stitcher == null) {
        stitcher = requireNonNull(sent.get(window).window()).get();
      }
      Operator rows =
          Operator.of(stitcher.stitch(boundaries)).countedIn(sent.get(window).step().stats());
      for (StepStage stage : sent.subList(window + 1, sent.size())) {
        rows = stage.local().apply(rows);
      }
      return rows;
    }
  }
}
