package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The standard deviation. Each slice takes two passes, and states merge by the formula of Chan,
 * Golub and LeVeque, so no sum of squares is ever subtracted from another.
 */
final class Deviation implements Accumulator {
  private final boolean ofSample;
  private long count;

  // The mean is origin + offset, where the origin is one of the values. A single double would
  // round the mean of large, close values by more than they differ.
  private double origin;
  private double offset;

  /** The sum of the squared distances from the mean. */
  private double squares;

  Deviation(boolean ofSample) {
    this.ofSample = ofSample;
  }

  @Override
  public void add(Input input, int slice) throws IOException {
    Slices chosen = input.numbers();
    int from = chosen.start(slice);
    int to = chosen.end(slice);
    if (from == to) {
      return;
    }
    double[] values = input.vector().numbers().doubles();
    int[] positions = chosen.members();
    double first = values[positions[from]];
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += values[positions[i]] - first;
    }
    double meanOffset = sum / (to - from);
    double sliceSquares = 0;
    for (int i = from; i < to; i++) {
      double distance = values[positions[i]] - first - meanOffset;
      sliceSquares += distance * distance;
    }
    combine(to - from, first, meanOffset, sliceSquares);
  }

  @Override
  public void write(ByteSink out) {
    out.writeUnsigned(count);
    out.writeDouble(origin);
    out.writeDouble(offset);
    out.writeDouble(squares);
  }

  @Override
  public void merge(ByteSource in) throws CorruptBlockException {
    combine(in.readUnsigned(), in.readDouble(), in.readDouble(), in.readDouble());
  }

  @Override
  public @Nullable Object result() {
    long degrees = ofSample ? count - 1 : count;
    if (degrees <= 0) {
      return null;
    }
    // Only an overflow, of distances past 1e154, leads to NaN.
    return Double.isNaN(squares) ? Double.POSITIVE_INFINITY : Math.sqrt(squares / (double) degrees);
  }

  private void combine(
      long otherCount, double otherOrigin, double otherOffset, double otherSquares) {
    if (otherCount == 0) {
      return;
    }
    if (count == 0) {
      origin = otherOrigin;
      offset = otherOffset;
    }
    double distance = (otherOrigin - origin) + (otherOffset - offset);
    double share = (double) otherCount / (double) (count + otherCount);
    squares += otherSquares + distance * distance * (double) count * share;
    offset += distance * share;
    count += otherCount;
  }
}
