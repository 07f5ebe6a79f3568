package io.egret.engine.aggregate;

import io.egret.block.column.FixedPoint;
import io.egret.engine.hash.GroupIds;
import io.egret.engine.vector.DecimalBuilder;
import io.egret.engine.vector.DecimalVector;
import io.egret.engine.vector.LongVector;
import io.egret.engine.vector.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A count and an exact decimal sum for each group. A sum has the largest scale of its terms.
 *
 * <p>The fast path adds a long at the group's own scale, and touches one cache line. Overflows are
 * counted separately, as multiples of 2^64. Only a term that fits neither way, such as one of 30
 * digits, allocates an object. While all terms have had one scale, and are too small together to
 * overflow, the loop over a batch checks neither.
 */
final class ExactSums {
  static final int BYTES_PER_GROUP = 2 * Long.BYTES;

  /** Half of a long's range, which leaves room for the rounding of {@link #magnitude}. */
  private static final double SAFE_MAGNITUDE = 0x1p62;

  private static final int SCALE_BITS = 5;
  private static final int SCALE_MASK = (1 << SCALE_BITS) - 1;
  private static final BigDecimal WRAP = new BigDecimal(BigInteger.ONE.shiftLeft(Long.SIZE));

  /** For each group the unscaled sum, and then the count above the bits of the scale. */
  private long[] cells = {};

  private long @Nullable [] wraps;
  private @Nullable BigDecimal @Nullable [] rests;
  private long restBytes;

  /** A bit for each scale that a term has had. */
  private int scales;

  /** At least the absolute values of all groups' unscaled terms together. */
  private double magnitude;

  void growTo(int capacity) {
    cells = Arrays.copyOf(cells, 2 * capacity);
    wraps = wraps == null ? null : Arrays.copyOf(wraps, capacity);
    rests = rests == null ? null : Arrays.copyOf(rests, capacity);
  }

  /** Adds a value for each row that is not NULL, all of one scale. */
  void addAll(GroupIds groups, long[] unscaled, boolean @Nullable [] nulls, int scale) {
    if (groups.isRuns()) {
      int[] ids = groups.runGroups();
      int[] ends = groups.runEnds();
      for (int run = 0, from = 0; run < ends.length; from = ends[run++]) {
        addRange(ids[run], unscaled, nulls, from, ends[run], scale);
      }
    } else if (admit(unscaled, scale)) {
      addUnchecked(groups.toArray(), unscaled, nulls, scale);
    } else {
      int[] ids = groups.toArray();
      // A loop this short lets the processor overlap its cache misses.
      for (int row = 0; row < ids.length; row++) {
        addCount(ids[row], nulls != null && nulls[row] ? 0 : 1);
      }
      for (int row = 0; row < ids.length; row++) {
        if (nulls == null || !nulls[row]) {
          add(ids[row], unscaled[row], scale);
        }
      }
    }
  }

  /** Adds a term for each row, which stands for that row's count of values, or else for one. */
  void addAll(int[] groups, DecimalVector terms, long @Nullable [] counts) {
    long[] unscaled = terms.unscaled();
    byte[] termScales = terms.scales();
    for (int row = 0; row < groups.length; row++) {
      addCount(groups[row], counts == null ? 1 : counts[row]);
    }
    for (int row = 0; row < groups.length; row++) {
      if (terms.isWide(row)) {
        add(groups[row], terms.decimal(row), 0);
      } else {
        add(groups[row], unscaled[row], termScales[row]);
      }
    }
  }

  void add(int group, BigDecimal term, long count) {
    if (term.scale() >= 0
        && term.scale() <= DecimalVector.MAX_SCALE
        && term.unscaledValue().bitLength() < Long.SIZE) {
      add(group, term.unscaledValue().longValue(), term.scale());
    } else {
      addRest(group, term);
    }
    addCount(group, count);
  }

  void addCount(int group, long count) {
    cells[2 * group + 1] += count << SCALE_BITS;
  }

  long count(int group) {
    return cells[2 * group + 1] >>> SCALE_BITS;
  }

  BigDecimal decimal(int group) {
    BigDecimal rest = rests == null ? null : rests[group];
    return rest == null ? withoutRest(group) : withoutRest(group).add(rest);
  }

  /** The nearest double, which may be infinite. */
  double toDouble(int group) {
    return isWide(group)
        ? decimal(group).doubleValue()
        : FixedPoint.toDouble(cells[2 * group], scale(group));
  }

  /** The sum of a group without values is zero, or NULL if that is asked for. */
  DecimalVector sums(int from, int to, boolean nullIfEmpty) {
    DecimalBuilder sums = new DecimalBuilder(to - from);
    for (int group = from; group < to; group++) {
      if (nullIfEmpty && count(group) == 0) {
        sums.set(group - from, null);
      } else if (isWide(group)) {
        sums.set(group - from, decimal(group));
      } else {
        sums.set(group - from, cells[2 * group], scale(group));
      }
    }
    return sums.build();
  }

  LongVector counts(int from, int to) {
    long[] counts = new long[to - from];
    for (int group = from; group < to; group++) {
      counts[group - from] = count(group);
    }
    return new LongVector(Type.BIGINT, counts, null);
  }

  long variableBytes() {
    return restBytes
        + (wraps == null ? 0 : (long) Long.BYTES * wraps.length)
        + (rests == null ? 0 : (long) Integer.BYTES * rests.length);
  }

  /** Whether these terms need no checks, in which case they count as added. */
  private boolean admit(long[] unscaled, int scale) {
    if ((scales & ~(1 << scale)) != 0) {
      return false;
    }
    long bits = 0;
    for (long term : unscaled) {
      bits |= term ^ (term >> 63);
    }
    double total = magnitude + ((double) bits + 1) * unscaled.length;
    if (total >= SAFE_MAGNITUDE) {
      return false;
    }
    scales |= 1 << scale;
    magnitude = total;
    return true;
  }

  /** Each group has this scale already, or has no term yet. */
  private void addUnchecked(int[] groups, long[] unscaled, boolean @Nullable [] nulls, int scale) {
    long[] all = cells;
    for (int row = 0; row < groups.length; row++) {
      // NULLs come at random, so they are masked: a branch on them would often be mispredicted.
      long present = (nulls != null && nulls[row] ? 1 : 0) - 1L;
      int at = 2 * groups[row];
      all[at] += present & unscaled[row];
      all[at + 1] = (all[at + 1] + (present & (1 << SCALE_BITS))) | (present & scale);
    }
  }

  private void addRange(
      int group, long[] unscaled, boolean @Nullable [] nulls, int from, int to, int scale) {
    long sum = 0;
    long magnitudes = 0;
    for (int row = from; row < to; row++) {
      sum += unscaled[row];
      magnitudes |= unscaled[row] ^ (unscaled[row] >> 63);
    }
    int count = to - from;
    // Taking the NULL rows out again leaves the first loop fit for vector instructions.
    for (int row = from; nulls != null && row < to; row++) {
      int isNull = nulls[row] ? 1 : 0;
      sum -= isNull * unscaled[row];
      count -= isNull;
    }
    if (count == 0) {
      return;
    }
    // The sum cannot have overflowed if the terms leave as many bits free as their count takes.
    if (Long.numberOfLeadingZeros(magnitudes)
        > Integer.SIZE - Integer.numberOfLeadingZeros(to - from)) {
      add(group, sum, scale);
    } else {
      for (int row = from; row < to; row++) {
        add(group, nulls != null && nulls[row] ? 0 : unscaled[row], scale);
      }
    }
    addCount(group, count);
  }

  private void add(int group, long unscaled, int scale) {
    scales |= 1 << scale;
    magnitude += Math.abs((double) unscaled);
    if (scale(group) == scale) {
      addAligned(group, unscaled);
    } else {
      addAtOtherScale(group, unscaled, scale);
    }
  }

  private void addAligned(int group, long unscaled) {
    long known = cells[2 * group];
    long sum = known + unscaled;
    cells[2 * group] = sum;
    if (((known ^ sum) & (unscaled ^ sum)) < 0) {
      wraps = wraps == null ? new long[cells.length / 2] : wraps;
      wraps[group] += Long.signum(unscaled);
    }
  }

  private void addAtOtherScale(int group, long unscaled, int scale) {
    int own = scale(group);
    long factor = DecimalVector.powerOfTen(Math.abs(scale - own));
    if (scale < own) {
      if (productFits(unscaled, factor)) {
        addAligned(group, unscaled * factor);
      } else {
        addRest(group, BigDecimal.valueOf(unscaled, scale));
      }
      return;
    }
    if (wraps(group) == 0 && productFits(cells[2 * group], factor)) {
      cells[2 * group] *= factor;
    } else {
      addRest(group, withoutRest(group));
      cells[2 * group] = 0;
      if (wraps != null) {
        wraps[group] = 0;
      }
    }
    cells[2 * group + 1] += scale - own;
    addAligned(group, unscaled);
  }

  private void addRest(int group, BigDecimal term) {
    rests = rests == null ? new BigDecimal[cells.length / 2] : rests;
    BigDecimal known = rests[group];
    BigDecimal sum = known == null ? term : known.add(term);
    rests[group] = sum;
    restBytes += ValueStore.bytesOf(sum) - ValueStore.bytesOf(known);
  }

  private BigDecimal withoutRest(int group) {
    BigDecimal low = BigDecimal.valueOf(cells[2 * group], scale(group));
    return wraps(group) == 0
        ? low
        : low.add(WRAP.multiply(BigDecimal.valueOf(wraps(group), scale(group))));
  }

  private boolean isWide(int group) {
    return wraps(group) != 0 || (rests != null && rests[group] != null);
  }

  private long wraps(int group) {
    return wraps == null ? 0 : wraps[group];
  }

  private int scale(int group) {
    return (int) cells[2 * group + 1] & SCALE_MASK;
  }

  private static boolean productFits(long left, long right) {
    return Math.multiplyHigh(left, right) == (left * right) >> 63;
  }
}
