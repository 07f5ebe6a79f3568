package io.egret.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.block.BlockWriter;
import io.egret.block.EncodedBlock;
import io.egret.block.encoding.BlockLimits;
import io.egret.event.Event;
import io.egret.event.Layout;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.EventWriter;
import io.egret.region.read.DecodedCache;
import io.egret.region.write.ArrivalLog;
import io.egret.region.write.Packer;
import io.egret.region.write.SpanLocks;
import io.egret.region.write.WriteGuard;
import io.egret.region.write.WriteLimits;
import io.egret.rowkey.RowKey;
import io.egret.store.client.Workers;
import io.egret.store.write.BulkTarget;
import io.egret.table.BlockId;
import io.egret.table.Families;
import io.egret.table.Manifest;
import io.egret.table.Run;
import io.egret.table.StoredRows;
import io.egret.table.WriteRequest;
import io.egret.testing.SetUnderTest;
import io.egret.testing.ShiftedClock;
import io.egret.testing.TestCluster;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.RegionTooBusyException;
import org.apache.hadoop.hbase.client.Table;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Packing one span. */
class PackerIT {
  private static final int FULL = BlockLimits.MAX_EVENTS;

  private SetUnderTest subject;

  @BeforeEach
  void create() throws IOException {
    subject = new SetUnderTest(EventSetOptions.DEFAULT.withLayouts(Layout.TK).withSaltBuckets(1));
  }

  @Test
  void singleWritesInAnyOrderKeepFewRunsAndEndAsOneBlock() throws IOException {
    Random random = new Random(4);
    for (int i = 0; i < 1_500; i++) {
      subject.write(List.of(event(i < 700 ? i : random.nextInt(1_000_000), i)));
      if (i % 100 == 0) {
        assertThat(manifest().runs()).hasSizeLessThanOrEqualTo(WriteLimits.MAX_RUNS + 2);
      }
    }
    assertThat(subject.storedBlocks()).as("merged in the background").isLessThan(400);

    subject.set.pack();

    assertThat(subject.storedBlocks()).isEqualTo(1);
    assertThat(subject.orphans()).isEmpty();
    assertThat(subject.readAll()).isEqualTo(subject.expected());
  }

  @Test
  void aMergeOfManyStepsIsWholeAtEachAndEndsInFullBlocks() throws IOException {
    for (int run = 0; run < 3; run++) {
      int offset = run;
      subject.write(
          IntStream.range(0, 7 * FULL + 5).mapToObj(i -> event(3L * i + offset, i)).toList());
    }
    Future<Boolean> packing =
        TestCluster.get()
            .store()
            .workers()
            .start(
                () -> {
                  subject.set.pack();
                  return true;
                });
    subject.moveRegions();
    while (!packing.isDone()) {
      assertThat(subject.count()).isEqualTo(subject.model.size());
    }
    Workers.await(packing);

    assertThat(manifest().runs()).singleElement().extracting(Run::blocks).isEqualTo(22L);
    assertThat(subject.readAll()).isEqualTo(subject.expected());
  }

  @Test
  void aSpanWithItsMostRunsTurnsWritersAwayUntilItIsPacked() throws IOException {
    WriteGuard guard = fillWithRuns();

    assertThatThrownBy(() -> guard.handle(request(event(0, 0))))
        .isInstanceOf(RegionTooBusyException.class);
    assertThat(subject.write(List.of(event(0, 0))))
        .as("a real writer waits for the real packer")
        .isOne();
    assertThat(subject.readAll()).hasSize(WriteLimits.MAX_RUNS + 1);
  }

  @Test
  void aWriteGivesUpOnASpanThatCannotBePacked() throws IOException {
    fillWithRuns();
    Damages.overwrite(subject, Families.RESERVED, "_message");
    Configuration impatient = new Configuration(TestCluster.get().configuration());
    impatient.setInt(HConstants.HBASE_CLIENT_RETRIES_NUMBER, 1);
    impatient.setInt(HConstants.HBASE_CLIENT_OPERATION_TIMEOUT, 2_000);

    try (Store store = Store.connect(impatient)) {
      EventWriter writer = store.find(subject.set.name()).orElseThrow().writer();
      writer.write(event(0, 0));
      assertThatThrownBy(writer::close).hasMessageContaining("too busy");
    }
    TestCluster.get().store().drop(subject.set.name());
  }

  @Test
  void aLateEventRewritesOnlyTheBlockThatItFallsIn() throws IOException {
    subject.write(IntStream.range(0, 5 * FULL).mapToObj(i -> event(2L * i, i)).toList());
    List<RowKey> before = subject.payloadRows();
    subject.write(List.of(event(3L * FULL + 1, 0)));

    subject.set.pack();

    assertThat(subject.payloadRows()).filteredOn(before::contains).hasSize(4);
    assertThat(subject.readAll()).isEqualTo(subject.expected());
  }

  @Test
  void aQuietSpanIsFoundFromStoredStateAndPacked() throws Exception {
    subject.write(List.of(event(5, 0), event(9, 0)));
    subject.write(List.of(event(7, 0)));
    Packer restarted = subject.newPacker(subject.regions().get(0));
    assertThat(restarted.sweep()).isTrue();
    assertThat(manifest().runs()).hasSize(2);

    try (ShiftedClock unused = new ShiftedClock(Duration.ofSeconds(61))) {
      restarted.sweep();
      TestCluster.get().utility().waitFor(200_000, () -> manifest().isPacked());
    }

    assertThat(restarted.sweep()).isFalse();
    assertThat(subject.readAll()).isEqualTo(subject.expected());
    restarted.stop();
  }

  @Test
  void aBulkLoadedPayloadIsUnseenUntilClaimedAndSweptAfterItsLease() throws Exception {
    long now = System.currentTimeMillis();
    subject.write(List.of(event(1, 0)));
    RowKey stale = bulkLoad(1, now - WriteLimits.UNCLAIMED_LEASE.toMillis() / 2, event(2, 0));
    bulkLoad(2, now, event(1, 0), event(3, 0));
    assertThat(subject.readAll()).hasSize(1);
    assertThat(subject.orphans()).hasSize(2);

    Packer packer = subject.newPacker(subject.regions().get(0));
    try (ShiftedClock unused =
        new ShiftedClock(WriteLimits.UNCLAIMED_LEASE.dividedBy(2).plusSeconds(1))) {
      packer.sweep();
    }
    packer.stop();

    Map<Layout, Long> oneBlock = Map.of(subject.layout.layout(), 1L);
    assertThatThrownBy(() -> subject.set.bulkTarget().claim(1, oneBlock, Set.of(), false))
        .hasMessageContaining("swept");
    assertThat(subject.set.bulkTarget().claim(2, oneBlock, Set.of(), false)).isOne();
    assertThat(subject.readAll()).extracting(Event::time).containsExactly(1L, 3L);
    assertThat(subject.orphans()).isEmpty();
    try (Table table = subject.table()) {
      assertThat(
              WriteRequest.countIn(
                  table.append(
                      WriteRequest.claim(subject.layout, stale, WriteRequest.Action.CLAIM))))
          .isZero();
      assertThat(subject.storedBlocks()).isEqualTo(2);
    }
  }

  /** Gives the span its most runs, through a guard whose packer does nothing. */
  private WriteGuard fillWithRuns() throws IOException {
    Packer stalled = subject.newPacker(subject.regions().get(0));
    stalled.stop();
    WriteGuard guard =
        new WriteGuard(
            new SpanLocks(subject.regions().get(0), subject.rowKeys(), new DecodedCache()),
            stalled,
            new ArrivalLog());
    for (int time = WriteLimits.MAX_RUNS; time > 0; time--) {
      guard.handle(request(event(time, 0)));
    }
    return guard;
  }

  private RowKey bulkLoad(long load, long timestamp, Event... events) throws IOException {
    EncodedBlock block =
        BlockWriter.encode(List.of(events).stream().map(SetUnderTest::keyed).toList()).get(0);
    RowKey span = subject.rowKeys().spanOf(block.header().first());
    subject.bulkLoad(BulkTarget.cellsOf(span, new BlockId(load, 0), block, timestamp));
    return StoredRows.payload(span, new BlockId(load, 0));
  }

  private WriteRequest request(Event event) throws IOException {
    EncodedBlock block = BlockWriter.encode(List.of(SetUnderTest.keyed(event))).get(0);
    return WriteRequest.in(WriteRequest.of(subject.layout, WriteRequest.Action.ADD, block));
  }

  private Manifest manifest() throws IOException {
    return subject.manifests().get(0);
  }

  private static Event event(long time, long seq) {
    return Event.at(time)
        .origin(1, seq)
        .host("h")
        .message(
            "too long for the header of its block, so that it has a payload. ".repeat(5) + time)
        .build();
  }
}
