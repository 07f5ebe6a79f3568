package io.egret.block.filter;

import static java.util.Objects.requireNonNull;

import io.egret.block.BlockView;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.NumberSummary;
import io.egret.block.column.Numbers;
import io.egret.block.column.ValueVector;
import io.egret.value.Values;
import java.util.BitSet;
import java.util.List;

/**
 * Compares the values that are numbers with a literal, by exact value.
 *
 * <p>The literal is rounded once to a long and once to a double. No other long or double lies
 * between a rounded one and the literal, so only a value that equals it needs a further thought.
 */
final class NumberComparison implements ValueTest {
  private final Orders orders;
  private final Number literal;
  private final long nearestLong;
  private final int nearestLongOrder;
  private final double nearestDouble;
  private final int nearestDoubleOrder;

  NumberComparison(Orders orders, Number literal) {
    this.orders = orders;
    this.nearestDouble = literal.doubleValue() + 0.0;
    this.literal = literal instanceof Double ? Double.valueOf(nearestDouble) : literal;
    // A cast from double stops at the ends of a long's range, where a BigDecimal would wrap.
    boolean fitsLong = order(Long.MIN_VALUE) <= 0 && order(Long.MAX_VALUE) >= 0;
    this.nearestLong = fitsLong ? literal.longValue() : (long) nearestDouble;
    this.nearestLongOrder = order(nearestLong);
    this.nearestDoubleOrder = Double.isFinite(nearestDouble) ? order(nearestDouble) : 0;
  }

  @Override
  public BitSet passing(ValueVector values) {
    Numbers numbers = values.numbers();
    BitSet passing = new BitSet();
    if (!numbers.areAllIntegers()) {
      passing = numbers.hasWide() ? passingOneByOne(numbers) : passingDoubles(numbers.doubles());
      passing.and(numbers.all());
      passing.andNot(numbers.integers());
    }
    if (!numbers.integers().isEmpty()) {
      BitSet integers = passingLongs(numbers.longs());
      integers.and(numbers.integers());
      passing.or(integers);
    }
    return passing;
  }

  @Override
  public Match decide(ColumnSummary summary) {
    NumberSummary numbers = summary.numbers();
    if (numbers.count() == 0) {
      return Match.NONE;
    }
    Match match = orders.between(orderOfEnd(numbers.min(), -1), orderOfEnd(numbers.max(), 1));
    return match == Match.ALL && numbers.count() < summary.present() ? Match.SOME : match;
  }

  @Override
  public List<String> passingTexts(BlockView block, String column) {
    return orders.isEquality() && block.hasPlainIntegers(column)
        ? List.of(Long.toString(nearestLong))
        : List.of();
  }

  private int order(Number value) {
    return Values.compareNumbers(value, literal);
  }

  /** A large double at a range's end may stand for an integer that lies a little further out. */
  private int orderOfEnd(Number end, int outward) {
    if (end instanceof Double rounded && !Numbers.isExactAsDouble(rounded)) {
      double widened = rounded + outward * Math.ulp(rounded);
      return Double.isFinite(widened) ? order(widened) : outward;
    }
    return order(end);
  }

  private BitSet passingLongs(long[] values) {
    long below = orders.below() ? 1 : 0;
    long above = orders.above() ? 1 : 0;
    long same = orders.pass(nearestLongOrder) ? 1 : 0;
    long[] words = new long[values.length / Long.SIZE + 1];
    for (int i = 0; i < values.length; i++) {
      long unequal = values[i] < nearestLong ? below : above;
      words[i >>> 6] |= (values[i] == nearestLong ? same : unequal) << i;
    }
    return BitSet.valueOf(words);
  }

  private BitSet passingDoubles(double[] values) {
    long below = orders.below() ? 1 : 0;
    long above = orders.above() ? 1 : 0;
    long same = orders.pass(nearestDoubleOrder) ? 1 : 0;
    long[] words = new long[values.length / Long.SIZE + 1];
    for (int i = 0; i < values.length; i++) {
      long unequal = values[i] < nearestDouble ? below : above;
      words[i >>> 6] |= (values[i] == nearestDouble ? same : unequal) << i;
    }
    return BitSet.valueOf(words);
  }

  private BitSet passingOneByOne(Numbers numbers) {
    BitSet passing = new BitSet();
    for (int at = numbers.all().nextSetBit(0); at >= 0; at = numbers.all().nextSetBit(at + 1)) {
      passing.set(at, orders.pass(order(requireNonNull(numbers.get(at)))));
    }
    return passing;
  }
}
