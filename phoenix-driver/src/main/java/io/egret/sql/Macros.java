package io.egret.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import io.egret.engine.aggregate.Aggregates;
import io.egret.sql.Expr.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The functions that {@code macros.txt} defines in SQL. A call is replaced by the function's body
 * when the syntax tree is built.
 */
public final class Macros {
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?m)^\\[(?<family>.+)]$|^(?<names>[\\w|]+)\\((?<parameters>.*?)\\): (?<help>.*)(?<body>(?:\\n  .*)+)");
  private static final List<Macro> ALL = read();

  /** One definition. Its body is parsed when it is first called. */
  public record Macro(
      String family,
      List<String> names,
      List<String> parameters,
      String help,
      Supplier<Expr> body) {}

  private Macros() {}

  public static List<Macro> all() {
    return ALL;
  }

  /** The body of the macro that it calls, or else the call itself. */
  static Expr expand(Call call) {
    for (Macro macro : ALL) {
      if (macro.parameters().size() == call.arguments().size()
          && macro.names().contains(call.name())) {
        Expr body = macro.body().get();
        boolean hasWindows =
            body.walk()
                .anyMatch(part -> part instanceof Call each && each.modifiers().over() != null);
        if (!call.modifiers().equals(Modifiers.NONE)
            && !hasWindows
            && body.walk().noneMatch(Macros::isAggregate)) {
          return call;
        }
        return instantiate(body, macro, call, hasWindows);
      }
    }
    return call;
  }

  private static Expr instantiate(Expr part, Macro macro, Call call, boolean hasWindows) {
    if (part instanceof Expr.Name name) {
      int parameter = macro.parameters().indexOf(name.dotted());
      return parameter >= 0
          ? call.arguments().get(parameter)
          : new Expr.Name(name.parts(), name.quoted(), call.location());
    }
    if (part instanceof Expr.Literal literal) {
      return new Expr.Literal(literal.value(), call.location());
    }
    Call inner = ((Call) part).map(child -> instantiate(child, macro, call, hasWindows));
    return new Call(
        inner.name(),
        inner.arguments(),
        inherit(inner, call.modifiers(), hasWindows),
        call.location());
  }

  /**
   * The clauses of the call go to the aggregates of the body. Where the body has windows of its
   * own, OVER names their partitions instead.
   */
  private static Modifiers inherit(Call inner, Modifiers given, boolean hasWindows) {
    Modifiers own = inner.modifiers();
    if (own.over() != null) {
      return given.over() == null
          ? own
          : own.withOver(
              new Modifiers.Over(given.over().partition(), own.over().order(), own.over().frame()));
    }
    return !isAggregate(inner)
        ? own
        : new Modifiers(
                own.distinct() || given.distinct(),
                Stream.concat(own.order().stream(), given.order().stream()).toList(),
                own.filter(),
                given.ignoreNulls(),
                hasWindows ? null : given.over())
            .filteredBy(given.filter());
  }

  private static boolean isAggregate(Expr expr) {
    return expr instanceof Call call && Aggregates.names().contains(call.name());
  }

  private static List<Macro> read() {
    List<Macro> macros = new ArrayList<>();
    Matcher entry =
        ENTRY.matcher(
            SqlError.unchecked(
                () ->
                    Resources.toString(Resources.getResource(Macros.class, "macros.txt"), UTF_8)));
    String family = "";
    while (entry.find()) {
      if (entry.group("family") != null) {
        family = entry.group("family");
      } else {
        String body = entry.group("body");
        macros.add(
            new Macro(
                family,
                List.of(entry.group("names").split("\\|")),
                Stream.of(entry.group("parameters").split(", "))
                    .filter(name -> !name.isEmpty())
                    .toList(),
                entry.group("help"),
                Suppliers.memoize(
                    () ->
                        ((Query.Select)
                                ((Query) new ParsedSql("SELECT " + body).read(Map.of())).body())
                            .items()
                            .get(0)
                            .expr())));
      }
    }
    return List.copyOf(macros);
  }
}
