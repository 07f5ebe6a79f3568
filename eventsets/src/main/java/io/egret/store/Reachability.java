package io.egret.store;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.zookeeper.ZKConfig;

/** Tries a cluster with impatient settings, so that real work can keep HBase's patient ones. */
final class Reachability {
  private static final int TIMEOUT_MILLIS = 4_000;

  private Reachability() {}

  static void require(Configuration configuration) throws IOException {
    Configuration impatient = new Configuration(configuration);
    impatient.setInt("zookeeper.recovery.retry", 0);
    impatient.setInt(HConstants.ZK_SESSION_TIMEOUT, TIMEOUT_MILLIS);
    impatient.setInt(HConstants.HBASE_CLIENT_RETRIES_NUMBER, 1);
    impatient.setInt(HConstants.HBASE_RPC_TIMEOUT_KEY, TIMEOUT_MILLIS);
    impatient.setInt("hbase.ipc.client.socket.timeout.connect", TIMEOUT_MILLIS);
    try (Connection connection = ConnectionFactory.createConnection(impatient);
        Table meta = connection.getTable(TableName.META_TABLE_NAME)) {
      meta.exists(new Get(TableName.META_TABLE_NAME.getName()));
    } catch (IOException e) {
      throw new IOException(
          "No HBase answers through ZooKeeper at "
              + ZKConfig.getZKQuorumServersString(configuration),
          e);
    }
  }
}
