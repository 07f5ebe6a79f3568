package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.ValueVector;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.FieldType;
import io.egret.query.TypedColumn;
import io.egret.value.Values;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The least or the greatest value. In a VARCHAR field any number wins over any other text. */
final class Extreme implements Accumulator {
  private final TypedColumn column;
  private final int direction;
  private @Nullable Object best;

  Extreme(TypedColumn column, boolean greatest) {
    this.column = column;
    this.direction = greatest ? 1 : -1;
  }

  @Override
  public boolean addWhole(ColumnSummary summary) {
    if (!summary.dictionary().isEmpty()) {
      for (String text : summary.dictionary()) {
        offer(Values.as(column.type(), text));
      }
      return true;
    }
    Number end = direction > 0 ? summary.numbers().max() : summary.numbers().min();
    if (column.type() == FieldType.DOUBLE) {
      offer(end.doubleValue());
      return true;
    }
    boolean usable = column.type() == FieldType.BIGINT && summary.numbers().areAllIntegers();
    if (usable) {
      offer(end);
    }
    return usable;
  }

  @Override
  public void add(Input input, int slice) throws IOException {
    Slices chosen = input.values();
    if (chosen.size(slice) == 0) {
      return;
    }
    ValueVector values = input.vector();
    offer(
        switch (column.type()) {
          case BIGINT -> Long.valueOf(bestLong(values.numbers().longs(), chosen, slice));
          case DOUBLE -> Double.valueOf(bestDouble(values.numbers().doubles(), chosen, slice));
          case VARCHAR -> bestText(input, slice);
        });
  }

  @Override
  public void write(ByteSink out) {
    TypedValues.write(out, best);
  }

  @Override
  public void merge(ByteSource in) throws CorruptBlockException {
    offer(TypedValues.read(in, column.type()));
  }

  @Override
  public @Nullable Object result() {
    return best;
  }

  @Override
  public long estimatedBytes() {
    return Accumulator.super.estimatedBytes() + TypedValues.estimatedBytes(best);
  }

  private long bestLong(long[] values, Slices chosen, int slice) {
    int[] positions = chosen.members();
    long found = values[chosen.first(slice)];
    for (int i = chosen.start(slice), end = chosen.end(slice); i < end; i++) {
      long value = values[positions[i]];
      found = direction > 0 ? Math.max(found, value) : Math.min(found, value);
    }
    return found;
  }

  private double bestDouble(double[] values, Slices chosen, int slice) {
    int[] positions = chosen.members();
    double found = values[chosen.first(slice)];
    for (int i = chosen.start(slice), end = chosen.end(slice); i < end; i++) {
      double value = values[positions[i]];
      if (direction > 0 ? value > found : value < found) {
        found = value;
      }
    }
    return found;
  }

  private String bestText(Input input, int slice) throws IOException {
    boolean byNumber = TypedValues.isMixed(column) && input.numbers().size(slice) > 0;
    Slices chosen = byNumber ? input.numbers() : input.values();
    ValueVector values = input.vector();
    int found = chosen.first(slice);
    for (int i = chosen.start(slice) + 1; i < chosen.end(slice); i++) {
      int position = chosen.members()[i];
      int order = byNumber ? values.numbers().compare(position, found) : 0;
      if (direction * (order != 0 ? order : values.asText().compare(position, found)) > 0) {
        found = position;
      }
    }
    return values.text(found);
  }

  private void offer(@Nullable Object value) {
    if (value != null && (best == null || beats(value, best))) {
      best = value;
    }
  }

  private boolean beats(Object value, Object other) {
    if (TypedValues.isMixed(column)) {
      boolean isNumber = Values.number((String) value) != null;
      if (isNumber != (Values.number((String) other) != null)) {
        return isNumber;
      }
    }
    return direction * Integer.signum(TypedValues.compare(column, value, other)) > 0;
  }
}
