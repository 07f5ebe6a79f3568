package io.egret.function;

import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Problem;
import io.egret.time.TimeBuckets;
import io.egret.time.Width;
import io.egret.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** CAST, which reads text as numbers and times where Phoenix's refuses. */
final class Cast {
  private static final long MAX_SCALE = 38;

  private Cast() {}

  static Term bind(Invocation call) {
    Value value = call.get(0);
    Use use = call.use();
    String type = call.constantText(1, "CAST(x AS BIGINT)");
    return switch (type) {
      case "VARCHAR", "CHAR", "TEXT" -> use.asText(value);
      case "BIGINT", "INTEGER", "INT", "SMALLINT", "TINYINT" -> use.as(SqlType.BIGINT, value);
      case "DOUBLE", "FLOAT", "REAL" -> use.as(SqlType.DOUBLE, value);
      case "DECIMAL", "NUMERIC" -> scaled(decimal(value, use), call);
      case "BOOLEAN" -> use.asBoolean(value);
      case "TIMESTAMP" -> use.asTime(value);
      case "DATE" ->
          Buckets.startOf(
              new TimeBuckets(Width.parse("1d"), call.zone(), false), use.asTime(value));
      default ->
          throw Problem.TYPE_MISMATCH.at(
              call.place(),
              "There is no CAST to "
                  + type
                  + "; use VARCHAR, BIGINT, DOUBLE, DECIMAL, BOOLEAN, TIMESTAMP or DATE");
    };
  }

  /** From the digits themselves, with no trip through a double. */
  private static Term decimal(Value value, Use use) {
    if (value.stored() == null && !value.is(SqlType.VARCHAR)) {
      return use.as(SqlType.DECIMAL, value);
    }
    return use.asText(value).map(SqlType.DECIMAL, text -> digitsOf((String) text));
  }

  private static @Nullable Object digitsOf(String text) {
    Number number = Values.number(text);
    if (number == null) {
      return null;
    }
    // Text such as 1e-999999999 is finite, but would fill the memory as a decimal.
    boolean vanishes = number.doubleValue() == 0 && text.toLowerCase(Locale.ROOT).contains("e");
    return SqlType.widen(
        vanishes || text.length() > Double.MAX_EXPONENT
            ? Numbers.decimal(number)
            : new BigDecimal(text));
  }

  private static Term scaled(Term decimal, Invocation call) {
    if (call.arguments().size() < 4) {
      return decimal;
    }
    if (!(call.get(3).term().value() instanceof Long scale) || scale > MAX_SCALE) {
      throw Problem.OUT_OF_RANGE.at(call.place(), "A DECIMAL's scale is at most " + MAX_SCALE);
    }
    return decimal.map(
        SqlType.DECIMAL,
        value -> ((BigDecimal) value).setScale(scale.intValue(), RoundingMode.HALF_UP));
  }
}
