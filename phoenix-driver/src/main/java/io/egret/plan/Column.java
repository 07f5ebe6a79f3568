package io.egret.plan;

import io.egret.function.Value;
import io.egret.query.TypedColumn;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A column that a name can mean. It is read only if its value is asked for. */
final class Column {
  /** Where a column comes from unchanged, and its name and type there. */
  record Origin(Plan source, TypedColumn column) {}

  private final String label;
  private final @Nullable Origin origin;
  private final Supplier<Value> read;
  private @Nullable Value value;

  Column(String label, @Nullable Origin origin, Supplier<Value> read) {
    this.label = label;
    this.origin = origin;
    this.read = read;
  }

  String label() {
    return label;
  }

  Value value() {
    if (value == null) {
      value = read.get();
    }
    return value;
  }

  /** What the source calls it, if it comes from there. */
  Optional<TypedColumn> in(Plan source) {
    return origin != null && origin.source().equals(source)
        ? Optional.of(origin.column())
        : Optional.empty();
  }

  /** The fields that make the key of the EventSet that it comes from, if it does. */
  List<String> keyFields() {
    return origin != null && origin.source() instanceof EventScan scan
        ? scan.set().options().keyFields()
        : List.of();
  }

  /** Its name where it comes from, which no alias changes. */
  String sourceName() {
    return origin == null ? label : origin.column().name();
  }

  /** The same values as a column of a derived table. */
  Column labelled(String newLabel) {
    return new Column(newLabel, origin, this::value);
  }
}
