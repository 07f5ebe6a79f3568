package io.egret.testing;

import io.egret.store.Store;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseTestingUtility;

/** One real HBase on HDFS per test JVM, started on first use and stopped with the JVM. */
public final class TestCluster {
  private static final AtomicInteger NAMES = new AtomicInteger();
  private static TestCluster instance;

  private final HBaseTestingUtility utility = new HBaseTestingUtility();
  private final Store store;

  private TestCluster() throws Exception {
    utility.startMiniCluster();
    store = Store.connect(utility.getConfiguration());
  }

  public static synchronized TestCluster get() {
    if (instance == null) {
      try {
        instance = new TestCluster();
      } catch (Exception e) {
        throw new IllegalStateException("The test cluster did not start", e);
      }
    }
    return instance;
  }

  /** A set name that no other test has used. */
  public static String newName() {
    return "set" + NAMES.incrementAndGet();
  }

  public Store store() {
    return store;
  }

  public HBaseTestingUtility utility() {
    return utility;
  }

  public Configuration configuration() {
    return utility.getConfiguration();
  }

  /** {@code host:port} of ZooKeeper, as it stands in a JDBC URL. */
  public String address() {
    return "127.0.0.1:" + utility.getZkCluster().getClientPort();
  }
}
