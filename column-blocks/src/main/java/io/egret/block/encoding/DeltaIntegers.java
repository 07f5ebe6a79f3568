package io.egret.block.encoding;

import org.jspecify.annotations.Nullable;

/**
 * Delta-encoded integers, in segments that each have a first value and then the deltas from one
 * value to the next.
 *
 * <p>An unusual delta starts a new segment: a gap in a regular series, or the jump back in time
 * where the next key begins. For example, 10, 20, 30, 5, 15 can be two segments, from 10 and from
 * 5, in which every delta is 10. The deltas stay narrow, and if none is negative, a {@link #cursor}
 * finds the end of a run from their sums.
 */
final class DeltaIntegers extends IntegerSequence {
  /** Deltas are summed this many at a time, then an eighth as many, and so on down to one. */
  private static final int LONGEST_STRIDE = 64;

  /** Where each segment starts, and then the size. */
  private final int[] starts;

  private final long[] firsts;

  /** One for each value. That of a segment's first value is a filler. */
  private final IntegerSequence deltas;

  /** Whether every segment is known never to decrease, not even by overflow. */
  private final boolean rises;

  private @Nullable Bounds bounds;

  DeltaIntegers(int[] starts, long[] firsts, IntegerSequence deltas) {
    this.starts = starts;
    this.firsts = firsts;
    this.deltas = deltas;
    this.rises = cannotWrap() && deltas.bounds().min() >= 0;
  }

  @Override
  public int size() {
    return deltas.size();
  }

  @Override
  public boolean skipsRuns() {
    return rises;
  }

  @Override
  public ValueRunCursor cursor() {
    return rises ? new Cursor() : super.cursor();
  }

  @Override
  Bounds bounds() {
    if (bounds == null) {
      bounds = rises ? boundsOfEnds() : cannotWrap() ? boundsOfAnyWalk() : Bounds.of(toArray());
    }
    return bounds;
  }

  @Override
  long[] expand() {
    // Only packed deltas expand to an array that nothing else holds.
    long[] values = deltas instanceof PackedIntegers ? deltas.expand() : deltas.expand().clone();
    for (int segment = 0; segment < firsts.length; segment++) {
      values[starts[segment]] = firsts[segment];
      sumUp(values, starts[segment], starts[segment + 1]);
    }
    return values;
  }

  private static void sumUp(long[] values, int from, int to) {
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += values[i];
      values[i] = sum;
    }
  }

  private boolean cannotWrap() {
    return deltas.isSummable()
        && Bounds.of(firsts).areWithin(-Long.MAX_VALUE / 2, Long.MAX_VALUE / 2);
  }

  private Bounds boundsOfEnds() {
    long max = Long.MIN_VALUE;
    for (int segment = 0; segment < firsts.length; segment++) {
      max = Math.max(max, firsts[segment] + deltas.sum(starts[segment] + 1, starts[segment + 1]));
    }
    return new Bounds(Bounds.of(firsts).min(), max);
  }

  private Bounds boundsOfAnyWalk() {
    Bounds first = Bounds.of(firsts);
    return new Bounds(
        first.min() + size() * Math.min(0, deltas.bounds().min()),
        first.max() + size() * Math.max(0, deltas.bounds().max()));
  }

  private final class Cursor implements ValueRunCursor {
    private final long leastDelta = deltas.bounds().min();
    private final boolean isRegular = leastDelta == deltas.bounds().max();
    private int segment;
    private int index;
    private long value = firsts[0];

    @Override
    public long value() {
      return value;
    }

    @Override
    public int skipWithin(long min, long max) {
      int last = starts[segment + 1] - 1;
      if (isRegular) {
        jump(last, max);
      } else {
        stride(last, max);
      }
      if (index++ < last) {
        value += deltas.sum(index, index + 1);
      } else if (++segment < firsts.length) {
        value = firsts[segment];
      }
      return index;
    }

    /** Moves to the last value up to {@code max}, where all deltas are alike. */
    private void jump(int last, long max) {
      boolean reachesLast = value + leastDelta * (last - index) <= max;
      int count = reachesLast ? last - index : (int) ((max - value) / leastDelta);
      index += count;
      value += leastDelta * count;
    }

    /** Moves to the last value up to {@code max}, by ever shorter strides. */
    private void stride(int last, long max) {
      int length = LONGEST_STRIDE;
      while (length > 0 && index < last) {
        int next = Math.min(last, index + length);
        long reached = value + deltas.sum(index + 1, next + 1);
        if (reached <= max) {
          index = next;
          value = reached;
        } else {
          length /= 8;
        }
      }
    }
  }
}
