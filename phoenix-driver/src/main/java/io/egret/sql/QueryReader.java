package io.egret.sql;

import io.egret.event.Reserved;
import io.egret.sql.grammar.EgretSqlParser;
import io.egret.sql.grammar.EgretSqlParser.AliasContext;
import io.egret.sql.grammar.EgretSqlParser.AliasedContext;
import io.egret.sql.grammar.EgretSqlParser.CommonTableContext;
import io.egret.sql.grammar.EgretSqlParser.ExprContext;
import io.egret.sql.grammar.EgretSqlParser.GroupItemContext;
import io.egret.sql.grammar.EgretSqlParser.IntersectContext;
import io.egret.sql.grammar.EgretSqlParser.IntersectionContext;
import io.egret.sql.grammar.EgretSqlParser.ItemContext;
import io.egret.sql.grammar.EgretSqlParser.LimitContext;
import io.egret.sql.grammar.EgretSqlParser.QueryContext;
import io.egret.sql.grammar.EgretSqlParser.QueryTermContext;
import io.egret.sql.grammar.EgretSqlParser.SelectContext;
import io.egret.sql.grammar.EgretSqlParser.SetOperatorContext;
import io.egret.sql.grammar.EgretSqlParser.StepContext;
import io.egret.sql.grammar.EgretSqlParser.TableNameContext;
import io.egret.sql.grammar.EgretSqlParser.UnionContext;
import io.egret.table.ReadingVersions;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.Trees;
import org.jspecify.annotations.Nullable;

/** Makes queries from a parse tree. */
record QueryReader(ExprReader expressions) {
  Query read(QueryContext rule) {
    LimitContext limit = rule.limit();
    Expr count = limit == null ? null : expressions.optional(limit.value());
    QueryBody body = union(rule.union());
    if (rule.getChildCount() == 1) {
      return Query.of(body);
    }
    return new Query(
        rule.commonTable().stream().map(table -> commonTable(table, rule)).toList(),
        body,
        expressions.order(rule.orderBy()),
        count == null && limit != null && limit.FETCH() != null
            ? new Expr.Literal(1L, SourceLocation.of(limit))
            : count,
        rule.offset() == null ? null : expressions.read(rule.offset().value()));
  }

  /** The query that finds the events of an UPDATE or a DELETE, with these values after each. */
  Query identitiesWith(
      List<Expr> values,
      TableNameContext table,
      @Nullable AliasContext alias,
      @Nullable ExprContext where) {
    SourceLocation location = SourceLocation.of(table);
    List<Query.Item> items =
        Stream.concat(
                Stream.of(
                        Reserved.TIME,
                        Reserved.STREAM,
                        Reserved.SEQ,
                        Reserved.KEY,
                        ReadingVersions.VERSION)
                    .map(column -> new Expr.Name(List.of(column), true, location)),
                values.stream())
            .map(expr -> new Query.Item(expr, null))
            .toList();
    From from =
        new From.Table(
            expressions.table(table),
            new From.Alias(Names.unquote((alias == null ? table : alias).getStop()), List.of()));
    return Query.of(
        Query.Select.of(
            items, from, Expr.conjuncts(expressions.optional(where)), List.of(), location));
  }

  /** A step of a pipeline, or the function of an APPLY. */
  Expr.Call step(StepContext rule) {
    return new Expr.Call(
        Names.lowerCase(rule.name()), expressions.all(rule.expr()), SourceLocation.of(rule));
  }

  Query.Item aliased(AliasedContext rule) {
    return new Query.Item(
        expressions.read(rule.expr()), rule.alias() == null ? null : Names.unquote(rule.getStop()));
  }

  private Query.CommonTable commonTable(CommonTableContext rule, QueryContext query) {
    Expr.Name name = Names.of(rule.name());
    long ownUses = usesOf(name, rule);
    return new Query.CommonTable(
        name,
        FromReader.names(rule.columnNames()),
        read(rule.query()),
        query.RECURSIVE() != null && ownUses > 0,
        usesOf(name, query) - ownUses);
  }

  private static long usesOf(Expr.Name name, ParserRuleContext rule) {
    return Trees.findAllRuleNodes(rule, EgretSqlParser.RULE_tableName).stream()
        .filter(
            table -> Names.of((TableNameContext) table).dotted().equalsIgnoreCase(name.dotted()))
        .count();
  }

  /** A chain of one kind of UNION stays flat, so that it can be long. */
  private QueryBody union(UnionContext rule) {
    List<IntersectionContext> parts = rule.intersection();
    List<SetOperatorContext> operators = rule.setOperator();
    List<QueryBody> operands = new ArrayList<>(List.of(intersection(parts.get(0))));
    for (int i = 0; i < operators.size(); i++) {
      SetOperatorContext operator = operators.get(i);
      operands.add(intersection(parts.get(i + 1)));
      if (operator.EXCEPT() != null
          || i + 1 == operators.size()
          || !operators.get(i + 1).getText().equalsIgnoreCase(operator.getText())) {
        QueryBody combined =
            new Query.SetOperation(
                operator.EXCEPT() == null ? Query.SetOperator.UNION : Query.SetOperator.EXCEPT,
                operator.ALL() != null,
                List.copyOf(operands),
                SourceLocation.of(operator));
        operands.clear();
        operands.add(combined);
      }
    }
    return operands.get(0);
  }

  private QueryBody intersection(IntersectionContext rule) {
    Iterator<QueryTermContext> terms = rule.queryTerm().iterator();
    QueryBody result = term(terms.next());
    for (IntersectContext operator : rule.intersect()) {
      result =
          new Query.SetOperation(
              Query.SetOperator.INTERSECT,
              operator.ALL() != null,
              List.of(result, term(terms.next())),
              SourceLocation.of(operator));
    }
    return result;
  }

  private QueryBody term(QueryTermContext rule) {
    if (rule.VALUES() != null) {
      return new Query.RowList(
          rule.row().stream()
              .map(
                  row ->
                      new Expr.Call(
                          Expr.Call.ROW, expressions.all(row.expr()), SourceLocation.of(row)))
              .toList(),
          SourceLocation.of(rule));
    }
    return rule.select() == null ? read(rule.query()) : select(rule.select());
  }

  private Query.Select select(SelectContext rule) {
    return new Query.Select(
        rule.DISTINCT() != null && rule.row() == null,
        rule.row() == null ? List.of() : expressions.all(rule.row().expr()),
        rule.item().stream().map(this::item).toList(),
        rule.tables() == null ? null : new FromReader(this, expressions).tables(rule.tables()),
        Expr.conjuncts(expressions.optional(rule.where)),
        rule.groupAll != null
            ? List.of(new Expr.Star(new SourceLocation(rule.groupAll, rule.groupAll)))
            : rule.groupItem().stream().map(this::groupItem).toList(),
        rule.groupItem().stream().anyMatch(item -> item.RIGHT() != null),
        fill(rule),
        Expr.conjuncts(expressions.optional(rule.having)),
        Expr.conjuncts(expressions.optional(rule.qualify)),
        SourceLocation.of(rule));
  }

  private Expr groupItem(GroupItemContext rule) {
    if (rule.expr() == null) {
      return new Expr.Call(
          rule.SETS() == null ? Expr.Call.ROW : Expr.Call.GROUPING_SETS,
          rule.groupItem().stream().map(this::groupItem).toList(),
          SourceLocation.of(rule));
    }
    Expr expr = expressions.read(rule.expr());
    return expr.isCallOf("count")
        ? new Expr.Call(Expr.Call.COUNT_WINDOW, expr.arguments(), expr.location())
        : expr;
  }

  private Query.@Nullable Fill fill(SelectContext rule) {
    List<Query.Fill> fills =
        rule.groupItem().stream()
            .map(GroupItemContext::fill)
            .filter(Objects::nonNull)
            .map(
                fill ->
                    new Query.Fill(
                        expressions.read(fill.value()),
                        fill.KEYS() != null,
                        SourceLocation.of(fill)))
            .toList();
    if (fills.size() > 1) {
      throw SqlErrorCode.SYNTAX.at(
          fills.get(1).location(),
          "GROUP BY takes one FILL; fill single columns as in prepolation(x), interpolate(avg(y))");
    }
    return fills.isEmpty() ? null : fills.get(0);
  }

  private Query.Item item(ItemContext rule) {
    if (rule.expr() == null) {
      return new Query.Item(
          new Expr.Star(
              rule.owner == null ? null : Names.of(rule.owner),
              rule.path().stream().map(Names::of).toList(),
              rule.aliased().stream().map(this::aliased).toList(),
              SourceLocation.of(rule)),
          null);
    }
    Expr expr = expressions.read(rule.expr());
    boolean hasAlias = rule.alias() != null || rule.BEFORE() != null;
    if (expressions.dialect() == Dialect.POSTGRES) {
      return new Query.Item(
          expr,
          hasAlias ? PostgresLabels.ofAlias(rule.getStop()) : PostgresLabels.of(rule.expr(), expr));
    }
    return new Query.Item(expr, hasAlias ? Names.unquote(rule.getStop()) : null);
  }
}
