package io.egret.engine.operator.fill;

import io.egret.engine.vector.Batch;

/**
 * Consecutive output rows of gap fill, before their values are filled in. Each stands for one
 * bucket of one group.
 *
 * @param rows for each output row its index among the existing ones, or -1 if it has none
 * @param existing the rows that the input had for these output rows, in their order
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record FillRows(long[] labels, int[] groups, int[] rows, Batch existing) {
  int size() {
    return rows.length;
  }
}
