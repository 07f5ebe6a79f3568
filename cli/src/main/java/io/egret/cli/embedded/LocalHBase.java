package io.egret.cli.embedded;

import io.egret.cli.users.RolesFromFile;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;
import org.apache.zookeeper.server.DataTree;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;

/** ZooKeeper, a master and a region server in this JVM, on a local folder. */
final class LocalHBase {

  private final Configuration configuration;
  private final LocalHBaseCluster cluster;
  private volatile boolean stopping;

  private LocalHBase(Configuration configuration, LocalHBaseCluster cluster) {
    this.configuration = configuration;
    this.cluster = cluster;
  }

  /** Starts on the given ZooKeeper port, or the next free one, and writes the clients' settings. */
  static LocalHBase start(DataFolder folder, int preferredPort)
      throws IOException, InterruptedException {
    Configuration site = new Configuration(false);
    site.addResource(LocalHBase.class.getResource("store-site.xml"));
    site.set(HConstants.HBASE_DIR, DurableFileSystem.nameOf(folder.hbase()));
    site.set("hbase.tmp.dir", folder.scratch().resolve("hbase").toString());
    site.set(
        HConstants.TEMPORARY_FS_DIRECTORY_KEY,
        DurableFileSystem.nameOf(folder.scratch().resolve("staging")));

    MiniZooKeeperCluster zooKeeper = new MiniZooKeeperCluster(site);
    zooKeeper.setDefaultClientPort(preferredPort);
    site.set(HConstants.ZOOKEEPER_QUORUM, "127.0.0.1");
    site.setInt(HConstants.ZOOKEEPER_CLIENT_PORT, zooKeeper.startup(freshZooKeeperFolder(folder)));
    try (OutputStream out =
        Files.newOutputStream(folder.configurationFolder().resolve("hbase-site.xml"))) {
      site.writeXml(out);
    }

    // That file is on the class path, where Phoenix's parts look for it too.
    Configuration configuration = HBaseConfiguration.create();
    Configuration servers = new Configuration(configuration);
    servers.set("hbase.client.userprovider.class", RolesFromFile.class.getName());
    servers.set(RolesFromFile.FOLDER, folder.root().toString());
    LocalHBaseCluster cluster = new LocalHBaseCluster(servers);
    cluster.startup();
    return new LocalHBase(configuration, cluster);
  }

  /**
   * ZooKeeper turns away a client that has seen a later transaction than its own last, as one from
   * before a restart may have. So its empty tree starts at a number that follows the clock.
   */
  private static File freshZooKeeperFolder(DataFolder folder) throws IOException {
    File root = folder.scratch().resolve("zookeeper").toFile();
    File ofServer = new File(root, "zookeeper_0");
    DataTree empty = new DataTree();
    empty.lastProcessedZxid = System.currentTimeMillis() << 16;
    FileTxnSnapLog files = new FileTxnSnapLog(ofServer, ofServer);
    try {
      files.save(empty, new ConcurrentHashMap<>(), /* syncSnap= */ false);
    } finally {
      files.close();
    }
    return root;
  }

  Configuration configuration() {
    return configuration;
  }

  int zooKeeperPort() {
    return configuration.getInt(HConstants.ZOOKEEPER_CLIENT_PORT, 0);
  }

  /** False once either server has ended, as asked or by itself. */
  boolean isRunning() {
    return !cluster.getLiveMasters().isEmpty() && !cluster.getLiveRegionServers().isEmpty();
  }

  void beginStopping() {
    stopping = true;
  }

  boolean isStopping() {
    return stopping;
  }

  /** Waits for a stop that was asked for. */
  void awaitStop() {
    if (stopping) {
      cluster.join();
    }
  }

  /** Flushes every region and stops, so that the next start has no log to replay. */
  void stop() throws IOException {
    cluster.getMaster(0).shutdown();
    cluster.join();
  }
}
