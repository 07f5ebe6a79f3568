package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.column.ColumnSummary;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.FieldType;
import io.egret.value.Values;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts the different values exactly, by keeping them. */
final class Distinct implements Accumulator {
  /** A hash set's node, and its share of the table. */
  private static final int BYTES_PER_ENTRY = 48;

  private final FieldType type;
  private final Set<Object> values = new HashSet<>();
  private long valueBytes;

  Distinct(FieldType type) {
    this.type = type;
  }

  @Override
  public boolean addWhole(ColumnSummary summary) {
    for (String text : summary.dictionary()) {
      offer(Values.as(type, text));
    }
    return !summary.dictionary().isEmpty();
  }

  @Override
  public void add(Input input, int slice) throws IOException {
    input.forEachDistinct(slice, this::offer);
  }

  @Override
  public void write(ByteSink out) {
    out.writeUnsigned(values.size());
    for (Object value : values) {
      TypedValues.write(out, value);
    }
  }

  @Override
  public void merge(ByteSource in) throws CorruptBlockException {
    for (int left = in.readCount(0, in.remaining()); left > 0; left--) {
      offer(TypedValues.read(in, type));
    }
  }

  @Override
  public Object result() {
    return (long) values.size();
  }

  @Override
  public long estimatedBytes() {
    return 2 * Accumulator.super.estimatedBytes() + valueBytes;
  }

  private void offer(@Nullable Object value) {
    if (value != null && values.add(value)) {
      valueBytes += BYTES_PER_ENTRY + TypedValues.estimatedBytes(value);
    }
  }
}
