package io.egret.store.change;

import io.egret.block.Block;
import io.egret.block.BlockWriter;
import io.egret.block.EncodedBlock;
import io.egret.block.ExtractionRules;
import io.egret.block.batch.EventBatch;
import io.egret.block.encoding.BlockLimits;
import io.egret.event.Event;
import io.egret.event.Layout;
import io.egret.rowkey.RowKeys;
import io.egret.store.catalog.FieldCatalog;
import io.egret.store.send.BlockStreams;
import io.egret.store.send.SortedRows;
import io.egret.value.ValueKind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One batch of an UPDATE's or DELETE's changes, encoded as blocks for one layout.
 *
 * @param columns those that it sets; none for a DELETE
 */
record ChangeBatch(Set<String> columns, Layout layout, List<EncodedBlock> blocks) {
  private static final int VERSION = 1;

  /** Fewer changes are not worth a block and a request of their own. */
  private static final int MIN_OWN_BLOCK = BlockLimits.MAX_EVENTS / 8;

  /**
   * Encodes changes, and adds the kinds of their values to the map. A large group that is in order
   * gets blocks of its own: if it came from one stored block, that is then rewritten only once.
   */
  static ChangeBatch of(
      Set<String> columns,
      RowKeys rowKeys,
      List<EventBatch> changes,
      Map<String, Set<ValueKind>> kinds) {
    List<EventBatch> pooled = new ArrayList<>();
    List<EncodedBlock> blocks = new ArrayList<>();
    for (EventBatch group : changes) {
      SortedRows sorted = group.size() < MIN_OWN_BLOCK ? null : sort(group, rowKeys);
      if (sorted != null && Arrays.equals(sorted.rows(0, sorted.size()), group.allRows())) {
        blocks.addAll(encode(sorted, kinds));
      } else {
        pooled.add(group);
      }
    }
    blocks.addAll(encode(sort(EventBatch.concat(pooled), rowKeys), kinds));
    return new ChangeBatch(columns, rowKeys.layout(), blocks);
  }

  private static SortedRows sort(EventBatch changes, RowKeys rowKeys) {
    return SortedRows.of(changes, changes.allRows(), rowKeys, /* lastWins= */ false);
  }

  private static List<EncodedBlock> encode(SortedRows sorted, Map<String, Set<ValueKind>> kinds) {
    BlockWriter writer = new BlockWriter(ExtractionRules.NONE);
    List<EncodedBlock> blocks = new ArrayList<>();
    for (SortedRows.BlockRange range : sorted.blocks()) {
      blocks.add(
          writer.encode(
              sorted.batch(),
              sorted.rows(range.from(), range.to()),
              /* isFull= */ false,
              (field, held) -> FieldCatalog.kindsOf(kinds, field).addAll(held)));
    }
    return blocks;
  }

  static ChangeBatch decode(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    if (in.readUnsignedByte() != VERSION) {
      throw new IOException("A newer version of Egret has changed this EventSet");
    }
    Layout layout = Layout.valueOf(in.readUTF());
    Set<String> columns = new HashSet<>();
    for (int left = in.readInt(); left > 0; left--) {
      columns.add(in.readUTF());
    }
    List<EncodedBlock> blocks = new ArrayList<>();
    while (in.available() > 0) {
      blocks.add(BlockStreams.read(in));
    }
    return new ChangeBatch(columns, layout, blocks);
  }

  byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeByte(VERSION);
    out.writeUTF(layout.name());
    out.writeInt(columns.size());
    for (String column : columns) {
      out.writeUTF(column);
    }
    for (EncodedBlock block : blocks) {
      BlockStreams.write(out, block);
    }
    return bytes.toByteArray();
  }

  List<Event> events() throws IOException {
    List<Event> events = new ArrayList<>();
    for (EncodedBlock block : blocks) {
      events.addAll(Block.of(block).events());
    }
    return events;
  }

  /** The same changes, for any layout of the set. */
  ChangeBatch in(RowKeys rowKeys) throws IOException {
    return rowKeys.layout() == layout
        ? this
        : of(columns, rowKeys, List.of(EventBatch.of(events())), new HashMap<>());
  }
}
