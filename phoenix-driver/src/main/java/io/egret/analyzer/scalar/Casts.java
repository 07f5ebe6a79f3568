package io.egret.analyzer.scalar;

import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.ComparisonOperator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Constant;
import io.egret.engine.expression.Expressions;
import io.egret.engine.vector.Type;
import io.egret.postgres.PgType;
import io.egret.sql.Expr;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlErrorCode;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.Set;

/** Binds CAST and {@code try_cast}. */
final class Casts {
  private static final long MAX_SCALE = 38;

  private static final Set<PgType> OF_CATALOG =
      Set.of(PgType.OID, PgType.XID, PgType.NAME, PgType.CHAR);

  /** Any double below this rounds to a BIGINT. */
  private static final double LARGEST_BIGINT = 0x1p63;

  private Casts() {}

  static Value bind(Invocation call) {
    String name = call.constantText(1, "CAST(x AS BIGINT)");
    Coercions coercions =
        new Coercions(
            call.coercions().execution(), call.location(), call.name().equals(Expr.Call.TRY_CAST));
    Value value = call.get(0);
    if (name.equals("INTERVAL")) {
      return new TimeArithmetic(coercions).asInterval(value);
    }
    Optional<PgType> ofCatalog =
        PgType.named(name)
            .filter(named -> OF_CATALOG.contains(named.isArray() ? named.element() : named));
    if (ofCatalog.isPresent()) {
      return Value.of(coercions.as(ofCatalog.get().type(), value)).as(ofCatalog.get());
    }
    Type type = typeNamed(name.replace("[]", ""), call.location());
    if (name.endsWith("[]")) {
      return Value.of(coercions.as(type.array().orElseThrow(), value));
    }
    if (type == Type.DATE) {
      // pgjdbc writes a date with the offset of its own zone.
      value =
          value
              .constantText()
              .map(
                  text ->
                      Value.constant(
                          text.replaceFirst("^(\\d{4}-\\d\\d-\\d\\d) [-+]\\d\\d(:\\d\\d)?$", "$1")))
              .orElse(value);
    }
    if (type.isNumber() && value.is(Type.BOOLEAN)) {
      Expression yes = value.expression();
      value =
          Value.of(
              coercions.folded(
                  Expressions.caseOf(
                      yes,
                      Expressions.constant(1L),
                      coercions.folded(Expressions.not(yes)),
                      Expressions.constant(0L),
                      Expressions.nullOf(Type.BIGINT))));
    }
    Value result =
        Value.of(
            switch (type) {
              case DECIMAL -> decimal(value, call, coercions);
              case BIGINT ->
                  coercions.as(
                      type,
                      coercions.quiet()
                          ? withinBigint(Value.of(coercions.asNumber(value)), coercions)
                          : value);
              case BOOLEAN ->
                  value.type().isNumber()
                      ? new Comparisons(coercions)
                          .compare(value, ComparisonOperator.NOT_EQUAL, Value.constant(0L))
                      : coercions.asBoolean(value);
              default -> coercions.as(type, value);
            });
    return name.equals("TIMESTAMP") || name.equals("DATETIME")
        ? result.as(Value.Plain.WALL_CLOCK)
        : result;
  }

  private static Type typeNamed(String name, SourceLocation location) {
    return switch (name) {
      case "VARCHAR", "CHAR", "CHARACTER", "TEXT", "STRING", "BPCHAR", "JSON", "JSONB", "UUID" ->
          Type.VARCHAR;
      case "BIGINT", "INTEGER", "INT", "SMALLINT", "TINYINT", "INT2", "INT4", "INT8", "LONG" ->
          Type.BIGINT;
      case "DOUBLE", "FLOAT", "REAL", "FLOAT4", "FLOAT8" -> Type.DOUBLE;
      case "DECIMAL", "NUMERIC" -> Type.DECIMAL;
      case "BOOLEAN", "BOOL" -> Type.BOOLEAN;
      case "TIMESTAMP", "TIMESTAMPTZ", "DATETIME" -> Type.TIMESTAMP;
      case "DATE" -> Type.DATE;
      case "TIME" -> Type.TIME;
      case "BYTEA" -> Type.VARBINARY;
      default ->
          throw SqlErrorCode.TYPE_MISMATCH.at(
              location,
              "There is no CAST to "
                  + name
                  + "; use VARCHAR, BIGINT, DOUBLE, DECIMAL, BOOLEAN, TIMESTAMP, DATE, TIME or INTERVAL");
    };
  }

  private static Value withinBigint(Value number, Coercions coercions) {
    if (number.is(Type.BIGINT)) {
      return number;
    }
    Expression limit =
        coercions.as(
            number.type(),
            Value.constant(new BigDecimal(LARGEST_BIGINT).subtract(new BigDecimal("0.5"))));
    return Value.of(
        coercions.folded(
            Expressions.caseOf(
                coercions.compare(
                    coercions.call("abs", number.expression()), ComparisonOperator.LESS, limit),
                number.expression(),
                Expressions.nullOf(number.type()))));
  }

  private static Expression decimal(Value value, Invocation call, Coercions coercions) {
    // From the digits themselves, with no trip through a double.
    Expression digits =
        value.hasText()
            ? coercions.parse("$to_decimal", value, "number")
            : coercions.as(Type.DECIMAL, value);
    if (call.arguments().size() == 2) {
      return digits;
    }
    Expression scale =
        call.arguments().size() == 3 ? Expressions.constant(0L) : call.get(3).expression();
    if (!(scale instanceof Constant constant
        && constant.value() instanceof Long places
        && places <= MAX_SCALE)) {
      throw SqlErrorCode.OUT_OF_RANGE.at(
          call.location(), "A DECIMAL's scale is at most " + MAX_SCALE);
    }
    return coercions.call("$set_scale", digits, scale);
  }
}
