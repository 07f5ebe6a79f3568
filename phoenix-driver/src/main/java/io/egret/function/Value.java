package io.egret.function;

import io.egret.event.FieldType;
import io.egret.row.Slot;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.value.Values;
import org.jspecify.annotations.Nullable;

/**
 * A term, and what is known of its origin.
 *
 * @param stored for a field, the text that the term reads as the field's catalog type
 * @param mixed whether it is text among which numbers sort by value, as in a VARCHAR field
 */
public record Value(Term term, @Nullable Term stored, boolean mixed) {
  public static Value of(Term term) {
    return new Value(term, null, false);
  }

  public static Value constant(@Nullable Object value) {
    Object widened = SqlType.widen(value);
    return of(Term.constant(SqlType.of(widened).orElseThrow(), widened));
  }

  public static Value field(Term text, FieldType type) {
    SqlType number = type == FieldType.BIGINT ? SqlType.BIGINT : SqlType.DOUBLE;
    return type == FieldType.VARCHAR
        ? new Value(text, text, true)
        : new Value(text.map(number, value -> Values.as(type, (String) value)), text, false);
  }

  public SqlType type() {
    return term.type();
  }

  public boolean is(SqlType type) {
    return term.type().equals(type);
  }

  /** The same kind of value, once it has been computed into a slot. */
  public Value in(Slot slot) {
    return new Value(slot.term(), null, mixed);
  }

  /** A term whose plain order is this value's. */
  public Term sortable() {
    return mixed ? term.map(SqlType.VARBINARY, text -> SortBytes.ofMixed((String) text)) : term;
  }
}
