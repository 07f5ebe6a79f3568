package io.egret.store.read;

import io.egret.event.Layout;
import io.egret.query.Extraction;
import io.egret.store.client.Workers;
import io.egret.table.ReadCost;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What the reads through one handle of a set share.
 *
 * @param onMisfits is told of values that were not of their field's sampled type, and may throw
 * @param hint the layout that the user asks for, if any
 * @param checkpoint is called after each reply of a region server, and throws to end the read
 * @param cost the sum of what the reads have cost
 * @param emptySalts the set's salt buckets that were last found empty, or null before any probe
 */
public record ReadContext(
    Extraction extraction,
    Workers.Task<List<Extraction.Misfit>> onMisfits,
    @Nullable Layout hint,
    Runnable checkpoint,
    AtomicReference<ReadCost> cost,
    AtomicReference<@Nullable BitSet> emptySalts) {

  public static ReadContext plain() {
    return remembering(new AtomicReference<>());
  }

  /** A plain context that shares what it learns of the salt buckets with other handles. */
  public static ReadContext remembering(AtomicReference<@Nullable BitSet> emptySalts) {
    return new ReadContext(
        Extraction.NONE,
        misfits -> {},
        null,
        () -> {},
        new AtomicReference<>(ReadCost.NONE),
        emptySalts);
  }

  public ReadContext extracting(
      Extraction other, Workers.Task<List<Extraction.Misfit>> otherOnMisfits) {
    return new ReadContext(other, otherOnMisfits, hint, checkpoint, cost, emptySalts);
  }

  /** A context whose cost starts at zero. */
  public ReadContext withHint(@Nullable Layout otherHint, Runnable otherCheckpoint) {
    return new ReadContext(
        extraction,
        onMisfits,
        otherHint,
        otherCheckpoint,
        new AtomicReference<>(ReadCost.NONE),
        emptySalts);
  }
}
