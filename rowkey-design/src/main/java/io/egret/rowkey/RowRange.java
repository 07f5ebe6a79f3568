package io.egret.rowkey;

/** The rows from {@code start} up to but not including {@code end}. */
public record RowRange(RowKey start, RowKey end) {
  public static final RowRange ALL = new RowRange(RowKey.MIN, RowKey.MAX);

  public static RowRange withPrefix(RowKey prefix) {
    return new RowRange(prefix, prefix.afterPrefix());
  }

  /** From {@code first} to {@code last}, both included. */
  public static RowRange closed(RowKey first, RowKey last) {
    return new RowRange(first, last.next());
  }

  public boolean isEmpty() {
    return !start.isBefore(end);
  }

  public boolean contains(RowKey row) {
    return !row.isBefore(start) && row.isBefore(end);
  }

  public RowRange intersect(RowRange other) {
    return new RowRange(RowKey.max(start, other.start), RowKey.min(end, other.end));
  }
}
