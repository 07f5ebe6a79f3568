package io.egret.block.filter;

import io.egret.block.Block;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** An AND if it needs all its parts, else an OR. Without parts it is a constant. */
record Junction(boolean needsAll, List<Node> parts) implements Node {
  static final Junction TRUE = new Junction(true, List.of());
  static final Junction FALSE = new Junction(false, List.of());

  @Override
  public Node without(Function<ColumnTest, Match> judge) {
    List<Node> undecided = new ArrayList<>();
    for (Node part : parts) {
      Node left = part.without(judge);
      if (left.match() == Match.SOME) {
        undecided.add(left);
      } else if (left.match() == (needsAll ? Match.NONE : Match.ALL)) {
        return left;
      }
    }
    return new Junction(needsAll, undecided);
  }

  @Override
  public Match match() {
    return parts.isEmpty() ? Match.of(needsAll, !needsAll) : Match.SOME;
  }

  @Override
  public List<ColumnTest> tests() {
    List<ColumnTest> tests = new ArrayList<>();
    for (Node part : parts) {
      tests.addAll(part.tests());
    }
    return tests;
  }

  @Override
  public void retain(BitSet rows, Block block) throws IOException {
    if (needsAll) {
      for (int i = 0; i < parts.size() && !rows.isEmpty(); i++) {
        parts.get(i).retain(rows, block);
      }
      return;
    }
    BitSet failed = (BitSet) rows.clone();
    for (int i = 0; i < parts.size() && !failed.isEmpty(); i++) {
      BitSet passed = (BitSet) failed.clone();
      parts.get(i).retain(passed, block);
      failed.andNot(passed);
    }
    rows.andNot(failed);
  }
}
