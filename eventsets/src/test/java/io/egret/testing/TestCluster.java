package io.egret.testing;

import io.egret.store.Store;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseTestingUtility;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.StartMiniClusterOption;
import org.apache.hadoop.hbase.quotas.QuotaUtil;
import org.apache.hadoop.metrics2.impl.JmxCacheBuster;

/** One real HBase on HDFS per test JVM, started on first use. It lives and ends in that JVM. */
public final class TestCluster {
  private static final AtomicInteger NAMES = new AtomicInteger();
  private static TestCluster instance;

  private final HBaseTestingUtility utility = new HBaseTestingUtility();
  private final Store store;

  /** Starts a cluster, with the ZooKeeper and HDFS of another if one is given. */
  private TestCluster(TestCluster host) throws Exception {
    Configuration configuration = utility.getConfiguration();
    // Test resources hide these files from every other Configuration.
    for (String defaults : List.of("hdfs-default.xml", "yarn-default.xml")) {
      getClass().getClassLoader().resources(defaults).forEach(configuration::addResource);
    }
    for (String role : new String[] {"master", "regionserver"}) {
      configuration.set("hbase." + role + ".ipc.address", "127.0.0.1");
      configuration.setInt("hbase." + role + ".info.port", -1);
    }
    configuration.set("hbase.master.hostname", "localhost");
    configuration.set("hbase.unsafe.regionserver.hostname", "localhost");
    configuration.set("hbase.wal.provider", "filesystem");
    // These shorten waits that suit a network, not one process.
    configuration.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 5);
    configuration.setInt("dfs.client.block.write.locateFollowingBlock.retries", 12);
    configuration.setInt("hbase.master.wait.on.regionservers.interval", 100);
    configuration.setInt("hbase.procedure.remote.dispatcher.delay.msec", 5);
    configuration.setInt(HConstants.HBASE_CLIENT_PAUSE, 20);
    configuration.setInt(HConstants.HBASE_CLIENT_RETRIES_NUMBER, 30);
    configuration.setBoolean("hbase.hregion.memstore.mslab.enabled", false);
    // Its files are thrown away, so the JVM need not wait for an orderly stop.
    configuration.setBoolean("hbase.shutdown.hook", false);
    configuration.setInt("hbase.regionserver.hlog.tolerable.lowreplication", 1);
    // With hundreds of tables, publishing their metrics again after each change is much of the
    // work.
    // The first call gives the second something to cancel, without which it fails.
    JmxCacheBuster.clearJmxCache();
    JmxCacheBuster.stop();
    configuration.setBoolean("hbase.regionserver.enable.table.latencies", false);
    configuration.setBoolean(QuotaUtil.QUOTA_CONF_KEY, true);
    configuration.setLong("replication.source.sleepforretries", 20);
    StartMiniClusterOption size =
        StartMiniClusterOption.builder().numRegionServers(2).numDataNodes(1).build();
    if (host == null) {
      utility.startMiniCluster(size);
    } else {
      configuration.set(HConstants.ZOOKEEPER_ZNODE_PARENT, "/second");
      utility.setZkCluster(host.utility.getZkCluster());
      utility.setDFSCluster(host.utility.getDFSCluster());
      utility.startMiniHBaseCluster(size);
    }
    utility.getAdmin().balancerSwitch(false, true);
    store = Store.connect(configuration);
  }

  public static synchronized TestCluster get() {
    if (instance == null) {
      try {
        instance = new TestCluster(null);
      } catch (Exception e) {
        throw new IllegalStateException("The test cluster did not start", e);
      }
    }
    return instance;
  }

  /** Starts another HBase beside this one. The caller shuts it down. */
  public TestCluster startSecond() throws Exception {
    return new TestCluster(this);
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
