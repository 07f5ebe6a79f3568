package io.egret.region.write;

import io.egret.rowkey.RowKey;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;

/** The mutations of this package, known by their classes, which no client can send. */
public final class OwnMutations {
  private static final class OwnPut extends Put {
    OwnPut(RowKey row, long timestamp) {
      super(row.bytes(), timestamp);
    }
  }

  private static final class OwnDelete extends Delete {
    OwnDelete(RowKey row, long timestamp) {
      super(row.bytes(), timestamp);
    }
  }

  private OwnMutations() {}

  public static boolean include(Mutation mutation) {
    return mutation instanceof OwnPut || mutation instanceof OwnDelete;
  }

  static Put put(RowKey row, long timestamp) {
    return new OwnPut(row, timestamp);
  }

  static Delete delete(RowKey row, long timestamp) {
    return new OwnDelete(row, timestamp);
  }
}
