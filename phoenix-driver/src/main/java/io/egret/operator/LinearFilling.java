package io.egret.operator;

import io.egret.row.Row;
import io.egret.row.Slot;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.series.Interpolation;
import io.egret.time.Micros;
import org.jspecify.annotations.Nullable;

/**
 * Draws a line between the neighbouring values. Each row that exists carries the next value after
 * it, so no rows wait in memory for the end of a gap.
 */
public final class LinearFilling implements Filling {
  /** The column, two spare slots for the next point, and the searches outside the range. */
  public record Setup(
      Slot slot,
      Term bucket,
      Slot nextTime,
      Slot nextValue,
      Point.Search earlier,
      Point.Search later) {}

  private final Setup setup;
  private @Nullable Point previous;
  private @Nullable Point next;
  private boolean lookedBack;
  private boolean lookedAhead;
  private @Nullable Point beyond;

  public LinearFilling(Setup setup) {
    this.setup = setup;
  }

  @Override
  public void link(Row row) {
    if (next != null) {
      row.set(setup.nextTime().index(), Micros.toInstant(next.time()));
      row.set(setup.nextValue().index(), next.value());
    }
    Point own = Point.of(row, setup.bucket(), setup.slot().term());
    next = own == null ? next : own;
  }

  @Override
  public void fill(Row row, long label, boolean isEmpty) {
    if (!isEmpty) {
      next = Point.of(row, setup.nextTime().term(), setup.nextValue().term());
    }
    Object value = row.get(setup.slot().index());
    if (value != null) {
      previous = new Point(label, value);
      return;
    }
    Point from = from(row);
    Point to = from == null ? null : to(row);
    if (from != null && to != null) {
      row.set(
          setup.slot().index(),
          SqlType.widen(
              Interpolation.at(
                  label, from.time(), (Number) from.value(), to.time(), (Number) to.value())));
    }
  }

  private @Nullable Point from(Row row) {
    if (previous == null && !lookedBack) {
      lookedBack = true;
      previous = setup.earlier().nearest(row);
    }
    return previous;
  }

  private @Nullable Point to(Row row) {
    if (next == null && !lookedAhead) {
      lookedAhead = true;
      beyond = setup.later().nearest(row);
    }
    return next == null ? beyond : next;
  }
}
