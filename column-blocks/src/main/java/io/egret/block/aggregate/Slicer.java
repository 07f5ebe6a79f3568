package io.egret.block.aggregate;

import io.egret.block.BlockLimits;
import io.egret.block.encoding.LongDictionary;
import java.util.BitSet;
import java.util.List;

/** Cuts the chosen rows of a block into slices within which some codes do not change. */
final class Slicer {
  /** Up to this many combinations, a table of them all is cheaper than hashing those that occur. */
  private static final int MAX_TABLE = 2 * BlockLimits.MAX_EVENTS;

  private Slicer() {}

  /** No slice is empty, and the rows of each ascend. */
  static Slices slice(BitSet chosen, List<Codes> codes) {
    Slices whole = Slices.whole(chosen);
    BitSet borders = new BitSet();
    for (Codes each : codes) {
      int[] ends = each.runEnds();
      if (ends == null) {
        return sort(whole.toArray(), codes);
      }
      for (int end : ends) {
        borders.set(end);
      }
    }
    return borders.cardinality() > 1 + chosen.length() / Codes.MIN_MEAN_RUN
        ? sort(whole.toArray(), codes)
        : whole.cutAt(borders);
  }

  private static Slices sort(int[] rows, List<Codes> codes) {
    int[] combined = codes.get(0).at(rows);
    int bound = codes.get(0).bound();
    for (Codes next : codes.subList(1, codes.size())) {
      int[] values = next.at(rows);
      int factor = next.bound();
      for (int i = 0; i < rows.length; i++) {
        combined[i] = combined[i] * factor + values[i];
      }
      bound = bound * factor <= MAX_TABLE ? bound * factor : renumber(combined);
    }
    return Slices.sorted(rows, combined, bound);
  }

  private static int renumber(int[] codes) {
    LongDictionary distinct = new LongDictionary();
    for (int i = 0; i < codes.length; i++) {
      codes[i] = distinct.add(codes[i]);
    }
    return distinct.size();
  }
}
