package io.egret.store.read;

import java.util.concurrent.atomic.AtomicReference;
import io.egret.query.Extraction;
import io.egret.event.Layout;
import org.jspecify.annotations.Nullable;
import io.egret.table.ReadCost;

/**
 * What the reads through one handle of a set share.
 *
 * @param hint the layout that the user asks for, if any
 * @param checkpoint is passed after each reply of a region server, and throws to end the read
 * @param cost the sum of what the reads have cost
 */
public record ReadContext(Extraction extraction, @Nullable Layout hint, Runnable checkpoint, AtomicReference<ReadCost> cost) {
  public static ReadContext plain() {
    return new ReadContext(Extraction.NONE, null, () -> {}, new AtomicReference<>(ReadCost.NONE));
  }

  public ReadContext extracting(Extraction other) {
    return new ReadContext(other, hint, checkpoint, cost);
  }

  public ReadContext guidedBy(@Nullable Layout otherHint, Runnable otherCheckpoint) {
    return new ReadContext(extraction, otherHint, otherCheckpoint, cost);
  }
}
