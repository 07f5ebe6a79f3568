package io.egret.function;

import io.egret.query.Comparison;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What two values are compared as. */
public enum Domain {
  TIME,
  BOOLEAN,
  /** Both are BIGINT. */
  INTEGER,
  /** Both are exact numbers, and neither is a field. */
  DECIMAL,
  /** As the store compares a field with a number: by the exact value of what its text reads as. */
  NUMBER,
  TEXT,
  /** Two VARCHAR fields, or the like. */
  MIXED,
  /** Both are of another type, such as an array. */
  OTHER;

  public static Domain of(Value left, Value right) {
    List<Value> both = List.of(left, right);
    if (left.is(SqlType.TIMESTAMP) || right.is(SqlType.TIMESTAMP)) {
      return TIME;
    }
    if (left.is(SqlType.BOOLEAN) || right.is(SqlType.BOOLEAN)) {
      return BOOLEAN;
    }
    if (both.stream().anyMatch(Domain::isString) && both.stream().allMatch(Domain::hasText)) {
      return TEXT;
    }
    if (left.mixed() && right.mixed()) {
      return MIXED;
    }
    if (left.is(SqlType.BIGINT) && right.is(SqlType.BIGINT)) {
      return INTEGER;
    }
    if (both.stream().allMatch(Domain::isExact)) {
      return DECIMAL;
    }
    return left.type().isNumber() || right.type().isNumber() ? NUMBER : OTHER;
  }

  /** Two terms of one type that compare as the values do. */
  public static List<Term> keys(Value left, Value right, Use use) {
    Domain domain = of(left, right);
    return domain == OTHER
        ? use.alike(List.of(left, right)).stream().map(Value::term).toList()
        : List.of(domain.key(left, use), domain.key(right, use));
  }

  /** The comparison that an operator's symbol stands for. */
  public static Optional<Comparison> comparison(String symbol) {
    return Arrays.stream(Comparison.values())
        .filter(each -> each.symbol().equals(symbol))
        .findFirst();
  }

  Term key(Value value, Use use) {
    return switch (this) {
      case TIME -> use.asTime(value);
      case BOOLEAN -> use.asBoolean(value);
      case DECIMAL -> use.as(SqlType.DECIMAL, value);
      case TEXT -> use.asText(value);
      case MIXED -> value.sortable();
      case INTEGER, OTHER -> value.term();
      case NUMBER ->
          (hasText(value) ? use.asText(value) : use.asNumber(value))
              .map(SqlType.VARBINARY, Domain::numberKey);
    };
  }

  private static byte @Nullable [] numberKey(Object value) {
    Number number =
        value instanceof String text ? Values.number(text) : Numbers.asField((Number) value);
    return number == null ? null : SortBytes.ofNumber(number);
  }

  private static boolean isString(Value value) {
    return value.is(SqlType.VARCHAR) && !value.mixed();
  }

  private static boolean hasText(Value value) {
    return value.is(SqlType.VARCHAR) || value.stored() != null;
  }

  private static boolean isExact(Value value) {
    return value.stored() == null && (value.is(SqlType.BIGINT) || value.is(SqlType.DECIMAL));
  }
}
