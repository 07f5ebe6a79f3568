package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.query.TypedColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The distinct values that the groups have in one column, NULL among them, each with an id. */
final class GroupColumn {
  /** A map's entry and its id. */
  private static final int BYTES_PER_VALUE = 64;

  private final TypedColumn column;
  private final Map<@Nullable Object, Integer> ids = new HashMap<>();
  private final List<@Nullable Object> values = new ArrayList<>();
  private long estimatedBytes;

  GroupColumn(TypedColumn column) {
    this.column = column;
  }

  /** Ids count from zero, in the order in which the values first come. */
  int idOf(@Nullable Object value) {
    Integer known = ids.get(value);
    if (known != null) {
      return known;
    }
    ids.put(value, values.size());
    values.add(value);
    estimatedBytes += BYTES_PER_VALUE + TypedValues.estimatedBytes(value);
    return values.size() - 1;
  }

  @Nullable Object valueOf(int id) {
    return values.get(id);
  }

  int size() {
    return values.size();
  }

  long estimatedBytes() {
    return estimatedBytes;
  }

  void write(ByteSink out) {
    out.writeUnsigned(values.size());
    values.forEach(value -> TypedValues.write(out, value));
  }

  /** Adds the values that another column wrote, and returns the id here of each. */
  int[] merge(ByteSource in) throws CorruptBlockException {
    int[] merged = new int[in.readCount(0, in.remaining())];
    for (int i = 0; i < merged.length; i++) {
      merged[i] = idOf(TypedValues.read(in, column.type()));
    }
    return merged;
  }

  /** For each id, the place of its value in the column's order, with NULL first. */
  int[] ranks() {
    List<@Nullable Object> sorted = new ArrayList<>(values);
    sorted.sort(Comparator.nullsFirst((left, right) -> TypedValues.compare(column, left, right)));
    int[] ranks = new int[sorted.size()];
    for (int rank = 0; rank < ranks.length; rank++) {
      ranks[idOf(sorted.get(rank))] = rank;
    }
    return ranks;
  }
}
