package io.egret.sql;

import io.egret.sql.grammar.EgretSqlBaseVisitor;
import io.egret.sql.grammar.EgretSqlParser.CreateDatatypeContext;
import io.egret.sql.grammar.EgretSqlParser.CreateEventSetContext;
import io.egret.sql.grammar.EgretSqlParser.DescribeContext;
import io.egret.sql.grammar.EgretSqlParser.DropDatatypeContext;
import io.egret.sql.grammar.EgretSqlParser.DropEventSetContext;
import io.egret.sql.grammar.EgretSqlParser.ExplainContext;
import io.egret.sql.grammar.EgretSqlParser.InsertContext;
import io.egret.sql.grammar.EgretSqlParser.SelectCommandContext;
import io.egret.sql.grammar.EgretSqlParser.SettingContext;
import io.egret.sql.grammar.EgretSqlParser.SettingsContext;
import io.egret.sql.grammar.EgretSqlParser.ShowDatatypesContext;
import io.egret.sql.grammar.EgretSqlParser.ShowEventSetsContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes statements from a parse tree. */
final class CommandReader extends EgretSqlBaseVisitor<Command> {
  private final ExprReader expressions;
  private final QueryReader queries;

  CommandReader(ExprReader expressions) {
    this.expressions = expressions;
    this.queries = new QueryReader(expressions);
  }

  @Override
  public Command visitSelectCommand(SelectCommandContext rule) {
    return queries.read(rule.query());
  }

  @Override
  public Command visitExplain(ExplainContext rule) {
    return new Command.Explain(queries.read(rule.query()), rule.ANALYZE() != null);
  }

  @Override
  public Command visitInsert(InsertContext rule) {
    return new Command.Insert(
        Names.of(rule.tableName()),
        rule.path().stream().map(Names::of).toList(),
        rule.row().stream()
            .map(row -> new Expr.Call(Expr.Call.ROW, expressions.all(row.expr()), Place.of(row)))
            .toList(),
        rule.query() == null ? null : queries.read(rule.query()));
  }

  @Override
  public Command visitCreateEventSet(CreateEventSetContext rule) {
    return new Command.CreateEventSet(
        Names.of(rule.name()), options(rule.settings()), rule.IF() != null);
  }

  @Override
  public Command visitDropEventSet(DropEventSetContext rule) {
    return new Command.DropEventSet(Names.of(rule.name()), rule.IF() != null);
  }

  @Override
  public Command visitShowEventSets(ShowEventSetsContext rule) {
    return new Command.ShowEventSets();
  }

  @Override
  public Command visitDescribe(DescribeContext rule) {
    return new Command.Describe(Names.of(rule.name()));
  }

  @Override
  public Command visitCreateDatatype(CreateDatatypeContext rule) {
    return new Command.CreateDatatype(
        Names.of(rule.path()),
        options(rule.settings()),
        rule.step().stream().map(queries::step).toList(),
        rule.REPLACE() != null);
  }

  @Override
  public Command visitDropDatatype(DropDatatypeContext rule) {
    return new Command.DropDatatype(Names.of(rule.path()), rule.IF() != null);
  }

  @Override
  public Command visitShowDatatypes(ShowDatatypesContext rule) {
    return new Command.ShowDatatypes();
  }

  private Map<String, Expr> options(@Nullable SettingsContext rule) {
    Map<String, Expr> options = new LinkedHashMap<>();
    for (SettingContext setting : rule == null ? List.<SettingContext>of() : rule.setting()) {
      String name = Names.of(setting.name()).dotted().toLowerCase(Locale.ROOT);
      if (options.put(name, expressions.visit(setting.value())) != null) {
        throw Problem.SYNTAX.at(Place.of(setting), "The option " + name + " is given twice");
      }
    }
    return options;
  }
}
