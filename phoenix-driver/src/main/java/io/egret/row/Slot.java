package io.egret.row;

/** A column's place in a {@link Row}. */
public record Slot(int index, SqlType type) {
  public Term term() {
    return new Term(type, row -> row.get(index), false);
  }
}
