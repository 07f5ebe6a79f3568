package io.egret.block.filter;

import io.egret.block.BlockView;
import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.ValueVector;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** A test of the values that a column has. Rows without one are not its concern. */
interface ValueTest {
  /** The positions that pass. */
  BitSet passing(ValueVector values);

  /** The same, but right only in these rows. Worth having where each test is costly. */
  default BitSet passing(Column column, BitSet rows) {
    return passing(column.values());
  }

  default boolean isCostly() {
    return false;
  }

  /** Whether a text that passes must have certain terms. */
  default boolean requiresTerms() {
    return false;
  }

  /** False only if no text passes that has no other terms than these. */
  default boolean mayPass(Predicate<String> terms) {
    return true;
  }

  /** Which of the values pass, judging by the ranges of a summary that has no dictionary. */
  Match decide(ColumnSummary summary);

  /** The only texts that can pass in this column, or nothing if they cannot be listed. */
  default List<String> passingTexts(BlockView block, String column) {
    return List.of();
  }
}
