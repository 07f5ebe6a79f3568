package io.egret.table;

import io.egret.rowkey.RowKey;
import java.util.BitSet;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.KeyValue;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;

/**
 * Asks a region which of its salt buckets are empty. A set with one key fills one bucket, and
 * asking costs less than a scan of each of the others. The question is a get of its own, or travels
 * with a scan that is needed anyway.
 */
public final class SaltProbe {
  public static final String ATTRIBUTE = "egret.empty.salts";

  private SaltProbe() {}

  /** A get that goes to the region of this row. */
  public static Get at(RowKey row) {
    return new Get(row.bytes()).setAttribute(ATTRIBUTE, new byte[] {1});
  }

  /** Makes the scan's first {@link ReadReply} carry the answer. */
  public static Scan addTo(Scan scan) {
    return scan.setAttribute(ATTRIBUTE, new byte[] {1});
  }

  public static Cell answer(Get probe, BitSet emptySalts) {
    return new KeyValue(
        probe.getRow(), Families.SPAN, Families.MANIFEST_QUALIFIER, emptySalts.toByteArray());
  }

  /** An older server takes the probe for a get of an event, finds none, and so names no bucket. */
  public static BitSet emptySaltsIn(Result answer) {
    return answer.isEmpty() ? new BitSet() : BitSet.valueOf(answer.value());
  }
}
