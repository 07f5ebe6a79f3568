package io.egret.block.column;

import io.egret.block.BlockLimits;
import io.egret.block.CorruptBlockException;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** A sum that keeps integers exact, compensates the rounding of doubles, and cannot overflow. */
public final class Total {
  private static final BigDecimal WRAP = new BigDecimal(BigInteger.ONE.shiftLeft(Long.SIZE));

  /** Any two doubles below this add up to a finite one. */
  private static final double HUGE = 0x1p1000;

  // The longs add up to wraps * 2^64 + integers, and the doubles to fractions + lost.
  private long integers;
  private long wraps;
  private double fractions;
  private double lost;

  /** What is too large for the others. Always an integer. */
  private BigDecimal large = BigDecimal.ZERO;

  public void addInteger(long value) {
    long sum = integers + value;
    if (((integers ^ sum) & (value ^ sum)) < 0) {
      wraps += Long.signum(value);
    }
    integers = sum;
  }

  public void addFraction(double value) {
    double sum = fractions + value;
    if (Math.abs(sum) < HUGE) {
      // Knuth's two-sum finds the rounding error exactly, without a branch.
      double taken = sum - fractions;
      lost += (fractions - (sum - taken)) + (value - taken);
      fractions = sum;
    } else {
      spill(value);
    }
  }

  /** Adds {@link FixedPoint} units. The whole part stays exact. */
  public void addUnits(long units, int scale) {
    long one = Decimals.powerOfTen(scale);
    addInteger(units / one);
    addFraction(Decimals.toDouble(units % one, scale));
  }

  /** Adds the values at the positions from {@code from} up to {@code to}, of one block at most. */
  public void addIntegers(long[] values, int[] positions, int from, int to) {
    // Neither half can overflow, so the loop has no test.
    long high = 0;
    long low = 0;
    for (int i = from; i < to; i++) {
      long value = values[positions[i]];
      high += value >> Integer.SIZE;
      low += value & 0xFFFFFFFFL;
    }
    long shifted = high << Integer.SIZE;
    wraps += (high - (shifted >> Integer.SIZE)) >> Integer.SIZE;
    addInteger(shifted);
    addInteger(low);
  }

  public void addFractions(double[] values, int[] positions, int from, int to) {
    for (int i = from; i < to; i++) {
      addFraction(values[positions[i]]);
    }
  }

  /** Adds a {@link Long}, a {@link Double}, or an integer as a {@link BigDecimal}. */
  public void add(Number value) {
    if (value instanceof Double fraction) {
      addFraction(fraction);
    } else if (value instanceof BigDecimal wide && wide.unscaledValue().bitLength() >= Long.SIZE) {
      large = large.add(wide);
    } else {
      addInteger(value.longValue());
    }
  }

  public BigDecimal toDecimal() {
    BigDecimal whole = large.add(BigDecimal.valueOf(integers));
    if (wraps != 0) {
      whole = whole.add(WRAP.multiply(BigDecimal.valueOf(wraps)));
    }
    return fractions + lost == 0 ? whole : whole.add(BigDecimal.valueOf(fractions + lost));
  }

  /** The sum over a divisor, which is finite for a mean even if the sum is not. */
  public double dividedBy(long divisor) {
    if (wraps == 0 && large.signum() == 0) {
      return ((double) integers + fractions + lost) / (double) divisor;
    }
    return toDecimal().divide(BigDecimal.valueOf(divisor), MathContext.DECIMAL128).doubleValue();
  }

  public void write(ByteSink out) {
    out.writeSigned(integers);
    out.writeSigned(wraps);
    boolean hasMore = fractions != 0 || lost != 0 || large.signum() != 0;
    out.writeBoolean(hasMore);
    if (hasMore) {
      out.writeDouble(fractions);
      out.writeDouble(lost);
      writeInteger(out, large);
    }
  }

  /** Adds a total that was {@linkplain #write written}. */
  public void merge(ByteSource in) throws CorruptBlockException {
    addInteger(in.readSigned());
    wraps += in.readSigned();
    if (in.readBoolean()) {
      addFraction(in.readFiniteDouble());
      addFraction(in.readFiniteDouble());
      large = large.add(readInteger(in));
    }
  }

  static void writeInteger(ByteSink out, BigDecimal integer) {
    out.writeBytes(integer.toBigInteger().toByteArray());
  }

  static BigDecimal readInteger(ByteSource in) throws CorruptBlockException {
    return new BigDecimal(new BigInteger(in.readRaw(in.readCount(1, BlockLimits.MAX_SUM_BYTES))));
  }

  /** Moves the larger of the two aside. A double of that size is an integer. */
  private void spill(double value) {
    boolean valueIsLarger = Math.abs(value) > Math.abs(fractions);
    large = large.add(new BigDecimal(valueIsLarger ? value : fractions));
    fractions = valueIsLarger ? fractions : value;
  }
}
