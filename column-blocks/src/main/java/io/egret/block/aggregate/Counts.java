package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.column.ColumnSummary;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.FieldType;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Counts the values that are not NULL. */
final class Counts implements States {
  private final FieldType type;
  private final boolean neverNull;
  private long[] counts = {};

  Counts(FieldType type, boolean neverNull) {
    this.type = type;
    this.neverNull = neverNull;
  }

  @Override
  public List<String> columnsRead(String column) {
    return neverNull ? List.of() : List.of(column);
  }

  @Override
  public void growTo(int groupCount) {
    if (groupCount > counts.length) {
      counts = Arrays.copyOf(counts, 2 * groupCount);
    }
  }

  @Override
  public boolean addWhole(ColumnSummary summary, int group) {
    int known = summary.countAs(type);
    counts[group] += Math.max(known, 0);
    return known >= 0;
  }

  @Override
  public void add(Input input, int[] groups) throws IOException {
    Slices counted = neverNull ? input.rows() : input.values();
    for (int slice = 0; slice < groups.length; slice++) {
      counts[groups[slice]] += counted.size(slice);
    }
  }

  @Override
  public void drain(ByteSink out, int groupCount) {
    for (int group = 0; group < groupCount; group++) {
      out.writeUnsigned(counts[group]);
    }
    counts = new long[0];
  }

  @Override
  public void merge(ByteSource in, int[] groups) throws CorruptBlockException {
    for (int group : groups) {
      counts[group] += in.readUnsigned();
    }
  }

  @Override
  public Object result(int group) {
    return counts[group];
  }

  @Override
  public long estimatedBytes() {
    return (long) Long.BYTES * counts.length;
  }
}
