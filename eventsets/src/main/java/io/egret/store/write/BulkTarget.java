package io.egret.store.write;

import io.egret.block.EncodedBlock;
import io.egret.rowkey.RowKey;
import io.egret.store.catalog.SetDefinition;
import io.egret.store.schema.SchemaKeeper;
import io.egret.table.BlockId;
import io.egret.table.Families;
import io.egret.table.LayoutTable;
import io.egret.table.ReadRequest;
import io.egret.table.StoredRows;
import io.egret.table.WriteRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellComparator;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.Append;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;

/**
 * A set as a bulk load sees it.
 *
 * <p>HBase loads HFiles past the write guard, and not atomically. So they hold only payloads, each
 * with a mark that carries its header, and no reader sees those. Claiming a mark takes the block
 * through the guard like any other. The marks of a load that died are swept after a lease.
 */
public record BulkTarget(Connection connection, SetDefinition definition, SchemaKeeper schema) {
  /** Few enough that verifying their payloads ends within the RPC timeout. */
  private static final int CLAIMS_PER_CALL = 16;

  /** What claiming found. */
  public record Claimed(long blocks, long newEvents) {}

  /** The cells to put in HFiles for a block, in order. Its id's high half must be the load's. */
  public static List<Cell> cellsOf(RowKey span, BlockId id, EncodedBlock block, long timestamp) {
    byte[] row = StoredRows.payload(span, id).bytes();
    List<Cell> cells = new ArrayList<>();
    cells.add(
        new KeyValue(
            row, Families.SPAN, Families.UNCLAIMED_QUALIFIER, timestamp, block.header().toBytes()));
    block
        .parts()
        .forEach(
            (part, bytes) ->
                cells.add(
                    new KeyValue(
                        row,
                        Families.of(part.family()),
                        Families.qualifierOf(part),
                        timestamp,
                        bytes)));
    cells.sort(CellComparator.getInstance());
    return cells;
  }

  /** Makes the blocks of a load visible, once all its HFiles are in. */
  public Claimed claim(long load) throws IOException {
    LayoutTable layout = definition.layoutTable();
    Scan scan =
        ReadRequest.stored(new Scan()).addColumn(Families.SPAN, Families.UNCLAIMED_QUALIFIER);
    List<Append> claims = new ArrayList<>();
    long blocks = 0;
    long newEvents = 0;
    try (Table table = connection.getTable(layout.name());
        ResultScanner marks = table.getScanner(scan)) {
      for (Result mark = marks.next(); mark != null; mark = marks.next()) {
        if (BlockId.atEndOf(mark.getRow()).high() == load) {
          blocks++;
          claims.add(
              WriteRequest.claim(
                  layout, RowKey.of(mark.getRow()), definition.options().onePerTime()));
        }
        if (claims.size() == CLAIMS_PER_CALL) {
          newEvents += GuardCalls.send(connection, layout, claims);
          claims.clear();
        }
      }
    }
    return new Claimed(blocks, newEvents + GuardCalls.send(connection, layout, claims));
  }
}
