package io.egret.plan;

import io.egret.sql.Expr;

/** A step that may apply a condition earlier and more cheaply than a filter above it. */
interface FilterTarget {
  FilterTarget NONE = (condition, binder) -> false;

  /** Takes what it can of the condition, and says whether nothing is left to check. */
  boolean absorb(Expr condition, Binder binder);
}
