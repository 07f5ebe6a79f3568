package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import java.io.IOException;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.Union;

/**
 * Counts the different values in a HyperLogLog sketch of at most 16 KB. The standard error is 0.8%,
 * and next to none up to a thousand values. The count does not depend on the order of the values,
 * so SQL that feeds it by {@link #offer} gets what a region server does.
 */
public final class ApproxDistinct implements Accumulator {
  private static final int LOG_REGISTERS = 14;

  private final Union sketch = new Union(LOG_REGISTERS);

  /** Counts a {@link Long} or a {@link Double} by its value, and anything else by its text. */
  public void offer(Object value) {
    if (value instanceof Long integer) {
      sketch.update(integer.longValue());
    } else if (value instanceof Double fraction) {
      sketch.update(fraction.doubleValue());
    } else {
      sketch.update(value.toString());
    }
  }

  @Override
  public void add(Input input, int slice) throws IOException {
    input.forEachDistinct(slice, this::offer);
  }

  @Override
  public void write(ByteSink out) {
    Sketches.write(out, sketch.getResult().toCompactByteArray());
  }

  @Override
  public void merge(ByteSource in) throws CorruptBlockException {
    Sketches.read(in, bytes -> sketch.update(HllSketch.heapify(bytes)));
  }

  @Override
  public Long result() {
    // The library's other estimate is a little closer, but changes with how the work was divided.
    return Math.round(sketch.getResult().getCompositeEstimate());
  }

  @Override
  public long estimatedBytes() {
    return 2 * Accumulator.super.estimatedBytes() + sketch.getUpdatableSerializationBytes();
  }
}
