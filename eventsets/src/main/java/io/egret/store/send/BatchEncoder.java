package io.egret.store.send;

import io.egret.block.BlockWriter;
import io.egret.block.EncodedBlock;
import io.egret.rowkey.RowKey;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.client.Workers;
import io.egret.store.schema.WritePipelines;
import io.egret.value.ValueKind;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Encodes sorted rows as blocks on all cores, and tells the catalog of their fields. */
public record BatchEncoder(Workers workers, FieldCatalog fields, WritePipelines pipelines) {
  /** With room for what a block takes while it is encoded. */
  private static final int THREADS =
      (int)
          Math.max(1, Math.min(GuardCalls.THREADS, Runtime.getRuntime().maxMemory() / (96 << 20)));

  /** A block, its span, and the position of its first row. */
  public record Placed(RowKey span, int from, EncodedBlock block) {}

  /**
   * Returns the blocks in order.
   *
   * @param isLoad whether a span's last block counts as full if it follows one that is. The packer
   *     would only encode it again
   */
  public List<Placed> encode(SortedRows sorted, boolean isLoad) throws IOException {
    List<SortedRows.BlockRange> ranges = sorted.blocks();
    BlockWriter writer = new BlockWriter(pipelines.rules());
    Map<String, Set<ValueKind>> kinds = new HashMap<>();
    BiConsumer<String, Set<ValueKind>> noteKinds =
        (field, held) -> {
          synchronized (kinds) {
            FieldCatalog.kindsOf(kinds, field).addAll(held);
          }
        };
    Placed[] blocks = new Placed[ranges.size()];
    workers.forEach(
        IntStream.range(0, blocks.length).boxed().toList(),
        THREADS,
        index -> {
          SortedRows.BlockRange range = ranges.get(index);
          boolean isFull = !range.isLast() || (isLoad && !range.isFirst());
          int[] rows = sorted.rows(range.from(), range.to());
          blocks[index] =
              new Placed(
                  range.span().key(),
                  range.from(),
                  writer.encode(sorted.batch(), rows, isFull, noteKinds));
        });
    fields.register(kinds);
    pipelines.registerKinds(Stream.of(blocks).map(Placed::block).toList(), fields);
    return List.of(blocks);
  }
}
