package io.egret.function;

import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Place;
import io.egret.sql.Problem;
import io.egret.sql.SqlError;
import io.egret.time.Micros;
import io.egret.value.Values;
import java.math.BigDecimal;
import java.sql.Types;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads values as the type that their use calls for, at one place in a statement. */
public record Use(ZoneId zone, Place place) {
  /** A field gives its stored text. */
  public Term asText(Value value) {
    if (value.stored() != null) {
      return value.stored();
    }
    return value.is(SqlType.VARCHAR)
        ? value.term()
        : value.term().map(SqlType.VARCHAR, any -> Texts.of(any, zone));
  }

  /** Text gives a DECIMAL, which holds both its integers and its fractions; other text is NULL. */
  public Term asNumber(Value value) {
    if (value.is(SqlType.VARCHAR)) {
      return value.term().map(SqlType.DECIMAL, text -> decimalOf((String) text));
    }
    if (value.is(SqlType.NULL)) {
      return Term.constant(SqlType.BIGINT, null);
    }
    if (!value.type().isNumber()) {
      throw mismatch(
          value,
          "a number",
          value.is(SqlType.TIMESTAMP) ? "epoch_us(_time)" : "CASE WHEN x THEN 1 ELSE 0 END");
    }
    return value.term();
  }

  /** Numbers are microseconds. Text that is no time is NULL, or an error if it is a constant. */
  public Term asTime(Value value) {
    Term term = value.term();
    if (value.is(SqlType.TIMESTAMP)) {
      return term;
    }
    if (!value.is(SqlType.VARCHAR)) {
      return as(SqlType.BIGINT, value)
          .map(SqlType.TIMESTAMP, micros -> Micros.toInstant((Long) micros));
    }
    return term.map(
        SqlType.TIMESTAMP,
        text ->
            term.isConstant()
                ? time((String) text)
                : Texts.toTime((String) text, zone).orElse(null));
  }

  public Instant time(String text) {
    return Texts.toTime(text, zone)
        .orElseThrow(
            () ->
                Problem.BAD_TIME.at(
                    place,
                    "'"
                        + text
                        + "' is no time; write one like '2024-06-04' or '2024-06-04 08:00:00+02:00'"));
  }

  public Term asBoolean(Value value) {
    if (value.is(SqlType.BOOLEAN)) {
      return value.term();
    }
    if (value.stored() == null && !value.is(SqlType.VARCHAR) && !value.is(SqlType.NULL)) {
      throw mismatch(value, "a condition", "x > 0");
    }
    return asText(value).map(SqlType.BOOLEAN, text -> Texts.toBoolean((String) text).orElse(null));
  }

  public Term as(SqlType type, Value value) {
    if (value.is(type)) {
      return value.term();
    }
    if (value.is(SqlType.NULL)) {
      return Term.constant(type, null);
    }
    return switch (type.jdbcCode()) {
      case Types.VARCHAR -> asText(value);
      case Types.TIMESTAMP -> asTime(value);
      case Types.BOOLEAN -> asBoolean(value);
      case Types.BIGINT ->
          asNumber(value).map(type, number -> Numbers.whole((Number) number, place));
      case Types.DOUBLE ->
          asNumber(value).map(type, number -> SqlType.widen(((Number) number).doubleValue()));
      case Types.DECIMAL -> asNumber(value).map(type, number -> Numbers.decimal((Number) number));
      default -> throw mismatch(value, "a " + type, "a CAST of both to VARCHAR");
    };
  }

  /**
   * The values as the one type that can hold them all. Text holds numbers, which keep their order.
   */
  public List<Value> alike(List<Value> values) {
    Set<SqlType> types = new LinkedHashSet<>(values.stream().map(Value::type).toList());
    types.remove(SqlType.NULL);
    SqlType common =
        Stream.of(SqlType.TIMESTAMP, SqlType.VARCHAR, SqlType.DOUBLE, SqlType.DECIMAL)
            .filter(types::contains)
            .findFirst()
            .orElse(types.stream().findFirst().orElse(SqlType.NULL));
    boolean mixed =
        common.equals(SqlType.VARCHAR)
            && values.stream().anyMatch(value -> value.mixed() || value.type().isNumber());
    return values.stream().map(value -> new Value(as(common, value), null, mixed)).toList();
  }

  private static @Nullable BigDecimal decimalOf(String text) {
    Number number = Values.number(text);
    return number == null ? null : Numbers.decimal(number);
  }

  private SqlError mismatch(Value value, String wanted, String example) {
    return Problem.TYPE_MISMATCH.at(
        place,
        place.excerpt()
            + " needs "
            + wanted
            + " where it has a "
            + value.type()
            + "; use something like "
            + example);
  }
}
