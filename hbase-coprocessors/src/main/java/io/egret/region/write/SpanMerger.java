package io.egret.region.write;

import io.egret.region.read.Deadline;
import io.egret.region.read.RegionReader;
import io.egret.region.read.StoredCell;
import io.egret.rowkey.RowKey;
import io.egret.table.Manifest;
import io.egret.table.Run;
import io.egret.table.WriteRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.apache.hadoop.hbase.util.EnvironmentEdgeManager;
import org.jspecify.annotations.Nullable;

/**
 * Takes the {@link Packer}'s merge steps beside a span's writers.
 *
 * <p>A step is prepared without the span's lock, so that writers wait only for its commit. If they
 * have changed its blocks meanwhile, it is prepared again under the lock. Writers can start runs
 * faster than those are merged, so in a crowded span they wait for whole steps.
 */
final class SpanMerger {
  private final SpanLocks spans;
  private final LongConsumer stepTimes;
  private final Map<RowKey, CompletableFuture<Void>> stepsUnderWay = new ConcurrentHashMap<>();

  SpanMerger(SpanLocks spans, LongConsumer stepTimes) {
    this.spans = spans;
    this.stepTimes = stepTimes;
  }

  static boolean isDue(Manifest manifest) {
    return !dueRuns(manifest).isEmpty();
  }

  boolean isDue(RowKey span) throws IOException {
    try (RegionReader reader = spans.reader()) {
      return isDue(manifestOf(span, reader));
    }
  }

  /**
   * Takes the step that is due, if any, and says whether the merge is finished. For one thread at a
   * time for each span.
   */
  boolean step(RowKey span) throws IOException {
    CompletableFuture<Void> underWay = new CompletableFuture<>();
    stepsUnderWay.put(span, underWay);
    try {
      MergeStep prepared = prepareUnlocked(span);
      return spans.change(
          span,
          editor -> {
            List<Run> runs = dueRuns(editor.manifest());
            return runs.isEmpty() || merge(editor, runs, prepared);
          });
    } finally {
      stepsUnderWay.remove(span);
      underWay.complete(null);
    }
  }

  /**
   * Merges a span towards a single run for a limited time, and returns the count that {@link
   * WriteRequest.Action#PACK} defines.
   */
  long packNow(RowKey span) throws IOException {
    Deadline turn = Deadline.after(WriteLimits.PACK_TURN);
    long merges = 0;
    while (!turn.hasPassed()) {
      long finished =
          spans.change(
              span,
              editor -> {
                List<Run> runs = MergePolicy.nextRuns(editor.manifest(), true);
                return runs.isEmpty() ? WriteRequest.PACKED : merge(editor, runs, null) ? 1L : 0L;
              });
      if (finished == WriteRequest.PACKED) {
        return finished;
      }
      merges += finished;
    }
    return merges;
  }

  /**
   * Holds back the writer of a crowded span until the step under way has ended. It would soon be
   * turned away otherwise, and a client's retry takes longer. The caller must hold no span's lock.
   */
  void throttle(RowKey span, Manifest manifest) {
    CompletableFuture<Void> step = stepsUnderWay.get(span);
    if (step != null && isCrowded(manifest)) {
      step.copy()
          .completeOnTimeout(null, WriteLimits.LOCK_WAIT.toMillis(), TimeUnit.MILLISECONDS)
          .join();
    }
  }

  private @Nullable MergeStep prepareUnlocked(RowKey span) throws IOException {
    try (RegionReader reader = spans.reader()) {
      Manifest manifest = manifestOf(span, reader);
      List<Run> runs = dueRuns(manifest);
      return runs.isEmpty() || isCrowded(manifest) ? null : MergeStep.prepare(reader, span, runs);
    }
  }

  /**
   * Commits the prepared step if it still applies, and else one for these runs. A prepared step may
   * empty none of its runs, so a span at its limit takes none.
   */
  private boolean merge(SpanEditor span, List<Run> runs, @Nullable MergeStep prepared)
      throws IOException {
    long start = System.nanoTime();
    boolean hasRoom = span.manifest().runs().size() < WriteLimits.MAX_RUNS;
    MergeStep step =
        prepared != null && hasRoom && prepared.stillAppliesTo(span)
            ? prepared
            : MergeStep.prepare(span.reader(), span.span(), runs);
    boolean finished = step.commit(span);
    stepTimes.accept(System.nanoTime() - start);
    return finished;
  }

  private static boolean isCrowded(Manifest manifest) {
    return manifest.runs().size() >= WriteLimits.CROWDED_RUNS;
  }

  private static List<Run> dueRuns(Manifest manifest) {
    return MergePolicy.nextRuns(
        manifest, MergePolicy.isQuiet(manifest, EnvironmentEdgeManager.currentTime()));
  }

  private static Manifest manifestOf(RowKey span, RegionReader reader) throws IOException {
    StoredCell stored = reader.manifestCell(span);
    return stored == null ? Manifest.EMPTY : Manifest.decode(stored.value());
  }
}
