package io.egret.rowkey;

/** The way a scan moves through rows. */
public enum Direction {
  FORWARD,
  BACKWARD;

  public boolean comesBefore(RowKey left, RowKey right) {
    return this == FORWARD ? left.isBefore(right) : right.isBefore(left);
  }

  /** This row and all that a scan meets after it. */
  public RowRange from(RowKey row) {
    return this == FORWARD ? new RowRange(row, RowKey.MAX) : RowRange.closed(RowKey.MIN, row);
  }

  /** The rows that a scan meets after this one. */
  public RowRange after(RowKey row) {
    return this == FORWARD ? new RowRange(row.next(), RowKey.MAX) : new RowRange(RowKey.MIN, row);
  }

  /** This row and all that a scan meets before it. */
  public RowRange upTo(RowKey row) {
    return opposite().from(row);
  }

  /** The rows that a scan meets before this one. */
  public RowRange before(RowKey row) {
    return opposite().after(row);
  }

  private Direction opposite() {
    return this == FORWARD ? BACKWARD : FORWARD;
  }
}
