package io.egret.block.filter;

import io.egret.block.column.ColumnSummary;
import io.egret.block.column.ValueVector;
import java.util.BitSet;
import java.util.List;

/** A test of the values that a column has. Rows without one are not its concern. */
interface ValueTest {
  /** The positions that pass. */
  BitSet passing(ValueVector values);

  /** Which of the values pass, judging by the ranges of a summary that has no dictionary. */
  Match decide(ColumnSummary summary);

  /** The only texts that can pass in this column, or nothing if they cannot be listed. */
  default List<String> passingTexts(ColumnSummary summary) {
    return List.of();
  }
}
