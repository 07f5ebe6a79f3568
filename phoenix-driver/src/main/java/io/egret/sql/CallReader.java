package io.egret.sql;

import io.egret.event.Reserved;
import io.egret.sql.Expr.Call;
import io.egret.sql.grammar.EgretSqlParser.ArgumentsContext;
import io.egret.sql.grammar.EgretSqlParser.CallContext;
import io.egret.sql.grammar.EgretSqlParser.NullsContext;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Builds function calls from a parse tree. It rewrites special syntax, such as {@code extract(hour
 * FROM t)}, as ordinary calls.
 */
record CallReader(ExprReader expressions) {
  private static final Pattern PERCENTILE =
      Pattern.compile("(approx_)?(percentile|quantile)(_cont|_disc)?");

  Expr read(CallContext rule) {
    String name = Names.lowerCase(rule.name());
    ArgumentsContext given = rule.arguments();
    SourceLocation location = SourceLocation.of(rule);
    List<Expr> arguments = new ArrayList<>(expressions.visitAll(given.listed));
    if (given.from != null || given.length != null) {
      return withFrom(name, arguments, given, location);
    }
    if (name.equals(Call.CONTAINS) && arguments.size() == 1) {
      arguments.add(0, new Expr.Name(List.of(Reserved.MESSAGE), true, location));
    }
    NullsContext nulls = rule.nulls() != null ? rule.nulls() : given.nulls();
    WindowReader windows = new WindowReader(expressions);
    Modifiers modifiers =
        new Modifiers(
            given.DISTINCT() != null,
            expressions.order(rule.orderBy() != null ? rule.orderBy() : given.orderBy()),
            expressions.optional(rule.filter),
            nulls != null && nulls.IGNORE() != null,
            rule.OVER() == null
                ? null
                : rule.window() != null
                    ? windows.read(rule.window())
                    : windows.named(rule.plainName()));
    return Macros.expand(
        JdbcEscapes.standardize(perFraction(new Call(name, arguments, modifiers, location))));
  }

  /** A percentile at an array of fractions is an array of percentiles. */
  private static Call perFraction(Call call) {
    List<Expr> arguments = call.arguments();
    if (!PERCENTILE.matcher(call.name()).matches()
        || arguments.isEmpty()
        || !arguments.get(arguments.size() - 1).isCallOf(Call.ARRAY)) {
      return call;
    }
    List<Expr> each = new ArrayList<>();
    for (Expr fraction : arguments.get(arguments.size() - 1).arguments()) {
      List<Expr> own = new ArrayList<>(arguments);
      own.set(own.size() - 1, fraction);
      each.add(Macros.expand(new Call(call.name(), own, call.modifiers(), call.location())));
    }
    return new Call(Call.ARRAY, each, call.location());
  }

  private Expr withFrom(
      String name, List<Expr> before, ArgumentsContext rule, SourceLocation location) {
    Expr from = rule.from == null ? new Expr.Literal(1L, location) : expressions.visit(rule.from);
    if (name.equals("extract") && before.size() == 1 && rule.length == null) {
      return Call.of(
          "date_part",
          location,
          before.get(0) instanceof Expr.Name unit
              ? new Expr.Literal(unit.dotted(), unit.location())
              : before.get(0),
          from);
    }
    if (name.startsWith("substr") && before.size() == 1) {
      return rule.length == null
          ? Call.of("substr", location, before.get(0), from)
          : Call.of("substr", location, before.get(0), from, expressions.visit(rule.length));
    }
    if (name.equals("trim") && rule.length == null) {
      before.add(0, from);
      return new Call(
          rule.LEADING() != null ? "ltrim" : rule.TRAILING() != null ? "rtrim" : "trim",
          before,
          location);
    }
    throw SqlErrorCode.SYNTAX.at(
        location,
        "FROM stands only in extract(hour FROM t), substring(s FROM 2 FOR 3) and trim(LEADING 'x' FROM s)");
  }
}
