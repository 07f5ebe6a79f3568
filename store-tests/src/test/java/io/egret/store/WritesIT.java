package io.egret.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.block.BlockWriter;
import io.egret.block.EncodedBlock;
import io.egret.block.part.PartName;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.EventLimits;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.EventWriter;
import io.egret.eventsets.Read;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.catalog.PhoenixTables;
import io.egret.store.catalog.TableAdmin;
import io.egret.store.read.Arrivals;
import io.egret.table.Families;
import io.egret.table.ReadRequest;
import io.egret.table.WriteRequest;
import io.egret.testing.RandomEvents;
import io.egret.testing.SetUnderTest;
import io.egret.testing.TestCluster;
import java.io.IOException;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.client.Append;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Durability;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.metrics2.lib.MutableCounterLong;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the writer and the write guard take and refuse. */
class WritesIT {
  private static final byte[] ROW = {(byte) 0x80, 1};
  private static SetUnderTest subject;

  @BeforeAll
  static void create() throws IOException {
    subject = new SetUnderTest(EventSetOptions.DEFAULT);
  }

  @Test
  void concurrentWritersOfTheSameEventsStoreEachOnce() throws IOException {
    SetUnderTest fresh = new SetUnderTest(EventSetOptions.DEFAULT.withSaltBuckets(1));
    List<Event> events =
        IntStream.range(0, 4_000)
            .mapToObj(i -> Event.at(i % 50).origin(1, i).host("h" + i % 3).build())
            .toList();
    AtomicLong added = new AtomicLong();

    TestCluster.get()
        .store()
        .workers()
        .forEach(
            List.of(1, 2, 3, 4),
            4,
            seed -> {
              List<Event> shuffled = new ArrayList<>(events);
              Collections.shuffle(shuffled, new Random(seed));
              try (EventWriter writer = fresh.set.writer()) {
                for (int i = 0; i < shuffled.size(); i++) {
                  writer.write(shuffled.get(i));
                  if (i % 100 == 99) {
                    writer.flush();
                  }
                }
                added.addAndGet(writer.added());
              }
            });

    assertThat(added).hasValue(4_000);
    assertThat(fresh.readAll()).extracting(Event::id).hasSize(4_000).doesNotHaveDuplicates();
  }

  @Test
  void identicalEventsWithoutAnOriginAreAllKeptInOrder() throws IOException {
    try (EventWriter writer = subject.set.writer()) {
      for (String message : List.of("z", "ping", "ping", "a")) {
        writer.write(Event.at(7).host("same").message(message).build());
      }
    }
    assertThat(ofKey("same")).extracting(Event::message).containsExactly("z", "ping", "ping", "a");
  }

  @Test
  void theLastWriteForAKeyAndTimeWinsInAOnePerTimeSet() throws IOException {
    SetUnderTest meters =
        new SetUnderTest(
            EventSetOptions.DEFAULT.withKeyFields(List.of("site", "meter")).withOnePerTime(true));
    for (List<String> batch : List.of(List.of("1", "2"), List.of("3", "4"))) {
      try (EventWriter writer = meters.set.writer()) {
        for (String value : batch) {
          writer.write(
              Event.at(5).field("site", "a,b").field("meter", "m").field("v", value).build());
          writer.write(
              Event.at(5).field("site", "a").field("meter", "b,m").field("v", "other").build());
        }
      }
    }
    assertThat(meters.readAll())
        .extracting(event -> event.key() + "=" + event.get("v"))
        .containsExactly("a,b\\,m=other", "a\\,b,m=4");
  }

  @Test
  void theLargestEventComesBackAndALargerOneIsRefused() throws IOException {
    String largest =
        new Random(1)
            .ints(EventLimits.MAX_VALUE_BYTES, '!', '~')
            .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
            .toString();
    try (EventWriter writer = subject.set.writer()) {
      assertThatThrownBy(() -> writer.write(Event.at(1).host("big").message(largest + "x").build()))
          .hasMessage("_message is over 8 MB");
      assertThatThrownBy(() -> writer.write(Event.at(1).host("k".repeat(1_025)).build()))
          .hasMessageStartingWith("A key is over 1 KB");
      assertThatThrownBy(() -> writer.write(Event.at(1).origin(0, 5).build()))
          .hasMessageContaining("cannot be zero");
      writer.write(Event.at(1).host("big").message(largest).field("copy", largest).build());
    }
    assertThat(ofKey("big"))
        .singleElement()
        .matches(event -> largest.equals(event.message()) && largest.equals(event.get("copy")));
  }

  @Test
  void fieldsPastTheCatalogsCapAreStoredButNotListed() throws IOException {
    SetUnderTest wide = new SetUnderTest(EventSetOptions.DEFAULT);
    wide.write(
        IntStream.range(0, FieldCatalog.MAX_FIELDS + 500)
            .mapToObj(i -> Event.at(i).origin(1, i).field("f" + i, "v").build())
            .toList());

    assertThat(wide.set.fields()).hasSize(FieldCatalog.MAX_FIELDS);
    assertThat(wide.readAll()).isEqualTo(wide.expected());
  }

  @Test
  void aWatcherLearnsOfNewEventsWhateverTheirTimeAndOfGaps() throws IOException {
    List<Event> events = new RandomEvents(5, 10_000).next(20);
    subject.write(events.subList(0, 10));
    Arrivals arrivals = subject.set.watch();

    subject.write(events);

    Arrivals.Batch batch = arrivals.poll();
    assertThat(batch.complete()).isTrue();
    assertThat(batch.ids())
        .containsExactlyInAnyOrderElementsOf(
            events.stream().skip(10).map(event -> SetUnderTest.keyed(event).id()).toList());
    assertThat(arrivals.poll()).isEqualTo(new Arrivals.Batch(List.of(), true));
    subject.moveRegions();
    assertThat(arrivals.poll().complete()).isFalse();
  }

  @Test
  void plainWritesAreRefusedWithAWayThatWorks() throws Exception {
    try (Table table = subject.table();
        Connection phoenix = new PhoenixTables(TestCluster.get().configuration()).connect()) {
      phoenix.setAutoCommit(true);
      String upsert =
          "UPSERT INTO %s (\"_salt\", \"_partition\", \"_time\", \"_stream\", \"_seq\") VALUES (0, 0, 0, 0, 0)"
              .formatted(subject.layout.name());

      assertThatThrownBy(() -> table.put(new Put(ROW).addColumn(Families.DYNAMIC, ROW, ROW)))
          .hasMessageContaining("Use INSERT");
      assertThatThrownBy(() -> table.delete(new Delete(ROW))).hasMessageContaining("Use INSERT");
      assertThatThrownBy(() -> table.append(new Append(ROW).addColumn(Families.DYNAMIC, ROW, ROW)))
          .hasMessageContaining("Use INSERT");
      assertThatThrownBy(() -> table.incrementColumnValue(ROW, Families.DYNAMIC, ROW, 1))
          .hasMessageContaining("Use INSERT");
      assertThatThrownBy(() -> phoenix.createStatement().execute(upsert))
          .hasMessageContaining("Use INSERT");
    }
  }

  @Test
  void badBytesFailTheirRequestAndNotTheServer() throws IOException {
    EncodedBlock good = blockOf(1, 2);
    Map<PartName, byte[]> parts = new HashMap<>(good.parts());
    parts.replaceAll((name, bytes) -> new byte[bytes.length]);
    Scan garbled = new Scan().setAttribute(ReadRequest.ATTRIBUTE, new byte[] {1, 0, 0, 99});

    assertRefused(new EncodedBlock(good.header(), parts));
    assertRefused(blockOf(1, 100 * RandomEvents.HOUR));
    assertThatThrownBy(() -> subject.scan(garbled))
        .hasStackTraceContaining("Cannot read a read request");
    assertThat(TestCluster.get().utility().getHBaseCluster().getLiveRegionServerThreads())
        .hasSize(2);
    assertThat(ofKey("bad")).isEmpty();
  }

  @Test
  void aReadOfBlocksIsRefusedIfAnAclCouldHaveNarrowedIt() {
    Scan filtered = ReadRequest.stored(new Scan()).setFilter(new KeyOnlyFilter());
    Scan oneFamily =
        new Scan().setAttribute(ReadRequest.ATTRIBUTE, new byte[1]).addFamily(Families.SPAN);

    assertThatThrownBy(() -> subject.scan(filtered)).hasStackTraceContaining("takes no filter");
    assertThatThrownBy(() -> subject.scan(oneFamily)).hasStackTraceContaining("the whole table");
    assertThatThrownBy(() -> subject.scan(new Scan().setTimeRange(5, 6)))
        .hasStackTraceContaining("no cell timestamps");
  }

  private static EncodedBlock blockOf(long... times) {
    List<Event> events = new ArrayList<>();
    for (long time : times) {
      events.add(
          Event.at(time)
              .message(
                  "long enough that a block of two events has a payload beside its header: " + time)
              .build()
              .withId(new EventId(time, 1, time, "bad")));
    }
    return BlockWriter.encode(events).get(0);
  }

  private static void assertRefused(EncodedBlock block) throws IOException {
    try (Table table = subject.table()) {
      assertThatThrownBy(
              () -> table.append(WriteRequest.of(subject.layout, WriteRequest.Action.ADD, block)))
          .isInstanceOf(DoNotRetryIOException.class);
    }
  }

  private static List<Event> ofKey(String key) throws IOException {
    return SetUnderTest.drain(subject.set.read(Read.oldestFirst().ofKeys(List.of(key))));
  }

  @Test
  void eachWriteIsSyncedToTheDataNodesDiskUnlessTheSetSaysOtherwise() throws Exception {
    SetUnderTest subject = new SetUnderTest(EventSetOptions.DEFAULT.withSaltBuckets(1));
    // HBase lets a write share another table's flush of the log, which need not sync it.
    int nearlyAll = 45;
    assertThat(syncsOfFiftyWrites(subject, 0)).isGreaterThanOrEqualTo(nearlyAll);

    subject.set.admin().alter(Map.of("fsync", "false"));
    assertThat(subject.reopened().options().fsync()).isFalse();
    assertThat(syncsOfFiftyWrites(subject, 50)).isLessThan(25);

    // As the first release made its tables.
    new TableAdmin(subject.connection())
        .modify(
            subject.layout.name(),
            table ->
                TableDescriptorBuilder.newBuilder(table)
                    .setDurability(Durability.USE_DEFAULT)
                    .build());
    assertThat(syncsOfFiftyWrites(subject, 100)).isGreaterThanOrEqualTo(nearlyAll);
  }

  private static long syncsOfFiftyWrites(SetUnderTest subject, int from) throws Exception {
    Object metrics = TestCluster.get().utility().getDFSCluster().getDataNodes().get(0).getMetrics();
    MutableCounterLong syncs =
        (MutableCounterLong) FieldUtils.readField(metrics, "fsyncCount", true);
    long before = syncs.value();
    for (int time = from; time < from + 50; time++) {
      subject.write(List.of(Event.at(time).origin(1, time).build()));
    }
    return syncs.value() - before;
  }
}
