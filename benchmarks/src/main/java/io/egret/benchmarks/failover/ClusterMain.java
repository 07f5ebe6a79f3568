package io.egret.benchmarks.failover;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseTestingUtility;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.MiniHBaseCluster;
import org.apache.hadoop.hbase.StartMiniClusterOption;
import org.apache.hadoop.hbase.regionserver.HRegion;
import org.apache.hadoop.hbase.regionserver.HRegionServer;
import org.apache.hadoop.hbase.util.JVMClusterUtil;

/**
 * HBase with three region servers, on HDFS. Its JVM has none of Egret's classes but this one. It
 * writes the clients' settings, then obeys a word a line, and ends with its input.
 */
public final class ClusterMain {
  static final String DONE = "cluster: done";
  static final String KILL_SERVER = "kill-server";
  static final String START_SERVER = "start-server";
  static final String KILL_DATANODE = "kill-datanode";
  static final String START_DATANODE = "start-datanode";

  private static final int NODES = 3;
  private static final Map<String, String> SHARED_SETTINGS =
      Map.of(
          "phoenix.functions.allowUserDefinedFunctions", "true",
          "hbase.coprocessor.abortonerror", "false",
          "hbase.client.pause", "50",
          "hbase.client.retries.number", "20");
  private static final Map<String, String> SERVER_SETTINGS =
      Map.of(
          "hbase.master.ipc.address", "127.0.0.1",
          "hbase.regionserver.ipc.address", "127.0.0.1",
          "hbase.master.hostname", "localhost",
          "hbase.unsafe.regionserver.hostname", "localhost",
          "hbase.master.info.port", "-1",
          "hbase.regionserver.info.port", "-1",
          "hbase.hregion.memstore.mslab.enabled", "false",
          "hbase.procedure.remote.dispatcher.delay.msec", "5",
          "dfs.client.block.write.replace-datanode-on-failure.policy", "NEVER",
          "dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "20");

  private ClusterMain() {}

  /** Takes the folder for the clients' settings. */
  public static void main(String[] arguments) throws Exception {
    try {
      HBaseTestingUtility cluster = start(java.nio.file.Path.of(arguments[0]));
      System.out.println(DONE);
      BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String command = commands.readLine(); command != null; command = commands.readLine()) {
        obey(command, cluster);
        System.out.println(DONE);
      }
    } catch (Exception e) {
      System.out.println(ExceptionUtils.getStackTrace(e));
    }
    Runtime.getRuntime().halt(0);
  }

  private static HBaseTestingUtility start(java.nio.file.Path folder) throws Exception {
    HBaseTestingUtility cluster = new HBaseTestingUtility();
    Configuration servers = cluster.getConfiguration();
    SHARED_SETTINGS.forEach(servers::set);
    SERVER_SETTINGS.forEach(servers::set);
    servers.set("hbase.wal.provider", "filesystem");
    cluster.startMiniCluster(
        StartMiniClusterOption.builder().numRegionServers(NODES).numDataNodes(NODES).build());
    Configuration clients = new Configuration(false);
    SHARED_SETTINGS.forEach(clients::set);
    for (String name :
        List.of(
            "fs.defaultFS",
            "hbase.local.dir",
            HConstants.HBASE_DIR,
            HConstants.ZOOKEEPER_QUORUM,
            HConstants.ZOOKEEPER_CLIENT_PORT)) {
      clients.set(name, servers.get(name));
    }
    try (OutputStream site = Files.newOutputStream(folder.resolve("hbase-site.xml"))) {
      clients.writeXml(site);
    }
    return cluster;
  }

  private static void obey(String command, HBaseTestingUtility cluster) throws IOException {
    MiniHBaseCluster hbase = cluster.getMiniHBaseCluster();
    switch (command) {
      case KILL_SERVER -> hbase.killRegionServer(busiest(hbase).getServerName());
      case START_SERVER -> hbase.startRegionServer();
      case KILL_DATANODE -> cluster.getDFSCluster().stopDataNode(0);
      case START_DATANODE ->
          cluster.getDFSCluster().startDataNodes(cluster.getConfiguration(), 1, true, null, null);
      default -> throw new IllegalArgumentException(command);
    }
  }

  private static HRegionServer busiest(MiniHBaseCluster hbase) {
    return hbase.getLiveRegionServerThreads().stream()
        .map(JVMClusterUtil.RegionServerThread::getRegionServer)
        .max(
            Comparator.comparingLong(
                server ->
                    server.getRegions().stream().mapToLong(HRegion::getWriteRequestsCount).sum()))
        .orElseThrow();
  }
}
