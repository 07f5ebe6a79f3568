package io.egret.sql;

import io.egret.sql.grammar.EgretSqlParser.ColumnNamesContext;
import io.egret.sql.grammar.EgretSqlParser.JoinContext;
import io.egret.sql.grammar.EgretSqlParser.JoinTypeContext;
import io.egret.sql.grammar.EgretSqlParser.JoinedContext;
import io.egret.sql.grammar.EgretSqlParser.PivotContext;
import io.egret.sql.grammar.EgretSqlParser.TableAliasContext;
import io.egret.sql.grammar.EgretSqlParser.TableContext;
import io.egret.sql.grammar.EgretSqlParser.TablesContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes FROM clauses from a parse tree. */
record FromReader(QueryReader queries, ExprReader expressions) {
  From tables(TablesContext rule) {
    if (rule.joined().stream().mapToInt(joined -> 1 + joined.join().size()).sum()
        > SqlLimits.MAX_TABLES) {
      throw SqlErrorCode.TOO_COMPLEX.at(
          SourceLocation.of(rule), "A FROM clause has at most " + SqlLimits.MAX_TABLES + " tables");
    }
    return rule.joined().stream()
        .map(this::joined)
        .reduce((left, right) -> comma(left, right, SourceLocation.of(rule)))
        .orElseThrow();
  }

  /** A lateral table further right sees the tables before the comma too, so they join first. */
  private static From comma(From left, From right, SourceLocation location) {
    if (right instanceof From.Join join && hasLateralJoin(join)) {
      return new From.Join(
          comma(left, join.left(), location),
          join.right(),
          join.keepsLeft(),
          false,
          join.on(),
          List.of(),
          false,
          join.location());
    }
    return new From.Join(left, right, false, false, List.of(), List.of(), false, location);
  }

  private static boolean hasLateralJoin(From from) {
    return from instanceof From.Join join
        && !join.keepsRight()
        && join.using().isEmpty()
        && !join.natural()
        && (join.right().isLateral() || hasLateralJoin(join.left()));
  }

  static List<String> names(@Nullable ColumnNamesContext rule) {
    return rule == null
        ? List.of()
        : rule.name().stream().map(name -> Names.of(name).dotted()).toList();
  }

  private From joined(JoinedContext rule) {
    From result = table(rule.table());
    for (JoinContext join : rule.join()) {
      result = join(result, join);
    }
    return result;
  }

  private From join(From left, JoinContext rule) {
    SourceLocation location = SourceLocation.of(rule);
    if (rule.APPLY() != null) {
      Expr.Call function = queries.step(rule.step());
      return new From.Apply(
          left,
          function,
          rule.alias() == null ? function.name() : Names.unquote(rule.getStop()),
          rule.OUTER() != null);
    }
    PivotContext pivot = rule.pivot();
    if (pivot != null) {
      return new From.Pivot(
          left,
          pivot.calls.stream().map(queries::aliased).toList(),
          expressions.read(pivot.value()),
          pivot.choices.stream().map(queries::aliased).toList(),
          expressions.all(pivot.expr()),
          alias(rule.tableAlias(), ""),
          location);
    }
    List<Expr> on = Expr.conjuncts(expressions.optional(rule.expr()));
    From right = table(rule.table());
    if (rule.TIME() != null) {
      return new From.TimeJoin(
          left, right, on, rule.BEFORE() != null, expressions.optional(rule.within), location);
    }
    JoinTypeContext type = rule.joinType();
    boolean keepsLeft = type != null && (type.LEFT() != null || type.FULL() != null);
    boolean keepsRight = type != null && (type.RIGHT() != null || type.FULL() != null);
    if (rule.ASOF() != null) {
      if (keepsRight || on.isEmpty()) {
        throw SqlErrorCode.UNSUPPORTED.at(
            location,
            "An ASOF JOIN is inner or LEFT, and takes ON, as in ON a.k = b.k AND a._time >= b._time");
      }
      return new From.AsOfJoin(left, right, keepsLeft, on, location);
    }
    List<Expr.Name> using =
        rule.columnNames() == null
            ? List.of()
            : rule.columnNames().name().stream().map(Names::of).toList();
    return new From.Join(
        left, right, keepsLeft, keepsRight, on, using, rule.NATURAL() != null, location);
  }

  private From table(TableContext rule) {
    if (rule.tables() != null) {
      return tables(rule.tables());
    }
    if (rule.query() != null) {
      return new From.Derived(
          queries.read(rule.query()), alias(rule.tableAlias(), ""), rule.LATERAL() != null);
    }
    if (rule.tableName() != null) {
      return new From.Table(
          expressions.table(rule.tableName()),
          alias(rule.tableAlias(), Names.unquote(rule.tableName().getStop())));
    }
    String function = Names.lowerCase(rule.name());
    return new From.Generated(
        new Expr.Call(function, expressions.all(rule.expr()), SourceLocation.of(rule)),
        rule.ORDINALITY() != null,
        alias(rule.tableAlias(), function));
  }

  private static From.Alias alias(@Nullable TableAliasContext rule, String otherwise) {
    return rule == null
        ? new From.Alias(otherwise, List.of())
        : new From.Alias(Names.unquote(rule.alias().getStop()), names(rule.columnNames()));
  }
}
