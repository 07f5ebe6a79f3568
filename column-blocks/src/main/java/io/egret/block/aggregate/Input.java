package io.egret.block.aggregate;

import static java.util.Objects.requireNonNull;

import io.egret.block.BlockView;
import io.egret.block.Identities;
import io.egret.block.column.Column;
import io.egret.block.column.Numbers;
import io.egret.block.column.ValueVector;
import io.egret.event.FieldType;
import io.egret.query.TypedColumn;
import java.io.IOException;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One column of one block, as the aggregates over it read it. Each view is made once. */
final class Input {
  private final BlockView block;
  private final TypedColumn typed;
  private final Slices rows;
  private @Nullable Column column;
  private @Nullable Slices values;
  private @Nullable Slices numbers;
  private boolean onlyIntegers;

  Input(BlockView block, TypedColumn typed, Slices rows) {
    this.block = block;
    this.typed = typed;
    this.rows = rows;
  }

  Identities identities() throws IOException {
    return block.identities();
  }

  Column column() throws IOException {
    if (column == null) {
      column = block.column(typed.name());
    }
    return column;
  }

  ValueVector vector() throws IOException {
    return column().values();
  }

  /** The chosen rows of each slice. */
  Slices rows() {
    return rows;
  }

  /** The positions in the {@link #vector} whose value is not NULL as the column's type. */
  Slices values() throws IOException {
    if (values == null) {
      values =
          typed.type() == FieldType.VARCHAR
              ? rows.positionsIn(column(), vector().readableAs(FieldType.VARCHAR))
              : numbers();
    }
    return values;
  }

  /** Hands out the slice's {@link #values} as the column's type. Repeats may be left out. */
  void forEachDistinct(int slice, Consumer<Object> action) throws IOException {
    Slices chosen = values();
    ValueVector vector = vector();
    int[] codes = typed.type() == FieldType.VARCHAR ? vector.asText().codes() : null;
    BitSet seen = new BitSet();
    for (int i = chosen.start(slice), end = chosen.end(slice); i < end; i++) {
      int position = chosen.members()[i];
      if (codes == null) {
        action.accept(requireNonNull(vector.as(typed.type(), position)));
      } else if (!seen.get(codes[position])) {
        seen.set(codes[position]);
        action.accept(vector.text(position));
      }
    }
  }

  /** Those of the {@link #values} that are numbers. */
  Slices numbers() throws IOException {
    if (numbers == null) {
      Numbers read = vector().numbers();
      onlyIntegers = typed.type() == FieldType.BIGINT || read.areAllIntegers();
      numbers = rows.positionsIn(column(), onlyIntegers ? read.integers() : read.all());
    }
    return numbers;
  }

  /** Whether each of the {@link #numbers} is a long. */
  boolean hasOnlyIntegers() throws IOException {
    numbers();
    return onlyIntegers;
  }
}
