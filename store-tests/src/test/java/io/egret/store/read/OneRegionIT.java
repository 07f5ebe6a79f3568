package io.egret.store.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.encoding.BlockLimits;
import io.egret.engine.MemoryPool;
import io.egret.engine.QueryContext;
import io.egret.engine.fragment.ScanOrder;
import io.egret.engine.operator.Operator;
import io.egret.engine.prune.ScanColumn;
import io.egret.engine.prune.ScanFilter;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.TimeRange;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.EventWriter;
import io.egret.eventsets.Read;
import io.egret.rowkey.RowKeys;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import io.egret.testing.CountingRpcClient;
import io.egret.testing.SetUnderTest;
import io.egret.testing.TestCluster;
import io.egret.time.Micros;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A table without a region for each salt bucket, as the embedded store makes them. */
class OneRegionIT {
  private static final long DAY = 86_400 * Micros.PER_SECOND;

  private Store store;
  private StoredSet set;
  private TableName table;

  @BeforeEach
  void create() throws IOException {
    Configuration configuration = new Configuration(TestCluster.get().configuration());
    configuration.setBoolean("egret.presplit", false);
    String name = TestCluster.newName();
    try (Store creator = Store.connect(configuration)) {
      table = creator.create(name, EventSetOptions.DEFAULT).admin().definition().primary().name();
    }
    store = CountingRpcClient.connect();
    set = store.find(name).orElseThrow();
  }

  @AfterEach
  void close() throws IOException {
    store.close();
  }

  @Test
  void onlySaltBucketsWithEventsAreScanned() throws IOException {
    assertReads(0, "Scan", "Get");
    write(2, 0);
    assertReads(1, "Scan");
    write(0, 0);
    assertReads(2, "Get", "Scan", "Scan");
    write(3, 0);
    assertReads(3, "Scan", "Scan", "Scan", "Scan");
  }

  @Test
  void aReadInNoOrderFindsTheBucketsThatHaveFilledSinceTheLast() throws IOException {
    write(2, 0);
    assertThat(countInAnyOrder()).isOne();
    write(0, 0);
    write(3, 0);
    assertThat(countInAnyOrder()).isEqualTo(3);
  }

  @Test
  void aClientThatHasMissedASplitLosesNoEvent() throws Exception {
    write(1, 0);
    write(1, 2 * DAY);
    write(3, 0);
    assertReads(3, "Get", "Scan", "Scan");

    RowKeys rowKeys = set.admin().definition().primary().rowKeys();
    try (Store other = Store.connect(TestCluster.get().configuration());
        Admin admin = other.connection().getAdmin()) {
      RegionInfo only = admin.getRegions(table).get(0);
      byte[] inSecondBucket = rowKeys.spanOf(new EventId(DAY, 0, 0, keyIn(1))).bytes();
      admin.splitRegionAsync(only.getRegionName(), inSecondBucket).get();
      assertThat(admin.getRegions(table)).hasSize(2);
    }

    assertThat(newest()).hasSize(3);
  }

  @Test
  void theNewestEventsAreTheSameFromCachedHeaders() throws IOException {
    try (EventWriter writer = set.writer()) {
      for (int i = 0; i < 5 * BlockLimits.MAX_EVENTS; i++) {
        writer.write(Event.at(i).host("host" + i % 7).message("m").build());
      }
    }
    set.pack();

    for (int run = 0; run < 3; run++) {
      assertThat(newest())
          .extracting(Event::time)
          .containsExactlyElementsOf(
              LongStream.rangeClosed(1, 10)
                  .mapToObj(i -> 5L * BlockLimits.MAX_EVENTS - i)
                  .toList());
      assertThat(read(Read.oldestFirst().during(new TimeRange(20_000, 20_010)))).hasSize(10);
    }
  }

  private void assertReads(int events, String... calls) throws IOException {
    assertThat(newest()).hasSize(events);
    // The first call reads the set's definition.
    assertThat(CountingRpcClient.during(this::newest).stream().skip(1))
        .extracting(CountingRpcClient.Rpc::method)
        .containsExactly(calls);
  }

  private int countInAnyOrder() {
    QueryContext context =
        QueryContext.of(ZoneOffset.UTC, new MemoryPool("test", 1 << 24), () -> {});
    AtomicInteger rows = new AtomicInteger();
    Operator.concat(
            set.scan(ScanFilter.ALL, ScanOrder.ANY)
                .open(List.of(ScanColumn.TIME), List.of(), context, () -> SetScan.Listener.NONE))
        .drain(batch -> rows.addAndGet(batch.size()));
    return rows.get();
  }

  private List<Event> newest() throws IOException {
    return read(Read.newestFirst().limitedTo(10));
  }

  private List<Event> read(Read read) throws IOException {
    return SetUnderTest.drain(set.read(read));
  }

  private void write(int salt, long time) throws IOException {
    try (EventWriter writer = set.writer()) {
      writer.write(Event.at(time).host(keyIn(salt)).message("m").build());
    }
  }

  private String keyIn(int salt) {
    RowKeys rowKeys = set.admin().definition().primary().rowKeys();
    return IntStream.range(0, 100)
        .mapToObj(i -> "host" + i)
        .filter(key -> rowKeys.saltOf(key) == salt)
        .findFirst()
        .orElseThrow();
  }
}
