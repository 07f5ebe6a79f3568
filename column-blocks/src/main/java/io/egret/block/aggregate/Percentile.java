package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.query.Aggregate;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.apache.datasketches.quantilescommon.QuantileSearchCriteria;
import org.jspecify.annotations.Nullable;

/**
 * The least number that a fraction of all numbers do not exceed, as SQL's {@code percentile_disc}.
 * It is exact up to 1,024 numbers. Past that a KLL sketch, which samples at random, gives one whose
 * rank is within 0.3% of the one asked for, 99 times in 100.
 */
public final class Percentile implements Accumulator {
  private static final int SKETCH_SIZE = 1_024;

  private final double fraction;

  // An empty sketch already takes 8 KB, so a group's numbers wait here until they would fill one.
  private double[] waiting = new double[4];
  private int size;
  private @Nullable KllDoublesSketch sketch;

  /** Throws an {@link IllegalArgumentException} unless the fraction is from 0 to 1. */
  public Percentile(double fraction) {
    Aggregate.checkFraction(fraction);
    this.fraction = fraction;
  }

  /** Adds a finite number. */
  public void offer(double value) {
    if (size == SKETCH_SIZE) {
      moveToSketch();
    } else if (size == waiting.length) {
      waiting = Arrays.copyOf(waiting, 2 * size);
    }
    waiting[size++] = value;
  }

  @Override
  public void add(Input input, int slice) throws IOException {
    Slices chosen = input.numbers();
    double[] values = input.vector().numbers().doubles();
    for (int i = chosen.start(slice), end = chosen.end(slice); i < end; i++) {
      offer(values[chosen.members()[i]]);
    }
  }

  @Override
  public void write(ByteSink out) {
    out.writeUnsigned(size);
    for (int i = 0; i < size; i++) {
      out.writeDouble(waiting[i]);
    }
    out.writeBoolean(sketch != null);
    if (sketch != null) {
      Sketches.write(out, sketch.toByteArray());
    }
  }

  @Override
  public void merge(ByteSource in) throws CorruptBlockException {
    for (int left = in.readCount(0, SKETCH_SIZE); left > 0; left--) {
      offer(in.readFiniteDouble());
    }
    if (in.readBoolean()) {
      Sketches.read(in, bytes -> moveToSketch().merge(KllDoublesSketch.heapify(bytes)));
    }
  }

  @Override
  public @Nullable Double result() {
    if (sketch != null) {
      return moveToSketch().getQuantile(fraction, QuantileSearchCriteria.INCLUSIVE);
    }
    if (size == 0) {
      return null;
    }
    Arrays.sort(waiting, 0, size);
    // In decimal, since 0.07 times 100 is above 7 in doubles.
    BigDecimal rank = BigDecimal.valueOf(fraction).multiply(BigDecimal.valueOf(size));
    return waiting[Math.max(1, rank.setScale(0, RoundingMode.CEILING).intValue()) - 1];
  }

  @Override
  public long estimatedBytes() {
    // A sketch's levels shrink by a third each, so it has room for about three times its size.
    long doubles = waiting.length + (sketch == null ? 0 : 3L * SKETCH_SIZE);
    return Accumulator.super.estimatedBytes() + doubles * Double.BYTES;
  }

  private KllDoublesSketch moveToSketch() {
    if (sketch == null) {
      sketch = KllDoublesSketch.newHeapInstance(SKETCH_SIZE);
    }
    for (int i = 0; i < size; i++) {
      sketch.update(waiting[i]);
    }
    size = 0;
    return sketch;
  }
}
