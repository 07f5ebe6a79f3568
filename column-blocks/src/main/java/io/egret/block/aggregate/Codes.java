package io.egret.block.aggregate;

import io.egret.block.BlockLimits;
import io.egret.block.column.Column;
import io.egret.block.column.TextVector;
import io.egret.block.encoding.LongDictionary;

/** A small number for each chosen row. Rows with the same one are in the same group. */
final class Codes {
  /** Up to this many pairs, a table of all of them is cheaper than hashing those that occur. */
  private static final int MAX_TABLE = 2 * BlockLimits.MAX_EVENTS;

  private final int[] values;
  private final int bound;

  Codes(int[] values, int bound) {
    this.values = values;
    this.bound = bound;
  }

  /** By the text of a column. Zero stands for no value. */
  static Codes of(Column column, int[] rows) {
    TextVector text = column.values().asText();
    int[] entries = text.codes();
    int[] values = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      int position = column.positionOf(rows[i]);
      values[i] = position < 0 ? 0 : entries[position] + 1;
    }
    return new Codes(values, text.entries().size() + 1);
  }

  int[] values() {
    return values;
  }

  /** Every code is below this. */
  int bound() {
    return bound;
  }

  /** One code for each pair of a code here and a code there. */
  Codes and(Codes other) {
    int[] pairs = new int[values.length];
    for (int i = 0; i < pairs.length; i++) {
      pairs[i] = values[i] * other.bound + other.values[i];
    }
    if (bound * other.bound <= MAX_TABLE) {
      return new Codes(pairs, bound * other.bound);
    }
    LongDictionary distinct = new LongDictionary();
    for (int i = 0; i < pairs.length; i++) {
      pairs[i] = distinct.add(pairs[i]);
    }
    return new Codes(pairs, distinct.size());
  }
}
