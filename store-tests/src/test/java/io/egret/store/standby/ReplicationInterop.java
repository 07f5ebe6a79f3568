package io.egret.store.standby;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.egret.block.BlockWriter;
import io.egret.block.EncodedBlock;
import io.egret.datatype.Datatype;
import io.egret.event.Event;
import io.egret.event.Layout;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.EventWriter;
import io.egret.eventsets.Read;
import io.egret.extract.Step;
import io.egret.extract.StepKind;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import io.egret.store.catalog.SetName;
import io.egret.store.client.Workers;
import io.egret.store.write.BulkTarget;
import io.egret.table.BlockId;
import io.egret.testing.SetUnderTest;
import io.egret.testing.TestCluster;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.MiniHBaseCluster;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.mapreduce.WALPlayer;
import org.apache.hadoop.hbase.replication.ReplicationPeerConfig;
import org.apache.hadoop.hbase.wal.AbstractFSWALProvider;
import org.apache.hadoop.hbase.wal.WAL;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** HBase's replication to a second cluster, and its WALPlayer. */
@TestMethodOrder(MethodOrderer.MethodName.class)
class ReplicationInterop {
  private static final String PEER = "second";

  private final TestCluster first = TestCluster.get();
  private final Store store = first.store();

  @Test
  void aSnapshotAndTheLogAfterItGiveTheSetBack() throws Exception {
    SetUnderTest subject = new SetUnderTest(EventSetOptions.DEFAULT.withSaltBuckets(2));
    SetName name = new SetName(subject.set.name());
    List<TableName> tables = List.of(subject.layout.name(), name.catalogTable());
    Admin admin = first.utility().getAdmin();
    Workload workload = new Workload(subject);
    workload.round();
    for (TableName table : tables) {
      admin.snapshot("of-" + table, table);
    }
    workload.round();
    subject.write(List.of(Event.at(1).origin(9, 9).field("later", "1").build()));
    List<Event> expected = subject.readAll();
    Path logs = copyLogs();

    for (TableName table : tables) {
      admin.disableTable(table);
      admin.restoreSnapshot("of-" + table, false);
    }
    Standby standby = new Standby(store, name);
    standby.follow();
    assertThat(subject.readAll()).isNotEqualTo(expected);
    Configuration job = new Configuration(first.configuration());
    job.set("mapreduce.framework.name", "local");
    String[] arguments = {logs.toString(), tables.get(0) + "," + tables.get(1)};
    assertThat(ToolRunner.run(job, new WALPlayer(), arguments)).isZero();

    assertThat(standby.promote()).isZero();
    assertThat(subject.readAll()).isEqualTo(expected);
    assertThat(subject.reopened().fields()).containsKey("later");
    assertThat(subject.set.admin().verify().problems()).isEmpty();
  }

  @Test
  void aStandbyFollowsThroughFailuresAndTakesOver() throws Exception {
    TestCluster second = first.startSecond();
    Admin admin = first.utility().getAdmin();
    admin.addReplicationPeer(
        PEER,
        ReplicationPeerConfig.newBuilder()
            .setClusterKey(second.utility().getClusterKey())
            .setReplicateAllUserTables(false)
            .build());
    SetUnderTest subject =
        new SetUnderTest(
            EventSetOptions.DEFAULT.withSaltBuckets(2).withLayouts(Layout.PKT, Layout.KT));
    String name = subject.set.name();
    Workload workload = new Workload(subject);
    workload.round();
    Replication replication = new Replication(store, subject.set);

    Future<Boolean> duringTheCopy = inBackground(workload::round);
    replication.start(PEER);
    Workers.await(duringTheCopy);
    StoredSet copy = second.store().find(name).orElseThrow();

    Future<Boolean> changes =
        inBackground(
            () -> {
              workload.round();
              subject.moveRegions();
              workload.round();
              killAServer(first);
              workload.round();
              killAServer(second);
              workload.round();
            });
    do {
      for (Layout layout : copy.options().layouts()) {
        assertThat(read(copy, layout)).extracting(Event::id).doesNotHaveDuplicates();
      }
    } while (!changes.isDone());
    Workers.await(changes);
    bulkLoad(subject);
    Step step = new Step(StepKind.named("regex"), "_message", List.of("(?<took>\\d+)"));
    store.datatypes().define(new Datatype(name, Map.of(), List.of(step)), false);

    replication.start(PEER);
    List<Event> expected = subject.readAll();
    for (Layout layout : copy.options().layouts()) {
      assertThat(read(copy, layout)).isEqualTo(expected);
    }
    assertThat(copy.schema().types()).isEqualTo(subject.set.schema().types());
    assertThat(second.store().datatypes().byName()).containsKey(name);
    assertThat(copy.admin().verify().problems()).isEmpty();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> subject.set.admin().alter(Map.of("layouts", "TK")))
        .withMessageContaining("--stop");

    // After a pause the standby has missed changes, so it is copied again.
    replication.stop();
    workload.round();
    replication.start(PEER);
    expected = subject.readAll();
    assertThat(new Standby(second.store(), new SetName(name)).promote()).isZero();

    // What the former source still sends changes nothing, and holds up nothing.
    workload.round();
    store.datatypes().drop(name);
    while (second.store().datatypes().byName().containsKey(name)) {
      Workers.pause(Duration.ofMillis(50));
    }
    store.drop(name);
    assertThat(read(copy, Layout.KT)).isEqualTo(expected);
    try (EventWriter writer = copy.writer()) {
      writer.write(Event.at(2).message("after the takeover").build());
    }
    assertThat(SetUnderTest.delete(copy, copy.read(Read.oldestFirst().limitedTo(5)))).isEqualTo(5);
    copy.pack();
    assertThat(read(copy, Layout.PKT)).hasSize(expected.size() + 1 - 5);
    assertThat(copy.admin().verify().problems()).isEmpty();
    assertThatIOException()
        .isThrownBy(() -> new Standby(second.store(), new SetName(name)).promote())
        .withMessageContaining("no standby");
  }

  private Future<Boolean> inBackground(SetUnderTest.Reading work) {
    return store
        .workers()
        .start(
            () -> {
              work.run();
              return true;
            });
  }

  private static List<Event> read(StoredSet set, Layout layout) throws IOException {
    return SetUnderTest.drain(set.withHint(layout, () -> {}).read(Read.oldestFirst()));
  }

  private static void killAServer(TestCluster cluster) throws IOException {
    MiniHBaseCluster servers = cluster.utility().getHBaseCluster();
    ServerName meta = servers.getServerHoldingMeta();
    ServerName victim =
        cluster.utility().getAdmin().getRegionServers().stream()
            .filter(server -> !server.equals(meta))
            .findAny()
            .orElseThrow();
    servers.killRegionServer(victim);
    servers.waitForRegionServerToStop(victim, 60_000);
  }

  private static void bulkLoad(SetUnderTest subject) throws IOException {
    Event event = SetUnderTest.keyed(Event.at(3).origin(8, 8).message("in bulk").build());
    EncodedBlock block = BlockWriter.encode(List.of(event)).get(0);
    subject.bulkLoad(
        BulkTarget.cellsOf(
            subject.rowKeys().spanOf(event.id()),
            new BlockId(1, 0),
            block,
            System.currentTimeMillis()));
    assertThat(subject.set.bulkTarget().claim(1, Map.of(Layout.PKT, 1L), Set.of(8L), false))
        .isOne();
  }

  /** Closes the logs, and copies them before HBase moves them. */
  private Path copyLogs() throws IOException {
    Configuration configuration = first.configuration();
    Path copies = first.utility().getDataTestDirOnTestFS("logs");
    for (var server : first.utility().getHBaseCluster().getLiveRegionServerThreads()) {
      WAL wal = server.getRegionServer().getWAL(null);
      Path log = AbstractFSWALProvider.getCurrentFileName(wal);
      DistributedFileSystem files = first.utility().getDFSCluster().getFileSystem();
      wal.rollWriter(true);
      while (!files.isFileClosed(log)) {
        Workers.pause(Duration.ofMillis(20));
      }
      FileUtil.copy(files, log, files, new Path(copies, log.getName()), false, configuration);
    }
    return copies;
  }
}
