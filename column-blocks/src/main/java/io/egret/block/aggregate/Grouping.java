package io.egret.block.aggregate;

import io.egret.block.BlockView;
import io.egret.query.TypedColumn;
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
  /** In the order of the columns of the {@link Groups}. */
  private final List<Dimension> dimensions = new ArrayList<>();

  /** Of each dimension that has to be read, once it has been. */
  private final @Nullable Codes[] codes;

  Grouping(@Nullable BucketTable buckets, List<TypedColumn> groups, BlockView block) {
    if (buckets != null) {
      dimensions.add(new TimeDimension(block, buckets));
    }
    for (TypedColumn group : groups) {
      dimensions.add(new ColumnDimension(block, group));
    }
    this.codes = new Codes[dimensions.size()];
  }

  /** The columns that have to be read: none if the whole block is one group. */
  List<String> columns() {
    List<String> columns = new ArrayList<>();
    for (Dimension dimension : dimensions) {
      String column = dimension.column();
      if (column != null) {
        columns.add(column);
      }
    }
    return columns;
  }

  /** The {@link #columns} must be loaded. */
  Slices slice(BitSet chosen) throws IOException {
    List<Codes> varying = new ArrayList<>();
    for (int i = 0; i < codes.length; i++) {
      if (dimensions.get(i).column() != null) {
        Codes read = dimensions.get(i).codes();
        codes[i] = read;
        varying.add(read);
      }
    }
    return Slicer.slice(chosen, varying);
  }

  /** The group of each of these rows. If there are {@link #columns}, slice the block first. */
  int[] groupsOf(int[] rows, Groups groups) {
    int[][] ids = new int[codes.length][];
    for (int i = 0; i < ids.length; i++) {
      Codes read = codes[i];
      ids[i] = read == null ? new int[rows.length] : read.at(rows);
      replaceByIds(ids[i], read == null ? 1 : read.bound(), dimensions.get(i), groups.column(i));
    }
    return groups.numbersOf(ids, rows.length);
  }

  /** Looks up each code once. */
  private static void replaceByIds(
      int[] codes, int bound, Dimension dimension, GroupColumn column) {
    int[] ids = new int[bound];
    Arrays.fill(ids, -1);
    for (int i = 0; i < codes.length; i++) {
      int code = codes[i];
      if (ids[code] < 0) {
        ids[code] = column.idOf(dimension.value(code));
      }
      codes[i] = ids[code];
    }
  }
}
