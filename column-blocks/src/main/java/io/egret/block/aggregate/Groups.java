package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.block.encoding.LongDictionary;
import io.egret.event.FieldType;
import io.egret.event.Reserved;
import io.egret.query.Aggregation;
import io.egret.query.TypedColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Numbers the groups of an aggregation from zero. A group is one value of each of its columns: the
 * bucket's label, if there are buckets, and then the group columns.
 *
 * <p>Only the distinct values of each column are objects, and they are far fewer than the groups.
 * With one column a group's number is its value's id. Each further column pairs the number so far
 * with an id of its own, and numbers those pairs.
 */
final class Groups {
  /** A pair, and its share of a hash table. */
  private static final int BYTES_PER_PAIR = 48;

  private final List<GroupColumn> columns = new ArrayList<>();

  /** One for each column but the first. */
  private final List<LongDictionary> pairs = new ArrayList<>();

  private int size;

  Groups(Aggregation aggregation) {
    if (aggregation.buckets() != null) {
      columns.add(new GroupColumn(new TypedColumn(Reserved.TIME, FieldType.BIGINT)));
    }
    aggregation.groups().forEach(group -> columns.add(new GroupColumn(group)));
    while (pairs.size() < columns.size() - 1) {
      pairs.add(new LongDictionary());
    }
  }

  int size() {
    return size;
  }

  int columnCount() {
    return columns.size();
  }

  GroupColumn column(int index) {
    return columns.get(index);
  }

  long estimatedBytes() {
    long bytes = (long) size * pairs.size() * BYTES_PER_PAIR;
    for (GroupColumn column : columns) {
      bytes += column.estimatedBytes();
    }
    return bytes;
  }

  /**
   * The numbers of this many groups, which are added if need be.
   *
   * @param ids for each column, the id of each group's value
   */
  int[] numbersOf(int[][] ids, int count) {
    int[] numbers = ids.length == 0 ? new int[count] : ids[0].clone();
    for (int column = 1; column < ids.length; column++) {
      LongDictionary known = pairs.get(column - 1);
      for (int i = 0; i < count; i++) {
        numbers[i] = known.add((long) numbers[i] << Integer.SIZE | ids[column][i]);
      }
    }
    for (int number : numbers) {
      size = Math.max(size, number + 1);
    }
    return numbers;
  }

  /** For each column, the id of each group's value. */
  int[][] ids() {
    int[][] ids = new int[columns.size()][size];
    for (int group = 0; group < size && ids.length > 0; group++) {
      int number = group;
      for (int column = ids.length - 1; column > 0; column--) {
        long pair = pairs.get(column - 1).valueOf(number);
        ids[column][group] = (int) pair;
        number = (int) (pair >>> Integer.SIZE);
      }
      ids[0][group] = number;
    }
    return ids;
  }

  /** The groups in the result's order: a radix sort, whose digits are the ranks of their values. */
  int[] sorted(int[][] ids) {
    int[] order = IntStream.range(0, size).toArray();
    for (int column = ids.length - 1; column >= 0; column--) {
      int[] ranks = column(column).ranks();
      int[] digits = new int[size];
      for (int i = 0; i < size; i++) {
        digits[i] = ranks[ids[column][order[i]]];
      }
      order = Slices.sorted(order, digits, ranks.length).members();
    }
    return order;
  }

  void write(ByteSink out) {
    out.writeUnsigned(size);
    int[][] ids = ids();
    for (int column = 0; column < ids.length; column++) {
      column(column).write(out);
      for (int id : ids[column]) {
        out.writeUnsigned(id);
      }
    }
  }

  /** Adds the groups that were written, and returns the number here of each. */
  int[] merge(ByteSource in) throws CorruptBlockException {
    int count = in.readCount(0, columns.isEmpty() ? 1 : in.remaining() / columns.size());
    int[][] ids = new int[columns.size()][count];
    for (int column = 0; column < ids.length; column++) {
      int[] merged = column(column).merge(in);
      for (int i = 0; i < count; i++) {
        ids[column][i] = merged[in.readCount(0, merged.length - 1)];
      }
    }
    return numbersOf(ids, count);
  }
}
