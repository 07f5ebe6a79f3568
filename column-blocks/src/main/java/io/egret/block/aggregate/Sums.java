package io.egret.block.aggregate;

import static java.util.Objects.requireNonNull;

import io.egret.block.CorruptBlockException;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.FixedPoint;
import io.egret.block.column.NumberSummary;
import io.egret.block.column.Numbers;
import io.egret.block.column.Total;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.FieldType;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sum or the mean of the numbers. Integers are added exactly, whatever the column's type.
 *
 * <p>Most columns are stored as {@link FixedPoint}, and then a group's sum is one long. Only a
 * group with other numbers, a second scale or an overflow gets a {@link Total} as well.
 */
final class Sums implements States {
  private static final int BYTES_PER_GROUP = 2 * Long.BYTES + 1 + Integer.BYTES;
  private static final int BYTES_PER_TOTAL = 56;

  private final FieldType type;
  private final boolean mean;
  private long[] counts = {};
  private long[] units = {};
  private byte[] scales = {};
  private @Nullable Total[] rests = {};
  private int restCount;

  Sums(FieldType type, boolean mean) {
    this.type = type;
    this.mean = mean;
  }

  @Override
  public List<String> columnsRead(String column) {
    return List.of(column);
  }

  @Override
  public void growTo(int groupCount) {
    if (groupCount > counts.length) {
      resize(2 * groupCount);
    }
  }

  @Override
  public boolean addWhole(ColumnSummary summary, int group) {
    NumberSummary numbers = summary.numbers();
    boolean usable =
        numbers.areAllIntegers()
            || (type == FieldType.DOUBLE && Double.isFinite(numbers.sum().doubleValue()));
    if (usable) {
      restOf(group).add(numbers.sum());
      counts[group] += numbers.count();
    }
    return usable;
  }

  @Override
  public void add(Input input, int[] groups) throws IOException {
    Slices chosen = input.numbers();
    FixedPoint fixed = input.fixedPoint();
    for (int slice = 0; slice < groups.length; slice++) {
      counts[groups[slice]] += chosen.size(slice);
    }
    if (fixed != null && fixed.units().isSummable()) {
      for (int slice = 0; slice < groups.length; slice++) {
        addUnits(groups[slice], chosen.sum(fixed.units(), slice), fixed.scale());
      }
    } else {
      addNumbers(input, groups);
    }
  }

  @Override
  public void drain(ByteSink out, int groupCount) {
    for (int group = 0; group < groupCount; group++) {
      Total rest = rests[group];
      out.writeUnsigned(counts[group]);
      out.writeSigned(units[group]);
      out.writeByte(scales[group]);
      out.writeBoolean(rest != null);
      if (rest != null) {
        rest.write(out);
      }
    }
    resize(0);
    restCount = 0;
  }

  @Override
  public void merge(ByteSource in, int[] groups) throws CorruptBlockException {
    for (int group : groups) {
      counts[group] += in.readUnsigned();
      addUnits(group, in.readSigned(), in.readCount(0, FixedPoint.MAX_SCALE));
      if (in.readBoolean()) {
        restOf(group).merge(in);
      }
    }
  }

  @Override
  public @Nullable Object result(int group) {
    if (counts[group] == 0) {
      return null;
    }
    if (!mean && type != FieldType.DOUBLE) {
      return totalOf(group).toDecimal();
    }
    long divisor = mean ? counts[group] : 1;
    return rests[group] == null
        ? FixedPoint.toDouble(units[group], scales[group]) / (double) divisor
        : totalOf(group).dividedBy(divisor);
  }

  @Override
  public long estimatedBytes() {
    return (long) BYTES_PER_GROUP * counts.length + (long) BYTES_PER_TOTAL * restCount;
  }

  private void addUnits(int group, long added, int scale) {
    long known = units[group];
    long sum = known + added;
    boolean overflows = ((known ^ sum) & (added ^ sum)) < 0;
    if (known == 0 || (scale == scales[group] && !overflows)) {
      units[group] = sum;
      scales[group] = (byte) scale;
    } else if (added != 0) {
      restOf(group).addUnits(added, scale);
    }
  }

  private void addNumbers(Input input, int[] groups) throws IOException {
    Slices chosen = input.numbers();
    Numbers numbers = input.vector().numbers();
    boolean onlyIntegers = type == FieldType.BIGINT || numbers.areAllIntegers();
    int[] positions = chosen.members();
    for (int slice = 0; slice < groups.length; slice++) {
      Total total = restOf(groups[slice]);
      int from = chosen.start(slice);
      int to = chosen.end(slice);
      if (onlyIntegers) {
        total.addIntegers(numbers.longs(), positions, from, to);
      } else if (type == FieldType.DOUBLE) {
        total.addFractions(numbers.doubles(), positions, from, to);
      } else {
        for (int i = from; i < to; i++) {
          addExactly(total, numbers, positions[i]);
        }
      }
    }
  }

  private static void addExactly(Total total, Numbers numbers, int position) {
    if (numbers.integers().get(position)) {
      total.addInteger(numbers.longs()[position]);
    } else if (numbers.hasWide()) {
      total.add(requireNonNull(numbers.get(position)));
    } else {
      total.addFraction(numbers.doubles()[position]);
    }
  }

  /** Moves the group's units into its rest, which is then all of its sum. */
  private Total totalOf(int group) {
    Total total = restOf(group);
    total.addUnits(units[group], scales[group]);
    units[group] = 0;
    return total;
  }

  private Total restOf(int group) {
    Total rest = rests[group];
    if (rest == null) {
      rest = new Total();
      rests[group] = rest;
      restCount++;
    }
    return rest;
  }

  private void resize(int capacity) {
    counts = Arrays.copyOf(counts, capacity);
    units = Arrays.copyOf(units, capacity);
    scales = Arrays.copyOf(scales, capacity);
    rests = Arrays.copyOf(rests, capacity);
  }
}
