package io.egret.block.aggregate;

import static java.util.Objects.requireNonNull;

import io.egret.block.BlockView;
import io.egret.block.column.Column;
import io.egret.block.column.FixedPoint;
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
  private final BitSet chosen;
  private final Slices rows;
  private @Nullable Column column;
  private @Nullable Slices values;
  private @Nullable Slices numbers;

  Input(BlockView block, TypedColumn typed, BitSet chosen, Slices rows) {
    this.chosen = chosen;
    this.block = block;
    this.typed = typed;
    this.rows = rows;
  }

  BlockView block() {
    return block;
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

  BitSet chosen() {
    return chosen;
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
    Slices present = values();
    ValueVector vector = vector();
    int[] codes = typed.type() == FieldType.VARCHAR ? vector.asText().codes() : null;
    BitSet seen = new BitSet();
    for (int i = present.start(slice), end = present.end(slice); i < end; i++) {
      int position = present.members()[i];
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
      numbers = rows.positionsIn(column(), numberPositions());
    }
    return numbers;
  }

  /** The positions, chosen or not, that hold a number of the column's type. */
  BitSet numberPositions() throws IOException {
    FixedPoint fixed = fixedPoint();
    FieldType type = typed.type() == FieldType.BIGINT ? FieldType.BIGINT : FieldType.DOUBLE;
    return fixed != null ? fixed.positions() : vector().readableAs(type);
  }

  /** The {@link #numbers} as they are stored, or null if they have to be read one by one. */
  @Nullable FixedPoint fixedPoint() throws IOException {
    FixedPoint stored = vector().fixedPoint();
    return stored != null && (typed.type() != FieldType.BIGINT || stored.scale() == 0)
        ? stored
        : null;
  }
}
