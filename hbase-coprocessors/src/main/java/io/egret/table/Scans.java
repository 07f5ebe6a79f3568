package io.egret.table;

import io.egret.rowkey.Direction;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowRange;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.client.Scan;

/** Converts between HBase's scan bounds and row ranges. */
public final class Scans {
  private Scans() {}

  /** A scan of a range, which must not be empty. */
  public static Scan over(RowRange range, Direction direction) {
    if (direction == Direction.FORWARD) {
      return new Scan().withStartRow(range.start().bytes()).withStopRow(range.end().bytes());
    }
    return new Scan()
        .withStartRow(range.end().bytes(), false)
        .withStopRow(range.start().bytes(), true)
        .setReversed(true);
  }

  public static Direction directionOf(Scan scan) {
    return scan.isReversed() ? Direction.BACKWARD : Direction.FORWARD;
  }

  public static RowRange rangeOf(RegionInfo region) {
    return new RowRange(
        RowKey.of(region.getStartKey()),
        region.isLast() ? RowKey.MAX : RowKey.of(region.getEndKey()));
  }

  public static RowRange rangeOf(Scan scan) {
    Direction direction = directionOf(scan);
    RowRange range = RowRange.ALL;
    if (scan.getStartRow().length > 0) {
      RowKey start = RowKey.of(scan.getStartRow());
      range = scan.includeStartRow() ? direction.from(start) : direction.after(start);
    }
    if (scan.getStopRow().length == 0) {
      return range;
    }
    RowKey stop = RowKey.of(scan.getStopRow());
    return range.intersect(scan.includeStopRow() ? direction.upTo(stop) : direction.before(stop));
  }
}
