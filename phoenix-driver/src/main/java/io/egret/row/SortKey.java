package io.egret.row;

/** One term of an order. */
public record SortKey(Term term, boolean descending, boolean nullsLast) {
  public static SortKey ascending(Term term) {
    return new SortKey(term, false, false);
  }
}
