package io.egret.block.encoding;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether delta encoding pays for some integers, and splits them into the segments of
 * {@link DeltaIntegers}.
 */
final class DeltaEncoding {
  /** A segment costs a few bytes, so on average it must be this long. */
  static final int MIN_MEAN_SEGMENT = 32;

  /** The bit width ignores the widest deltas, up to one in this many values. */
  private static final int VALUES_PER_OUTLIER = 512;

  /** No round number, so that the sample does not keep pace with a period in the values. */
  private static final int SAMPLE = 670;

  /** Where each segment but the first starts. */
  final long[] restarts;

  final long[] firsts;
  final long[] deltas;

  /** Starts a new segment at each delta that is not kept, and puts a filler in its place. */
  private DeltaEncoding(long[] values, long[] deltas, Bounds kept, long filler) {
    long[] found = new long[deltas.length / MIN_MEAN_SEGMENT];
    int count = 0;
    for (int i = 1; i < deltas.length && count < found.length; i++) {
      if (deltas[i] < kept.min() || deltas[i] > kept.max()) {
        found[count++] = i;
        deltas[i] = filler;
      }
    }
    deltas[0] = filler;
    this.deltas = deltas;
    this.restarts = Arrays.copyOf(found, count);
    this.firsts = new long[count + 1];
    firsts[0] = values[0];
    for (int i = 0; i < count; i++) {
      firsts[i + 1] = values[(int) restarts[i]];
    }
  }

  /** Null if the values are better stored as they are. */
  static @Nullable DeltaEncoding ifSmaller(long[] values) {
    Bounds bounds = Bounds.of(values);
    if (values.length < 3 || bounds.min() == bounds.max()) {
      return null;
    }
    long[] deltas = new long[values.length];
    for (int i = 1; i < deltas.length; i++) {
      deltas[i] = values[i] - values[i - 1];
    }
    long usual = medianOfSome(deltas);
    int unusual = 0;
    int falls = 0;
    for (int i = 1; i < deltas.length; i++) {
      unusual += deltas[i] != usual ? 1 : 0;
      falls += (int) (deltas[i] >>> 63);
    }
    int mostRestarts = values.length / MIN_MEAN_SEGMENT;
    if (unusual <= mostRestarts) {
      return new DeltaEncoding(values, deltas, new Bounds(usual, usual), usual);
    }
    if (!areNarrower(deltas, values, bounds.min())) {
      return null;
    }
    long max = widestCommon(deltas);
    long min = falls <= mostRestarts ? 0 : -max - 1;
    return new DeltaEncoding(
        values, deltas, new Bounds(min, max), Math.max(min, Math.min(usual, max)));
  }

  /** The delta that nearly all are, if there is one such. */
  private static long medianOfSome(long[] deltas) {
    long[] some = new long[7];
    for (int i = 0; i < some.length; i++) {
      some[i] = deltas[1 + (deltas.length - 1) * i / some.length];
    }
    Arrays.sort(some);
    return some[some.length / 2];
  }

  /** Whether the deltas save half a bit each, judged by a sample. */
  private static boolean areNarrower(long[] deltas, long[] values, long min) {
    int halfBitsSaved = 0;
    for (int i = 1; i < deltas.length; i += 1 + deltas.length / SAMPLE) {
      halfBitsSaved += 2 * (BitPacking.bitsOf(values[i] - min) - signedBits(deltas[i])) - 1;
    }
    return halfBitsSaved > 0;
  }

  /** The greatest delta of the width that all but a few outliers fit. */
  private static long widestCommon(long[] deltas) {
    int[] countByWidth = new int[Long.SIZE + 1];
    for (long delta : deltas) {
      countByWidth[signedBits(delta)]++;
    }
    int width = Long.SIZE;
    int outliers = countByWidth[width];
    while (width > 1 && outliers <= deltas.length / VALUES_PER_OUTLIER) {
      outliers += countByWidth[--width];
    }
    return (1L << (width - 1)) - 1;
  }

  private static int signedBits(long value) {
    return BitPacking.bitsOf((value << 1) ^ (value >> 63));
  }
}
