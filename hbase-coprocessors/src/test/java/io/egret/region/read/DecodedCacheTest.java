package io.egret.region.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.BlockWriter;
import io.egret.block.template.MessageIndex;
import io.egret.event.Event;
import io.egret.event.Layout;
import io.egret.event.Partition;
import io.egret.region.read.DecodedCache.CachedBlock;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DecodedCacheTest {
  private static final int HEAP_BYTES = 80 << 20;
  private static final int ENTRY_BYTES = 100_000;

  private final DecodedCache cache = new DecodedCache(HEAP_BYTES);

  @Test
  void keepsNewWordIndexesWhileItIsFullOfOftenReadColumns() {
    List<CachedBlock> blocks = IntStream.range(0, 20).mapToObj(this::block).toList();
    for (int query = 0; query < 10; query++) {
      for (CachedBlock block : blocks) {
        for (int column = 0; column < 6; column++) {
          read(block, "column " + column);
        }
      }
    }

    blocks.forEach(block -> read(block, MessageIndex.class));

    assertThat(blocks).allMatch(block -> block.get(MessageIndex.class) != null);
  }

  @Test
  void keepsNoMoreWordIndexesThanTheirShareOfTheHeap() {
    List<CachedBlock> blocks = IntStream.range(0, 100).mapToObj(this::block).toList();

    blocks.forEach(block -> read(block, MessageIndex.class));

    assertThat(blocks.stream().filter(block -> block.get(MessageIndex.class) != null).count())
        .isEqualTo(HEAP_BYTES / 16 / ENTRY_BYTES);
  }

  private static void read(CachedBlock block, Object name) {
    if (block.get(name) == null) {
      block.put(name, new Object(), ENTRY_BYTES, 0);
    }
  }

  private CachedBlock block(int time) {
    RowKeys rowKeys = new RowKeys(Layout.TK, Partition.DAY, 1);
    Event event = Event.at(time).message("started").build();
    byte[] header = BlockWriter.encode(List.of(event)).get(0).header().toBytes();
    RowKey span = rowKeys.spanOf(event.id());
    try {
      return cache.of("web", rowKeys, span, new StoredCell(span.plusLong(time), 1, header));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
