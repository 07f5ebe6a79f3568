package io.egret.block.filter;

import io.egret.block.BlockView;
import io.egret.match.WorkLimit;
import io.egret.query.Condition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * A condition, ready to run on the blocks of one scan.
 *
 * <p>For each block it drops the tests that the header decides, then those that Bloom filters
 * decide, and fetches only the columns of the tests that are left.
 */
public final class BlockFilter {
  private final Node root;

  private BlockFilter(Node root) {
    this.root = root;
  }

  /** The limit is for its patterns. */
  public static BlockFilter of(Condition condition, WorkLimit limit) {
    return new BlockFilter(Nodes.whereTrue(condition, limit));
  }

  /** The columns that it may read. */
  public List<String> columns() {
    return columnsOf(root.tests());
  }

  /** Judges by the header alone. */
  public Match test(BlockView block) {
    return root.without(test -> test.decide(block)).match();
  }

  /** The rows from {@code from} up to but not including {@code to} that pass. */
  public BitSet select(BlockView block, int from, int to) throws IOException {
    Objects.checkFromToIndex(from, to, block.header().count());
    BitSet rows = new BitSet(to);
    if (from < to) {
      Node left = askBloomFilters(root.without(test -> test.decide(block)), block);
      rows.set(from, to);
      // The dearer columns wait until some row needs them.
      block.load(
          columnsOf(
              left.tests().stream().filter(test -> test.cost(block) == Node.Cost.VECTOR).toList()),
          rows);
      left.retain(rows, block);
    }
    return rows;
  }

  private static Node askBloomFilters(Node node, BlockView block) throws IOException {
    Set<ColumnTest> lookUps = new HashSet<>();
    for (ColumnTest test : node.tests()) {
      if (test.canAskBloomFilter(block)) {
        lookUps.add(test);
      }
    }
    // Filters cost a fetch of their own, which pays only if they may rule the block out.
    if (lookUps.isEmpty() || withoutFalse(node, lookUps).match() != Match.NONE) {
      return node;
    }
    block.loadFilters(columnsOf(lookUps));
    Set<ColumnTest> ruledOut = new HashSet<>();
    for (ColumnTest test : lookUps) {
      if (!test.passesBloomFilter(block)) {
        ruledOut.add(test);
      }
    }
    return withoutFalse(node, ruledOut);
  }

  private static Node withoutFalse(Node node, Set<ColumnTest> falseTests) {
    return node.without(test -> falseTests.contains(test) ? Match.NONE : Match.SOME);
  }

  private static List<String> columnsOf(Collection<ColumnTest> tests) {
    List<String> columns = new ArrayList<>();
    for (ColumnTest test : tests) {
      columns.add(test.column());
    }
    return columns;
  }
}
