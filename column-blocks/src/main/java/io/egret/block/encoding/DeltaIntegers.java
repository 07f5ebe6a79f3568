package io.egret.block.encoding;

import org.jspecify.annotations.Nullable;

/**
 * Delta-encoded integers, in segments that each have a first value and then the steps from one
 * value to the next.
 *
 * <p>An unusual step starts a new segment: a gap in a regular series, or the jump back in time
 * where the next key begins. For example, 10, 20, 30, 5, 15 can be two segments, from 10 and from
 * 5, in which every step is 10. The steps stay narrow, and if none is negative, a {@link #cursor}
 * finds the end of a run from their sums.
 */
final class DeltaIntegers extends IntegerSequence {
  /** Steps are summed this many at a time, then an eighth as many, and so on down to one. */
  private static final int LONGEST_STRIDE = 64;

  /** Where each segment starts, and then the size. */
  private final int[] starts;

  private final long[] firsts;

  /** One for each value. That of a segment's first value is a filler. */
  private final IntegerSequence steps;

  /** Whether every segment is known never to decrease, not even by overflow. */
  private final boolean rises;

  private @Nullable Bounds bounds;

  DeltaIntegers(int[] starts, long[] firsts, IntegerSequence steps) {
    this.starts = starts;
    this.firsts = firsts;
    this.steps = steps;
    this.rises = cannotWrap() && steps.bounds().min() >= 0;
  }

  @Override
  public int size() {
    return steps.size();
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
    // Only packed steps expand to an array that nothing else holds.
    long[] values = steps instanceof PackedIntegers ? steps.expand() : steps.expand().clone();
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
    return steps.isSummable()
        && Bounds.of(firsts).areWithin(-Long.MAX_VALUE / 2, Long.MAX_VALUE / 2);
  }

  private Bounds boundsOfEnds() {
    long max = Long.MIN_VALUE;
    for (int segment = 0; segment < firsts.length; segment++) {
      max = Math.max(max, firsts[segment] + steps.sum(starts[segment] + 1, starts[segment + 1]));
    }
    return new Bounds(Bounds.of(firsts).min(), max);
  }

  private Bounds boundsOfAnyWalk() {
    Bounds first = Bounds.of(firsts);
    return new Bounds(
        first.min() + size() * Math.min(0, steps.bounds().min()),
        first.max() + size() * Math.max(0, steps.bounds().max()));
  }

  private final class Cursor implements ValueRunCursor {
    private final long leastStep = steps.bounds().min();
    private final boolean isRegular = leastStep == steps.bounds().max();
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
        value += steps.sum(index, index + 1);
      } else if (++segment < firsts.length) {
        value = firsts[segment];
      }
      return index;
    }

    /** Moves to the last value up to {@code max}, where all steps are alike. */
    private void jump(int last, long max) {
      boolean reachesLast = value + leastStep * (last - index) <= max;
      int count = reachesLast ? last - index : (int) ((max - value) / leastStep);
      index += count;
      value += leastStep * count;
    }

    /** Moves to the last value up to {@code max}, by ever shorter strides. */
    private void stride(int last, long max) {
      int length = LONGEST_STRIDE;
      while (length > 0 && index < last) {
        int next = Math.min(last, index + length);
        long reached = value + steps.sum(index + 1, next + 1);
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
