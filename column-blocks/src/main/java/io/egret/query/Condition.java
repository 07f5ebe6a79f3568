package io.egret.query;

import io.egret.event.TimeRange;
import io.egret.match.TextPattern;
import java.util.List;
import java.util.Set;

/** A test of an event, in SQL's three-valued logic: an event passes only where it is true. */
public sealed interface Condition {
  Condition TRUE = new And(List.of());
  Condition FALSE = new Or(List.of());

  /** True if every part is. */
  record And(List<Condition> parts) implements Condition {
    public And {
      parts = List.copyOf(parts);
    }
  }

  /** True if any part is. */
  record Or(List<Condition> parts) implements Condition {
    public Or {
      parts = List.copyOf(parts);
    }
  }

  /** Unknown where its part is unknown. */
  record Not(Condition part) implements Condition {}

  /** The event's time is in the range. Never unknown. */
  record During(TimeRange range) implements Condition {}

  /** The column, read as its type, is NULL. Never unknown. */
  record IsNull(TypedColumn column) implements Condition {}

  /** The column's text is one of the values. Unknown where the event lacks the column. */
  record TextIn(String column, Set<String> values) implements Condition {
    public TextIn {
      values = Set.copyOf(values);
    }
  }

  /** The column's text fits the pattern. Unknown where the event lacks the column. */
  record Matches(String column, TextPattern pattern) implements Condition {}

  /** Compares the column's text by code point. Unknown where the event lacks the column. */
  record CompareText(String column, Comparison comparison, String value) implements Condition {}

  /**
   * Compares the column with a result of {@link io.egret.value.Values#number}, by exact value.
   * Unknown where the column is no number.
   */
  record CompareNumber(String column, Comparison comparison, Number value) implements Condition {}
}
