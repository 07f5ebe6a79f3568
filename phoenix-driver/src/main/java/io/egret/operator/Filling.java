package io.egret.operator;

import io.egret.row.Row;
import io.egret.row.Slot;
import org.jspecify.annotations.Nullable;

/** What one column shows where a bucket has no value. Each group has one of its own. */
public interface Filling {
  /**
   * Told each of the group's rows, newest first, before any is filled, if the column looks ahead.
   */
  default void link(Row row) {}

  /** Sets the column in the group's next bucket, if it is NULL. */
  void fill(Row row, long label, boolean isEmpty);

  /** A constant. */
  record Constant(Slot slot, @Nullable Object value) implements Filling {
    @Override
    public void fill(Row row, long label, boolean isEmpty) {
      if (row.get(slot.index()) == null) {
        row.set(slot.index(), value);
      }
    }
  }
}
