package io.egret.block.aggregate;

import io.egret.block.BlockHeader;
import io.egret.block.BlockLimits;
import io.egret.block.BlockView;
import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import io.egret.event.Reserved;
import io.egret.query.TypedColumn;
import io.egret.value.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the groups of one block's rows. It reads no column that the header shows to be constant.
 */
final class Grouping {
  private static final int[] EVERY_ROW = new int[BlockLimits.MAX_EVENTS];

  static {
    for (int row = 0; row < EVERY_ROW.length; row++) {
      EVERY_ROW[row] = row;
    }
  }

  private final BlockView block;
  private final List<TypedColumn> groups;
  private final @Nullable BucketTable buckets;
  private final boolean spansBuckets;

  /** The key's values that all rows share. The rest are null here. */
  private final @Nullable Object[] shared;

  /** The indexes of the group columns that differ from row to row. */
  private final List<Integer> varying = new ArrayList<>();

  /** Where in a key the group columns start. */
  private final int firstGroup;

  Grouping(@Nullable BucketTable buckets, List<TypedColumn> groups, BlockView block) {
    BlockHeader header = block.header();
    this.block = block;
    this.groups = groups;
    this.buckets = buckets;
    this.spansBuckets = buckets != null && !buckets.isOneBucket(header.times());
    this.firstGroup = buckets == null ? 0 : 1;
    this.shared = new Object[firstGroup + groups.size()];
    if (buckets != null) {
      shared[0] = buckets.labelOf(header.times().start());
    }
    for (int i = 0; i < groups.size(); i++) {
      TypedColumn group = groups.get(i);
      ColumnSummary summary = block.summary(group.name());
      String constant = summary == null ? null : summary.constant(header.count());
      if (constant != null) {
        shared[firstGroup + i] = Values.as(group.type(), constant);
      } else if (summary == null || summary.countAs(group.type()) != 0) {
        varying.add(i);
      }
    }
  }

  /** The columns that have to be read: none if the whole block is one group. */
  List<String> columns() {
    List<String> columns = new ArrayList<>();
    if (spansBuckets) {
      columns.add(Reserved.TIME);
    }
    for (int index : varying) {
      columns.add(groups.get(index).name());
    }
    return columns;
  }

  Slices slice(BitSet chosen) throws IOException {
    int[] rows = toArray(chosen);
    if (buckets != null && spansBuckets && varying.isEmpty()) {
      return Slices.byBucket(rows, block.times(), buckets);
    }
    Codes codes = buckets != null && spansBuckets ? buckets.codes(block.times(), rows) : null;
    for (int index : varying) {
      Codes next = Codes.of(block.column(groups.get(index).name()), rows);
      codes = codes == null ? next : codes.and(next);
    }
    return codes == null ? Slices.whole(rows) : Slices.byCode(rows, codes);
  }

  GroupKey keyOf(int row) throws IOException {
    @Nullable Object[] key = shared.clone();
    if (buckets != null && spansBuckets) {
      key[0] = buckets.labelOf(block.times()[row]);
    }
    for (int index : varying) {
      Column column = block.column(groups.get(index).name());
      int position = column.positionOf(row);
      if (position >= 0) {
        key[firstGroup + index] = column.values().as(groups.get(index).type(), position);
      }
    }
    return new GroupKey(key);
  }

  private static int[] toArray(BitSet chosen) {
    int first = chosen.nextSetBit(0);
    if (chosen.nextClearBit(first) == chosen.length()) {
      return Arrays.copyOfRange(EVERY_ROW, first, chosen.length());
    }
    int[] rows = new int[chosen.cardinality()];
    long[] words = chosen.toLongArray();
    int size = 0;
    for (int i = 0; i < words.length; i++) {
      for (long word = words[i]; word != 0; word &= word - 1) {
        rows[size++] = i * Long.SIZE + Long.numberOfTrailingZeros(word);
      }
    }
    return rows;
  }
}
