package io.egret.store.standby;

import io.egret.rowkey.RowKey;
import io.egret.store.client.Workers;
import io.egret.table.Families;
import io.egret.table.LayoutTable;
import io.egret.table.ReadRequest;
import io.egret.table.StandbyState;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Predicate;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;

/**
 * Copies stored rows to a standby with their timestamps, and compares how far the two have come.
 */
record TableCopy(Connection source, Connection standby) {
  private static final Duration POLL = Duration.ofMillis(100);

  /** How long a span may stand still on the standby. */
  private static final Duration STALL_TIMEOUT = Duration.ofMinutes(5);

  /**
   * The source may change meanwhile. A span's manifest is its first row, so its other rows are no
   * older, and the commits that follow that manifest bring them all to one state.
   */
  void copy(TableName name, Scan scan, Predicate<Result> wanted) throws IOException {
    try (Table table = source.getTable(name);
        ResultScanner rows = table.getScanner(ReadRequest.stored(scan).setCacheBlocks(false));
        BufferedMutator copy = standby.getBufferedMutator(name)) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        if (wanted.test(row)) {
          Put put = new Put(row.getRow()).setAttribute(StandbyState.COPY_ATTRIBUTE, new byte[] {1});
          for (Cell cell : row.rawCells()) {
            put.add(cell);
          }
          copy.mutate(put);
        }
      }
    }
  }

  /** Returns once each span of the standby has every commit that the source has now. */
  void awaitCommits(LayoutTable layout) throws IOException {
    Scan scan =
        ReadRequest.stored(new Scan()).addColumn(Families.SPAN, Families.MANIFEST_QUALIFIER);
    try (Table table = source.getTable(layout.name());
        ResultScanner manifests = table.getScanner(scan);
        Table copy = standby.getTable(layout.name())) {
      for (Result manifest = manifests.next(); manifest != null; manifest = manifests.next()) {
        Get get =
            new Get(manifest.getRow())
                .addColumn(Families.SPAN, Families.MANIFEST_QUALIFIER)
                .setAttribute(ReadRequest.STORED_ATTRIBUTE, new byte[] {1});
        await(copy, get, timestampOf(manifest));
      }
    }
  }

  /** Returns once the standby has a cell with this timestamp, or a later one. */
  static void await(Table copy, Get get, long wanted) throws IOException {
    long reached = timestampOf(copy.get(get));
    Duration still = Duration.ZERO;
    while (reached < wanted) {
      if (still.compareTo(STALL_TIMEOUT) > 0) {
        throw new IOException(
            "The standby's %s has stood still at row %s for %d minutes; see `status 'replication'` in HBase's shell. If the peer has missed part of the log, stop the replication and start it again"
                .formatted(copy.getName(), RowKey.of(get.getRow()), STALL_TIMEOUT.toMinutes()));
      }
      Workers.pause(POLL);
      long now = timestampOf(copy.get(get));
      still = now == reached ? still.plus(POLL) : Duration.ZERO;
      reached = now;
    }
  }

  private static long timestampOf(Result row) {
    return row.isEmpty() ? 0 : row.rawCells()[0].getTimestamp();
  }
}
