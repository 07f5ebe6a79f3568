package io.egret.block.filter;

import io.egret.block.BlockView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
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
  public Cost cost(BlockView block) {
    return tests().stream()
        .map(test -> test.cost(block))
        .max(Comparator.naturalOrder())
        .orElse(Cost.VECTOR);
  }

  /** The cheaper parts go first, and the dearer ones see only the rows that are still undecided. */
  @Override
  public void retain(BitSet rows, BlockView block) throws IOException {
    List<Node> ordered = new ArrayList<>(parts);
    ordered.sort(Comparator.comparing(part -> part.cost(block)));
    if (needsAll) {
      for (int i = 0; i < ordered.size() && !rows.isEmpty(); i++) {
        ordered.get(i).retain(rows, block);
      }
      return;
    }
    BitSet failed = (BitSet) rows.clone();
    for (int i = 0; i < ordered.size() && !failed.isEmpty(); i++) {
      BitSet passed = (BitSet) failed.clone();
      ordered.get(i).retain(passed, block);
      failed.andNot(passed);
    }
    rows.andNot(failed);
  }
}
