package io.egret.block.filter;

import io.egret.block.BlockView;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** A condition without NOT, so that only where it is true matters. */
sealed interface Node permits Junction, ColumnTest {
  /** What a test takes, the cheapest first. */
  enum Cost {
    VECTOR,
    TEXT,
    EXTRACTION
  }

  /** That of the dearest test. */
  Cost cost(BlockView block);

  /** What is left when each test that the judge decides is replaced by its outcome. */
  Node without(Function<ColumnTest, Match> judge);

  /** {@link Match#SOME} unless this is a constant. */
  Match match();

  List<ColumnTest> tests();

  /** Clears the rows where this is not true. */
  void retain(BitSet rows, BlockView block) throws IOException;
}
