package io.egret.phoenix;

import io.egret.row.Row;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.phoenix.schema.tuple.BaseTuple;
import org.apache.phoenix.schema.tuple.Tuple;
import org.apache.phoenix.util.PhoenixKeyValueUtil;
import org.jspecify.annotations.Nullable;

/** A row as Phoenix's operators take it. It becomes a cell only if they may spool it to disk. */
final class RowTuple extends BaseTuple {
  private static final byte[] KEY = {1};

  private final Row row;
  private @Nullable Cell cell;

  RowTuple(Row row) {
    this.row = row;
  }

  /** The row of a tuple that was a {@code RowTuple}, and may since have been on disk. */
  static Row rowOf(Tuple tuple) {
    if (tuple instanceof RowTuple own) {
      return own.row;
    }
    Cell cell = tuple.getValue(0);
    return RowCodec.decode(
        cell.getValueArray(), cell.getValueOffset(), cell.getValueLength(), new Row());
  }

  @Override
  public int size() {
    return 1;
  }

  @Override
  public boolean isImmutable() {
    return true;
  }

  @Override
  public void getKey(ImmutableBytesWritable key) {
    key.set(KEY);
  }

  @Override
  public Cell getValue(int index) {
    if (cell == null) {
      cell = PhoenixKeyValueUtil.newKeyValue(KEY, KEY, KEY, 0, RowCodec.encode(row));
    }
    return cell;
  }
}
