package io.egret.block.filter;

import io.egret.query.Comparison;

/** On which sides of a literal a value passes. */
record Orders(boolean below, boolean equal, boolean above) {
  /** Where the comparison has this truth. */
  static Orders of(Comparison comparison, boolean truth) {
    return new Orders(
        comparison.holds(-1) == truth, comparison.holds(0) == truth, comparison.holds(1) == truth);
  }

  boolean pass(int order) {
    if (order == 0) {
      return equal;
    }
    return order < 0 ? below : above;
  }

  boolean isEquality() {
    return equal && !below && !above;
  }

  /** Judges a range of values by how its two ends compare with the literal. */
  Match between(int lowOrder, int highOrder) {
    boolean anyPasses = false;
    boolean anyFails = false;
    for (int order = Integer.signum(lowOrder); order <= Integer.signum(highOrder); order++) {
      anyPasses |= pass(order);
      anyFails |= !pass(order);
    }
    return Match.of(anyPasses, anyFails);
  }
}
