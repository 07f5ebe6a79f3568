package io.egret.sql;

import io.egret.sql.Expr.Call;
import io.egret.sql.Expr.Literal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Rewrites JDBC escapes such as {@code {fn ...}}, and other alternative spellings, into the forms
 * that the analyzer knows.
 */
final class JdbcEscapes {
  private static final Map<String, String> WIDTHS =
      Map.of(
          "second", "1s", "minute", "1m", "hour", "1h", "day", "1d", "week", "1w", "month", "1mo",
          "quarter", "3mo", "year", "1y");
  private static final Pattern JDBC_UNIT = Pattern.compile("(?i)SQL_TSI_([a-z]+)");

  private JdbcEscapes() {}

  /** What stands in braces after a keyword. */
  static Expr read(String keyword, Expr content, SourceLocation location) {
    return switch (keyword.toLowerCase(Locale.ROOT)) {
      case "fn" -> asJdbcMeansIt(content, location);
      case "ts" -> cast(content, "TIMESTAMP", location);
      case "d" -> cast(content, "DATE", location);
      case "t" -> cast(content, "TIME", location);
      default ->
          throw SqlErrorCode.UNSUPPORTED.at(
              location, "Of JDBC's escapes, {ts}, {d}, {t}, {fn}, {escape} and {oj} work");
    };
  }

  static Expr cast(Expr value, String type, SourceLocation location) {
    return Call.of(Call.CAST, location, value, new Literal(type, location));
  }

  static Call standardize(Call call) {
    List<Expr> arguments = call.arguments();
    // As a bucket, it can be filled and have series functions along it.
    if (call.isCallOf("date_trunc")
        && arguments.size() == 2
        && arguments.get(0) instanceof Literal unit) {
      String width = WIDTHS.get(String.valueOf(unit.value()).toLowerCase(Locale.ROOT));
      if (width != null) {
        return new Call(
            "time_bucket",
            List.of(new Literal(width, call.location()), arguments.get(1)),
            call.modifiers(),
            call.location());
      }
    }
    if (call.name().startsWith("timestamp")
        && !arguments.isEmpty()
        && arguments.get(0) instanceof Expr.Name unit) {
      return call.map(
          argument ->
              argument.equals(unit)
                  ? new Literal(
                      JDBC_UNIT.matcher(unit.dotted()).replaceFirst("$1"), unit.location())
                  : argument);
    }
    return call.isCallOf("row") ? new Call(Call.ROW, arguments, call.location()) : call;
  }

  private static Expr asJdbcMeansIt(Expr call, SourceLocation location) {
    List<Expr> arguments = call.arguments();
    if (call.isCallOf("dayofweek")) {
      // The week starts with 1 for Sunday.
      return Call.of(
          "+",
          location,
          Call.of("%", location, call, new Literal(7L, location)),
          new Literal(1L, location));
    }
    if (call.isCallOf("locate") && arguments.size() == 2) {
      return Call.of("instr", location, arguments.get(1), arguments.get(0));
    }
    if (call.isCallOf("curdate") || call.isCallOf("current_date")) {
      return cast(Call.of("now", location), "DATE", location);
    }
    if (call.isCallOf("truncate")) {
      return new Call("trunc", arguments, location);
    }
    return call.isCallOf("log") ? new Call("ln", arguments, location) : call;
  }
}
