package io.egret.engine.scan;

import io.egret.engine.expression.Evaluator;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.Rows;
import io.egret.engine.vector.Vector;
import io.egret.match.Approximation;
import io.egret.match.TextMatcher;
import java.util.Arrays;

/**
 * Tests a pattern in two phases: by the index of a block's messages, and then by the text of just
 * those rows that the index leaves undecided. It takes only batches of that block.
 *
 * @param exact the same test on the messages
 */
record IndexedSearch(BlockReader block, TextMatcher pattern, Evaluator exact) implements Evaluator {
  /** The index does not tell false from NULL. */
  @Override
  public Vector evaluate(Batch batch) {
    return exact.evaluate(batch);
  }

  @Override
  public int[] select(Batch batch) {
    Approximation found = pattern.approximate(block.messageIndex());
    int[] rows = block.rowsOf(batch);
    boolean[] passes = new boolean[rows.length];
    int[] undecided = new int[rows.length];
    int count = 0;
    for (int i = 0; i < rows.length; i++) {
      passes[i] = found.certain().get(rows[i]);
      if (!passes[i] && found.possible().get(rows[i])) {
        undecided[count++] = i;
      }
    }
    if (count > 0) {
      Batch rest = count == rows.length ? batch : batch.take(Arrays.copyOf(undecided, count));
      for (int passed : exact.select(rest)) {
        passes[undecided[passed]] = true;
      }
    }
    return Rows.where(passes, true);
  }
}
