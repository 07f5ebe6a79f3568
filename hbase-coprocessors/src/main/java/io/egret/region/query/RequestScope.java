package io.egret.region.query;

import io.egret.engine.prune.ScanBounds;
import io.egret.event.TimeRange;
import io.egret.region.read.BlockWalk;
import io.egret.region.read.BloomSkipper;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.rowkey.RowRange;
import io.egret.table.Run;
import java.util.NavigableSet;
import java.util.function.Supplier;

/**
 * Restricts the scan of each span to the request's time range and keys, to the times that can still
 * enter a top-N result, and to the blocks that the skipper leaves.
 */
record RequestScope(
    RowKeys rowKeys,
    ScanBounds bounds,
    Run.Kind kind,
    Supplier<TimeRange> wanted,
    BloomSkipper skipper)
    implements BlockWalk.Scope {
  @Override
  public TimeRange times() {
    return bounds.times().intersect(wanted.get());
  }

  @Override
  public RowRange rowsIn(RowKey span) {
    NavigableSet<String> keys = bounds.keys();
    return keys == null || keys.isEmpty()
        ? rowKeys.rangeIn(span, times())
        : rowKeys.rangeIn(span, times(), keys.first(), keys.last());
  }

  @Override
  public RowRange rowsAround(RowKey span) {
    return rowKeys.rangeOf(RowKeys.saltOf(span), times());
  }
}
