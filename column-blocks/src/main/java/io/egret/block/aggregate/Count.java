package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.column.ColumnSummary;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.FieldType;
import java.io.IOException;
import java.util.List;

/** Counts the values that are not NULL. */
final class Count implements Accumulator {
  private final FieldType type;
  private final boolean neverNull;
  private long count;

  Count(FieldType type, boolean neverNull) {
    this.type = type;
    this.neverNull = neverNull;
  }

  @Override
  public List<String> columnsRead(String column) {
    return neverNull ? List.of() : List.of(column);
  }

  @Override
  public boolean addWhole(ColumnSummary summary) {
    int known = summary.countAs(type);
    count += Math.max(known, 0);
    return known >= 0;
  }

  @Override
  public void add(Input input, int slice) throws IOException {
    count += (neverNull ? input.rows() : input.values()).size(slice);
  }

  @Override
  public void write(ByteSink out) {
    out.writeUnsigned(count);
  }

  @Override
  public void merge(ByteSource in) throws CorruptBlockException {
    count += in.readUnsigned();
  }

  @Override
  public Object result() {
    return count;
  }
}
