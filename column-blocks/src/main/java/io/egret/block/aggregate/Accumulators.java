package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.column.ColumnSummary;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** States that are an object for each group. */
final class Accumulators implements States {
  private final Supplier<Accumulator> factory;

  /** Never added to. It tells what the aggregate needs. */
  private final Accumulator prototype;

  private final List<Accumulator> accumulators = new ArrayList<>();
  private long estimatedBytes;

  Accumulators(Supplier<Accumulator> factory) {
    this.factory = factory;
    this.prototype = factory.get();
  }

  @Override
  public List<String> columnsRead(String column) {
    return prototype.columnsRead(column);
  }

  @Override
  public void growTo(int groupCount) {
    while (accumulators.size() < groupCount) {
      Accumulator accumulator = factory.get();
      accumulators.add(accumulator);
      estimatedBytes += accumulator.estimatedBytes();
    }
  }

  @Override
  public boolean addWhole(ColumnSummary summary, int group) {
    Accumulator accumulator = accumulators.get(group);
    estimatedBytes -= accumulator.estimatedBytes();
    boolean added = accumulator.addWhole(summary);
    estimatedBytes += accumulator.estimatedBytes();
    return added;
  }

  @Override
  public void add(Input input, int[] groups) throws IOException {
    for (int slice = 0; slice < groups.length; slice++) {
      Accumulator accumulator = accumulators.get(groups[slice]);
      estimatedBytes -= accumulator.estimatedBytes();
      accumulator.add(input, slice);
      estimatedBytes += accumulator.estimatedBytes();
    }
  }

  @Override
  public void drain(ByteSink out, int groupCount) {
    accumulators.forEach(accumulator -> accumulator.write(out));
    accumulators.clear();
    estimatedBytes = 0;
  }

  @Override
  public void merge(ByteSource in, int[] groups) throws CorruptBlockException {
    for (int group : groups) {
      Accumulator accumulator = accumulators.get(group);
      estimatedBytes -= accumulator.estimatedBytes();
      accumulator.merge(in);
      estimatedBytes += accumulator.estimatedBytes();
    }
  }

  @Override
  public @Nullable Object result(int group) {
    return accumulators.get(group).result();
  }

  @Override
  public long estimatedBytes() {
    return estimatedBytes;
  }
}
