package io.egret.store.change;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.batch.EventBatch;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.Layout;
import io.egret.event.Partition;
import io.egret.rowkey.RowKeys;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ChangeBatchTest {
  private static final long DAY = 86_400_000_000L;

  @Test
  void onlyALargeGroupInOrderGetsABlockOfItsOwn() {
    ChangeBatch batch =
        batchOf(
            changes("a", LongStream.range(0, 2_000)),
            changes("a", LongStream.range(0, 3_000).map(i -> 9_000 - i)),
            changes("a", LongStream.of(2_500, 2_501)));

    assertThat(batch.blocks())
        .extracting(block -> block.header().count())
        .containsExactly(2_000, 3_002);
  }

  @Test
  void blocksFollowTheSpansAndOrderOfEachLayout() throws IOException {
    ChangeBatch batch =
        batchOf(changes("b", LongStream.of(DAY, 1, 1)), changes("a", LongStream.of(DAY + 1, 2)));

    assertThat(valuesOf(batch)).containsExactly("a2", "b1", "a" + (DAY + 1), "b" + DAY);
    assertThat(batch.blocks()).hasSize(2);
    assertThat(valuesOf(batch.in(rowKeys(Layout.TK))))
        .containsExactly("b1", "a2", "b" + DAY, "a" + (DAY + 1));
    assertThat(valuesOf(batch.in(rowKeys(Layout.KT))))
        .containsExactly("a2", "a" + (DAY + 1), "b1", "b" + DAY);
  }

  private static ChangeBatch batchOf(EventBatch... groups) {
    return ChangeBatch.of(Set.of("v"), rowKeys(Layout.PKT), List.of(groups), new HashMap<>());
  }

  private static RowKeys rowKeys(Layout layout) {
    return new RowKeys(layout, Partition.DAY, 1);
  }

  private static EventBatch changes(String key, LongStream times) {
    return EventBatch.of(
        times
            .mapToObj(
                time ->
                    Event.at(time)
                        .field("v", key + time)
                        .build()
                        .withId(new EventId(time, 1, 0, key)))
            .toList());
  }

  private static List<String> valuesOf(ChangeBatch batch) throws IOException {
    return batch.events().stream().map(event -> event.get("v")).toList();
  }
}
