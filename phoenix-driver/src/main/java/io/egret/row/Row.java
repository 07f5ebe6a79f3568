package io.egret.row;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Values by slot. Slots are numbered across a whole statement, so a term reads the same slot above
 * any sort or join, a step adds a column in place, and a join lays one row over the other.
 */
public final class Row {
  private static final int USUAL_SLOTS = 8;

  private @Nullable Object[] values = new Object[USUAL_SLOTS];

  public @Nullable Object get(int slot) {
    return slot < values.length ? values[slot] : null;
  }

  public void set(int slot, @Nullable Object value) {
    if (slot >= values.length) {
      values = Arrays.copyOf(values, 2 * slot);
    }
    values[slot] = value;
  }

  /** Takes over the values of a row that has other slots. */
  public void lay(Row other) {
    for (int slot = other.values.length - 1; slot >= 0; slot--) {
      if (other.values[slot] != null) {
        set(slot, other.values[slot]);
      }
    }
  }

  /** No slot from here on has a value. */
  public int width() {
    return values.length;
  }
}
