package io.egret.region.write;

import io.egret.block.Block;
import io.egret.block.BlockHeader;
import io.egret.block.IdentityColumns;
import io.egret.event.Layout;
import io.egret.region.read.RunCursor;
import io.egret.region.read.StoredBlock;
import io.egret.rowkey.RowRange;
import io.egret.table.Run;
import java.io.IOException;
import java.util.BitSet;
import java.util.function.Predicate;

/**
 * Finds the stored events that have the same identities as the events of an incoming block. It
 * skips runs by the manifest and blocks by their headers, so new events that arrive in order cause
 * no other reads.
 */
final class DuplicateFinder {
  interface Visitor {
    /**
     * Receives the matching rows of both blocks. The nth set bit of one set pairs with the nth of
     * the other.
     */
    void visit(long run, StoredBlock stored, BitSet storedRows, BitSet incomingRows)
        throws IOException;
  }

  interface PairTest {
    /** Takes a pair's position among the shared rows, and its row in the incoming block. */
    boolean passes(int pair, int incomingRow);
  }

  private DuplicateFinder() {}

  /** Leaves in both sets of shared rows only the pairs that pass. */
  static void retain(BitSet storedRows, BitSet incomingRows, PairTest test) {
    int[] stored = storedRows.stream().toArray();
    int[] incoming = incomingRows.stream().toArray();
    for (int pair = 0; pair < stored.length; pair++) {
      if (!test.passes(pair, incoming[pair])) {
        storedRows.clear(stored[pair]);
        incomingRows.clear(incoming[pair]);
      }
    }
  }

  /** The incoming rows whose identities the span's runs of this kind lack. */
  static BitSet absent(SpanEditor span, Run.Kind kind, Block incoming) throws IOException {
    return visit(span, kind, incoming, (run, stored, storedRows, incomingRows) -> {});
  }

  /** Visits each stored block that shares an event, and returns the incoming rows that are new. */
  static BitSet visit(SpanEditor span, Run.Kind kind, Block incoming, Visitor visitor)
      throws IOException {
    return visit(span, kind, incoming, header -> true, visitor);
  }

  /** The same, as if the span had only the blocks whose headers pass a test. */
  static BitSet visit(
      SpanEditor span,
      Run.Kind kind,
      Block incoming,
      Predicate<BlockHeader> wanted,
      Visitor visitor)
      throws IOException {
    RowRange rows = span.rowsOf(incoming.header());
    boolean keyFirst = span.reader().rowKeys().layout() != Layout.TK;
    BitSet fresh = new BitSet();
    fresh.set(0, incoming.header().count());
    for (Run run : span.manifest().only(kind).runs()) {
      if (run.lastRow().isBefore(rows.start())
          || run.times().intersect(incoming.header().times()).isEmpty()) {
        continue;
      }
      try (RunCursor blocks = span.blocksOf(run, rows)) {
        for (StoredBlock stored = blocks.next(); stored != null; stored = blocks.next()) {
          if (stored.header().mayShareIdentities(incoming.header())
              && wanted.test(stored.header())) {
            BitSet storedRows = new BitSet();
            BitSet incomingRows = new BitSet();
            match(
                stored.identitiesForWrite(),
                incoming.identities(),
                keyFirst,
                storedRows,
                incomingRows);
            if (!storedRows.isEmpty()) {
              fresh.andNot(incomingRows);
              visitor.visit(run.id(), stored, storedRows, incomingRows);
            }
          }
        }
      }
    }
    return fresh;
  }

  /** How many of a block's rows come before the other's first. */
  private static int rowsBefore(IdentityColumns block, IdentityColumns other, boolean keyFirst) {
    int low = 0;
    int high = block.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (block.compare(middle, other, 0, keyFirst) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static void match(
      IdentityColumns left,
      IdentityColumns right,
      boolean keyFirst,
      BitSet leftRows,
      BitSet rightRows) {
    int leftRow = rowsBefore(left, right, keyFirst);
    int rightRow = rowsBefore(right, left, keyFirst);
    while (leftRow < left.size() && rightRow < right.size()) {
      int comparison = left.compare(leftRow, right, rightRow, keyFirst);
      if (comparison == 0) {
        leftRows.set(leftRow);
        rightRows.set(rightRow);
      }
      leftRow += comparison <= 0 ? 1 : 0;
      rightRow += comparison >= 0 ? 1 : 0;
    }
  }
}
