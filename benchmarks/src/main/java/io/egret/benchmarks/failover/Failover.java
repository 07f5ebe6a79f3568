package io.egret.benchmarks.failover;

import io.egret.benchmarks.harness.Bench;
import io.egret.benchmarks.harness.Benchmark;
import io.egret.benchmarks.harness.Cluster;
import io.egret.benchmarks.harness.ClusterMain;
import io.egret.event.Layout;
import io.egret.event.Partition;
import io.egret.eventsets.EventSetOptions;
import io.egret.region.read.Deadline;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import io.egret.store.client.Workers;
import io.egret.table.LayoutTable;
import java.io.IOException;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.RegionInfo;

/** Each round moves, splits and merges regions, packs, and kills a region server and a datanode. */
public record Failover(long seed, int rounds) implements Benchmark {
  private static final Duration BETWEEN_FAULTS = Duration.ofMillis(1_500);
  private static final int TIMEOUT_SECONDS = 120;

  private enum Fault {
    MOVE,
    SPLIT,
    MERGE,
    PACK,
    KILL_SERVER,
    KILL_DATANODE
  }

  @Override
  public boolean run(Bench bench) throws Exception {
    Bench.report("Seed: %d", seed);
    // As in most secured clusters.
    Map<String, String> mapping = Map.of("phoenix.schema.isNamespaceMappingEnabled", "true");
    try (Cluster cluster =
        Cluster.start(bench.checkout(), bench.folder().resolve("cluster"), mapping, "")) {
      String settings = cluster.folder().toString();
      Bench.report("%s", bench.egret("", "install", "--cluster", settings).strip());
      try (org.apache.hadoop.hbase.client.Connection hbase =
              ConnectionFactory.createConnection(cluster.configuration());
          Admin admin = hbase.getAdmin();
          java.sql.Connection sql =
              DriverManager.getConnection(
                  "jdbc:egret:"
                      + cluster.address()
                      + ";phoenix.functions.allowUserDefinedFunctions=true;phoenix.schema.isNamespaceMappingEnabled=true")) {
        StoredSet set =
            Store.on(hbase)
                .create(
                    FailoverWorkload.SET,
                    EventSetOptions.DEFAULT
                        .withLayouts(Layout.PKT, Layout.TK)
                        .withPartition(Partition.HOUR)
                        .withSaltBuckets(2));
        FailoverWorkload workload = new FailoverWorkload(set, sql);
        workload.start();
        Map<Fault, Integer> caused = cause(cluster, admin, set);
        Bench.report("%s", bench.egret("", "install", "--cluster", settings).strip());
        workload.finish();
        workload.wrong.addAll(set.admin().verify().problems());
        workload.wrong.forEach(problem -> Bench.report("WRONG: %s", problem));
        Bench.report(
            "%s; %d events acknowledged, %d exact answers, %d failed calls, %d wrong",
            caused,
            workload.acknowledgedEvents(),
            workload.exactAnswers.get(),
            workload.failedCalls.get(),
            workload.wrong.size());
        return workload.wrong.isEmpty() && caused.size() == Fault.values().length;
      }
    }
  }

  private Map<Fault, Integer> cause(Cluster cluster, Admin admin, StoredSet set) throws Exception {
    Random random = new Random(seed);
    Map<Fault, Integer> caused = new EnumMap<>(Fault.class);
    for (int round = 0; round < rounds; round++) {
      List<Fault> faults = new ArrayList<>(List.of(Fault.values()));
      Collections.shuffle(faults, random);
      for (Fault fault : faults) {
        Deadline deadline = Deadline.after(Duration.ofSeconds(TIMEOUT_SECONDS));
        boolean done;
        do {
          Workers.pause(BETWEEN_FAULTS);
          done = attempt(fault, cluster, admin, set, random);
        } while (!done && !deadline.hasPassed());
        if (done) {
          caused.merge(fault, 1, Integer::sum);
        }
      }
      cluster.tell(ClusterMain.START_SERVER);
      cluster.tell(ClusterMain.START_DATANODE);
    }
    return caused;
  }

  /** HBase refuses to split or merge a region that is on its way, or has just been split. */
  private static boolean attempt(
      Fault fault, Cluster cluster, Admin admin, StoredSet set, Random random)
      throws InterruptedException {
    List<LayoutTable> tables = set.admin().definition().writtenTables();
    TableName table = tables.get(random.nextInt(tables.size())).name();
    try {
      List<RegionInfo> regions =
          admin.getRegions(table).stream()
              .filter(region -> !region.isSplit())
              .sorted(RegionInfo.COMPARATOR)
              .toList();
      int chosen = random.nextInt(regions.size());
      byte[] region = regions.get(chosen).getRegionName();
      switch (fault) {
        case MOVE -> admin.move(regions.get(chosen).getEncodedNameAsBytes());
        case SPLIT -> {
          admin.flushRegion(region);
          admin.splitRegionAsync(region).get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        }
        case MERGE -> {
          admin.majorCompact(table);
          byte[] neighbour =
              regions
                  .get(chosen == 0 ? Math.min(1, regions.size() - 1) : chosen - 1)
                  .getRegionName();
          admin
              .mergeRegionsAsync(new byte[][] {region, neighbour}, false)
              .get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        }
        case PACK -> set.pack();
        case KILL_SERVER -> cluster.tell(ClusterMain.KILL_SERVER);
        case KILL_DATANODE -> cluster.tell(ClusterMain.KILL_DATANODE);
      }
      return true;
    } catch (IOException | ExecutionException | TimeoutException refused) {
      return false;
    }
  }
}
