package io.egret.store.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.batch.EventBatch;
import io.egret.block.batch.RowWriter;
import io.egret.block.encoding.BlockLimits;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.Layout;
import io.egret.event.Partition;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.store.send.SortedRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LoadSorterTest {
  private static final long BUFFER_BYTES = 3 << 20;
  private static final long HOUR = 3_600_000_000L;

  @Test
  void eventsInOrderAreWrittenAsTheyCome() throws IOException {
    Random random = new Random(1);
    Load load = new Load(Layout.PKT, false);
    for (int i = 0; i < 200_000; i++) {
      long time = HOUR + i * 1_000L + random.nextInt(500_000);
      load.add(Event.at(time).build().withId(new EventId(time, 1, i, "web")));
    }
    load.finishWrite();
    assertThat(load.written).hasSizeGreaterThan(140_000);
    load.finishAndCheck();
  }

  @Test
  void anyOtherOrderGivesEachSpanOneRunOfFullBlocks() throws IOException {
    int seed = 0;
    for (Layout layout : Layout.values()) {
      for (int keys : List.of(1, 300)) {
        Random random = new Random(++seed);
        Load load = new Load(layout, seed % 2 == 0);
        for (int i = 0; i < 120_000; i++) {
          // Newest first, with many identities twice.
          long time = 60 * HOUR - (i + random.nextInt(60_000)) * (HOUR / 3_600);
          load.add(
              Event.at(time)
                  .field("n", "" + i)
                  .build()
                  .withId(new EventId(time, 0, 0, "k" + random.nextInt(keys))));
        }
        load.finishAndCheck();
      }
    }
  }

  private static final class Load {
    final RowKeys rowKeys;
    final boolean lastWins;
    final LoadSorter sorter;
    final Map<EventId, Event> model = new HashMap<>();
    final List<Event> written = new ArrayList<>();
    final Map<RowKey, List<Integer>> blockSizes = new HashMap<>();
    EventBatch buffer = new EventBatch();
    RowWriter rows = new RowWriter(buffer);
    Runnable inFlight = () -> {};

    Load(Layout layout, boolean lastWins) {
      this.rowKeys = new RowKeys(layout, Partition.DAY, 2);
      this.lastWins = lastWins;
      this.sorter = new LoadSorter(rowKeys, lastWins, BUFFER_BYTES, this::writeLater);
    }

    void add(Event event) throws IOException {
      model.merge(event.id(), event, (first, last) -> lastWins ? last : first);
      rows.add(event);
      if (buffer.heapBytes() >= BUFFER_BYTES) {
        EventBatch full = buffer;
        buffer = new EventBatch();
        rows = new RowWriter(buffer);
        sorter.drain(full, buffer);
      }
    }

    /** Reads a batch as late as an output may, so that reusing one too soon would show. */
    void writeLater(EventBatch batch, int[] given) {
      finishWrite();
      inFlight = () -> write(batch, given);
    }

    void finishWrite() {
      inFlight.run();
      inFlight = () -> {};
    }

    void write(EventBatch batch, int[] given) {
      SortedRows sorted = SortedRows.of(batch, given, rowKeys, lastWins);
      written.addAll(batch.events(sorted.rows(0, sorted.size())));
      for (SortedRows.BlockRange block : sorted.blocks()) {
        blockSizes
            .computeIfAbsent(block.span().key(), key -> new ArrayList<>())
            .add(block.to() - block.from());
      }
    }

    void finishAndCheck() throws IOException {
      sorter.finish(buffer);
      finishWrite();
      Function<Event, RowKey> spanOf = event -> rowKeys.spanOf(event.id());
      Map<RowKey, List<Event>> expected =
          model.values().stream()
              .sorted(Comparator.comparing(Event::id, rowKeys.layout().order()))
              .collect(Collectors.groupingBy(spanOf));
      assertThat(written.stream().collect(Collectors.groupingBy(spanOf)).equals(expected))
          .as("each span has its events once and in order, in %s", rowKeys.layout())
          .isTrue();
      assertThat(blockSizes.values())
          .allSatisfy(
              sizes ->
                  assertThat(sizes.subList(0, sizes.size() - 1))
                      .allMatch(size -> size == BlockLimits.MAX_EVENTS));
    }
  }
}
