package io.egret.extract;

import io.egret.event.FieldType;
import io.egret.term.Terms;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A parser of a known log format: its fields have fixed types, and are whole words of the text. */
abstract class LogParser implements Parser {
  private final List<String> names;
  private final Set<String> integers;

  /** Takes the names but for {@code severity}, which every format has. */
  LogParser(List<String> names, Set<String> integers) {
    this.names = Stream.concat(names.stream(), Stream.of(Severity.FIELD)).toList();
    this.integers = integers;
  }

  @Override
  public final List<String> names() {
    return names;
  }

  @Override
  public final Optional<FieldType> typeOf(String field) {
    return names.contains(field)
        ? Optional.of(integers.contains(field) ? FieldType.BIGINT : FieldType.VARCHAR)
        : Optional.empty();
  }

  @Override
  public List<String> termsFor(String field, String value) {
    return field.equals(Severity.FIELD) ? List.of() : Terms.of(value);
  }

  @Override
  public final boolean writesPlainIntegers(String field) {
    return integers.contains(field);
  }
}
