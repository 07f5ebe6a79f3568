package io.egret.block.column;

import io.egret.block.encoding.IntegerSequence;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Parses a column's values into a {@link NumberVector}, keeping as text any value that would not
 * print back exactly.
 */
final class NumberAnalyzer {
  private final long[] unscaled;
  private final int[] places;
  private final BitSet nonNumeric = new BitSet();
  private final TextsBuilder nonNumericValues = new TextsBuilder();
  private final int[] countByPlaces = new int[DecimalScales.MAX_SCALE + 1];

  private NumberAnalyzer(int size) {
    unscaled = new long[size];
    places = new int[size];
  }

  /** Returns null unless most of the values are such numbers. */
  static @Nullable NumberVector parse(Texts values) {
    NumberAnalyzer analyzer = new NumberAnalyzer(values.size());
    for (int i = 0; i < values.size(); i++) {
      if (!analyzer.parse(values.bytes(), values.start(i), values.end(i), i)) {
        analyzer.nonNumeric.set(i);
        analyzer.nonNumericValues.add(values, i);
        if (2 * analyzer.nonNumericValues.size() >= values.size()) {
          return null;
        }
      }
    }
    return analyzer.finish();
  }

  /** Takes {@code -?(0|[1-9][0-9]*)(\.[0-9]+)?} if it fits a long and is no negative zero. */
  private boolean parse(byte[] text, int from, int to, int position) {
    boolean negative = text[from] == '-';
    int first = negative ? from + 1 : from;
    int point = to;
    long value = 0;
    for (int at = first; at < to; at++) {
      int digit = text[at] - '0';
      if (digit >= 0 && digit <= 9 && value <= Long.MAX_VALUE / 10 && value * 10 + digit >= 0) {
        value = value * 10 + digit;
      } else if (text[at] == '.' && point == to && at < to - 1) {
        point = at;
      } else {
        return false;
      }
    }
    int scale = Math.max(0, to - point - 1);
    if (point == first
        || (point > first + 1 && text[first] == '0')
        || (negative && value == 0)
        || scale > DecimalScales.MAX_SCALE) {
      return false;
    }
    unscaled[position] = negative ? -value : value;
    places[position] = scale;
    countByPlaces[scale]++;
    return true;
  }

  private NumberVector finish() {
    int[] nonNumericPositions = new int[nonNumericValues.size()];
    int firstNumber = nonNumeric.nextClearBit(0);
    for (int i = 0, position = -1; i < nonNumericPositions.length; i++) {
      position = nonNumeric.nextSetBit(position + 1);
      nonNumericPositions[i] = position;
      // Fill the gap with a neighbour's value, which widens neither the range nor the deltas.
      int neighbour = Math.max(position - 1, firstNumber);
      unscaled[position] = unscaled[neighbour];
      places[position] = places[neighbour];
    }
    int numbers = unscaled.length - nonNumericPositions.length;
    return new NumberVector(
        IntegerSequence.of(unscaled),
        countByPlaces[0] == numbers ? null : alignScales(numbers),
        nonNumeric.isEmpty()
            ? NonNumericValues.NONE
            : new NonNumericValues(nonNumericPositions, TextVector.of(nonNumericValues.build())));
  }

  /** Brings the values to the scale that suits nine in ten. The others keep their own. */
  private DecimalScales alignScales(int numbers) {
    int fewestPlaces = placesCovering(1);
    int usual = placesCovering(numbers - numbers / 10);
    int[] scales = places.clone();
    int[] leastPlaces = new int[places.length];
    for (int i = 0; i < places.length; i++) {
      leastPlaces[i] = unscaled[i] % 10 == 0 ? places[i] : fewestPlaces;
      if (places[i] < usual) {
        long factor = DecimalScales.powerOfTen(usual - places[i]);
        if (Math.abs(unscaled[i]) <= Long.MAX_VALUE / factor) {
          unscaled[i] *= factor;
          scales[i] = usual;
        }
      }
    }
    return DecimalScales.of(scales, leastPlaces);
  }

  private int placesCovering(int wanted) {
    int scale = 0;
    for (int covered = countByPlaces[0]; covered < wanted; covered += countByPlaces[scale]) {
      scale++;
    }
    return scale;
  }
}
