package io.egret.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.BlockHeader;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.FieldType;
import io.egret.event.Layout;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.EventWriter;
import io.egret.eventsets.Read;
import io.egret.store.backup.ArchiveRestore;
import io.egret.store.catalog.ClusterCatalog;
import io.egret.store.read.Cursors;
import io.egret.table.Families;
import io.egret.table.ReadRequest;
import io.egret.testing.RandomEvents;
import io.egret.testing.SetUnderTest;
import io.egret.testing.TestCluster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A set of format version 1 opens whole. The fixture is never rewritten: it holds HBase snapshots
 * of the set's tables and of the cluster's catalog, and an archive of the set's first day.
 */
class StoredSetIT {
  private static final String NAME = "frozen";
  private static final long DAY = 24 * RandomEvents.HOUR;
  private static final List<String> TABLES = List.of("PKT", "TK", "KT", "CATALOG");
  private static final Map<String, String> OPTIONS =
      Map.of("layouts", "PKT,TK,KT", "key", "device", "salt_buckets", "2");

  private final TestCluster cluster = TestCluster.get();
  private final Store store = cluster.store();

  @Test
  void version1IsRestoredReadAndWrittenTo(@TempDir Path folder) throws Exception {
    FileUtil.unZip(getClass().getResourceAsStream("version-1.zip"), folder.toFile());
    restoreSnapshots(folder.resolve("hbase"));
    StoredSet set = store.find(NAME).orElseThrow();

    assertThat(set.options().toMap())
        .containsAllEntriesOf(OPTIONS)
        .containsEntry("max_age", "9000y");
    assertThat(set.schema().types())
        .containsAllEntriesOf(
            Map.of(
                "device", FieldType.VARCHAR,
                "level", FieldType.DOUBLE,
                "order", FieldType.BIGINT,
                "note", FieldType.VARCHAR));
    assertThat(set.streams().read(7)).contains("a loader's record");
    assertEveryLayoutHas(set, events(1, 3));

    String archive = folder.resolve("archive").toUri().toString();
    assertThat(ArchiveRestore.run(store, NAME, archive, cluster.configuration()).added())
        .isEqualTo(300);
    write(set, events(2, 4));
    set.pack();
    assertEveryLayoutHas(set, events(0, 4));
    assertEveryBlockStoresItsFields();

    assertThat(SetUnderTest.delete(set, Cursors.over(events(1, 2)))).isEqualTo(300);
    write(set, events(1, 2));
    set.admin().alter(Map.of("max_age", "8000y"));
    assertEveryLayoutHas(set, Stream.concat(events(0, 1).stream(), events(2, 4).stream()).toList());
    assertThat(set.admin().verify().problems()).isEmpty();
  }

  /** Over the tables of a new set, as on a cluster that never had it. */
  private void restoreSnapshots(Path files) throws IOException {
    org.apache.hadoop.fs.Path root = cluster.utility().getDefaultRootDirPath();
    try (Stream<Path> found = Files.walk(files)) {
      for (Path file : found.filter(Files::isRegularFile).toList()) {
        try (OutputStream out =
            cluster
                .utility()
                .getTestFileSystem()
                .create(root.suffix("/" + files.relativize(file)))) {
          Files.copy(file, out);
        }
      }
    }
    store.create(NAME, EventSetOptions.DEFAULT.with(OPTIONS));
    Admin admin = cluster.utility().getAdmin();
    new ClusterCatalog(admin.getConnection()).createIfMissing();
    Map<String, TableName> tables = new HashMap<>(Map.of(NAME + "Cluster", ClusterCatalog.TABLE));
    TABLES.forEach(table -> tables.put(NAME + table, TableName.valueOf("EGRET.FROZEN_" + table)));
    for (Map.Entry<String, TableName> snapshot : tables.entrySet()) {
      admin.disableTable(snapshot.getValue());
      admin.restoreSnapshot(snapshot.getKey(), false);
      admin.enableTable(snapshot.getValue());
    }
  }

  private void assertEveryBlockStoresItsFields() throws IOException {
    Scan scan = ReadRequest.stored(new Scan()).addFamily(Families.HEADER);
    try (Table table = store.connection().getTable(TableName.valueOf("EGRET.FROZEN_TK"));
        ResultScanner headers = table.getScanner(scan)) {
      assertThat(headers)
          .map(row -> BlockHeader.decode(row.value()).extracted().names())
          .isNotEmpty()
          .allMatch(fields -> fields.contains("order"));
    }
  }

  private static void assertEveryLayoutHas(StoredSet set, List<Event> events) throws IOException {
    for (Layout layout : Layout.values()) {
      assertThat(SetUnderTest.drain(set.withHint(layout, () -> {}).read(Read.oldestFirst())))
          .isEqualTo(events);
    }
  }

  private static void write(StoredSet set, List<Event> events) throws IOException {
    try (EventWriter writer = set.writer()) {
      for (Event event : events) {
        writer.write(event);
      }
    }
  }

  /** 300 events a day, from the last day of 1969 on. */
  private static List<Event> events(int fromDay, int toDay) {
    List<Event> events = new ArrayList<>();
    for (int i = 300 * fromDay; i < 300 * toDay; i++) {
      long time = i * (DAY / 300) - DAY;
      String device = "器" + i % 5;
      Event.Builder event =
          Event.at(time)
              .host("h" + i % 2)
              .source("app.log")
              .datatype("frozen.log")
              .message("order " + i * 37 + " was seen by " + device)
              .field("device", device)
              .field("level", i % 11 + ".50");
      if (i % 40 == 0) {
        event.field("note", "00" + i);
      }
      events.add(event.build().withId(new EventId(time, 7, i, device)));
    }
    return events;
  }
}
