package io.egret.operator;

import io.egret.row.Row;
import io.egret.row.Slot;
import org.jspecify.annotations.Nullable;

/** Carries the last value on. It looks before the range only if the first bucket has no value. */
public final class PreviousFilling implements Filling {
  private final Slot slot;
  private final Point.Search earlier;
  private boolean started;
  private @Nullable Object previous;

  public PreviousFilling(Slot slot, Point.Search earlier) {
    this.slot = slot;
    this.earlier = earlier;
  }

  @Override
  public void fill(Row row, long label, boolean isEmpty) {
    Object value = row.get(slot.index());
    if (value != null) {
      previous = value;
    } else if (!started) {
      Point found = earlier.nearest(row);
      previous = found == null ? null : found.value();
    }
    started = true;
    row.set(slot.index(), previous);
  }
}
