package io.egret.store.retention;

import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import java.io.IOException;
import java.util.stream.IntStream;
import io.egret.table.LayoutTable;
import org.apache.hadoop.hbase.client.RegionInfo;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.rowkey.RowRange;
import io.egret.event.TimeRange;

/** Has HBase rewrite the regions that events were deleted from, which frees the disk in a while. */
final class Compactions {
  

  private Compactions() {}

  static void reclaim(Connection connection, LayoutTable table, TimeRange deleted) throws IOException {
    try (Admin admin = connection.getAdmin()) {
      for (RegionInfo region : admin.getRegions(table.name())) {
        if (!region.isSplit() && mayHold(region, table.rowKeys(), deleted)) {
          admin.flushRegion(region.getRegionName());
          admin.majorCompactRegion(region.getRegionName());
        }
      }
      
    }
  }

  private static boolean mayHold(RegionInfo region, RowKeys rowKeys, TimeRange times) {
    RowRange rows = new RowRange(RowKey.of(region.getStartKey()), region.isLast() ? RowKey.MAX : RowKey.of(region.getEndKey()));
    return IntStream.range(0, rowKeys.saltBuckets()).anyMatch(salt -> !rowKeys.rangeOf(salt, times).intersect(rows).isEmpty());
  }
}
