package io.egret.block.aggregate;

import static java.util.Objects.requireNonNull;

import io.egret.block.CorruptBlockException;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.NumberSummary;
import io.egret.block.column.Numbers;
import io.egret.block.column.Total;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.FieldType;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The sum or the mean of the numbers. Integers are added exactly, whatever the column's type. */
final class Sum implements Accumulator {
  private final FieldType type;
  private final boolean mean;
  private final Total total = new Total();
  private long count;

  Sum(FieldType type, boolean mean) {
    this.type = type;
    this.mean = mean;
  }

  @Override
  public boolean addWhole(ColumnSummary summary) {
    NumberSummary numbers = summary.numbers();
    boolean usable =
        numbers.areAllIntegers()
            || (type == FieldType.DOUBLE && Double.isFinite(numbers.sum().doubleValue()));
    if (usable) {
      total.add(numbers.sum());
      count += numbers.count();
    }
    return usable;
  }

  @Override
  public void add(Input input, int slice) throws IOException {
    Slices chosen = input.numbers();
    Numbers numbers = input.vector().numbers();
    int[] positions = chosen.members();
    int from = chosen.start(slice);
    int to = chosen.end(slice);
    count += to - from;
    if (input.hasOnlyIntegers()) {
      total.addIntegers(numbers.longs(), positions, from, to);
    } else if (type == FieldType.DOUBLE) {
      total.addFractions(numbers.doubles(), positions, from, to);
    } else {
      for (int i = from; i < to; i++) {
        addExactly(numbers, positions[i]);
      }
    }
  }

  private void addExactly(Numbers numbers, int position) {
    if (numbers.integers().get(position)) {
      total.addInteger(numbers.longs()[position]);
    } else if (numbers.hasWide()) {
      total.add(requireNonNull(numbers.get(position)));
    } else {
      total.addFraction(numbers.doubles()[position]);
    }
  }

  @Override
  public void write(ByteSink out) {
    out.writeUnsigned(count);
    total.write(out);
  }

  @Override
  public void merge(ByteSource in) throws CorruptBlockException {
    count += in.readUnsigned();
    total.merge(in);
  }

  @Override
  public @Nullable Object result() {
    if (count == 0) {
      return null;
    }
    if (mean || type == FieldType.DOUBLE) {
      return total.dividedBy(mean ? count : 1);
    }
    return total.toDecimal();
  }
}
