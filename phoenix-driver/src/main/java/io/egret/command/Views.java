package io.egret.command;

import io.egret.analyzer.AnalyzedQuery;
import io.egret.analyzer.Analyzer;
import io.egret.analyzer.TableResolver;
import io.egret.session.Execution;
import io.egret.sql.Command;
import io.egret.sql.Expr;
import io.egret.sql.ParsedSql;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import io.egret.store.catalog.ViewCatalog;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Runs CREATE VIEW, DROP VIEW and SHOW VIEWS. */
record Views(Execution execution, Analyzer analyzer) {
  /** The view is kept with the first set, by name, that it reads. */
  void create(Command.CreateView view) {
    Expr.Name name = view.name();
    if (execution.find(name).isPresent()) {
      throw SqlErrorCode.EXISTS_ALREADY.at(name.location(), name.dotted() + " is an EventSet");
    }
    if (execution.findView(name).isPresent() && !view.replace()) {
      throw SqlErrorCode.EXISTS_ALREADY.at(
          name.location(),
          "The view " + name.dotted() + " exists already; use CREATE OR REPLACE VIEW");
    }
    if (new ParsedSql(view.text()).parameterCount() > 0) {
      throw SqlErrorCode.PARAMETER.at(name.location(), "A view cannot have parameters");
    }
    AnalyzedQuery unused = analyzer.ofView(view);
    StoredSet home =
        execution.sets().stream()
            .findFirst()
            .orElseGet(
                () ->
                    execution.require(new Expr.Name(List.of(Store.MAIN), false, name.location())));
    SqlErrorCode.BAD_VALUE.guard(
        name.location(),
        () -> {
          catalog().define(keyOf(name), home.name(), view.text());
          return view;
        });
  }

  void drop(Command.DropView view) {
    if (execution.findView(view.name()).isEmpty()) {
      throw SqlErrorCode.UNKNOWN_TABLE.at(
          view.name().location(),
          view.name().dotted() + " is no view; an EventSet takes DROP EVENTSET");
    }
    SqlError.perform(() -> catalog().drop(keyOf(view.name())));
  }

  PreparedQuery list() {
    return PreparedQuery.of(
        List.of("name", "definition"),
        Map.of(),
        SqlError.unchecked(catalog()::list).entrySet().stream()
            .map(view -> List.of(view.getKey(), view.getValue()))
            .toList());
  }

  /** The label and type of each column, if the name is that of a view and of no set. */
  Optional<AnalyzedQuery> find(Expr.Name name) {
    return execution.find(name).isPresent()
        ? Optional.empty()
        : TableResolver.findView(name, execution).map(analyzer::ofView);
  }

  private ViewCatalog catalog() {
    return execution.session().store().views();
  }

  private static String keyOf(Expr.Name name) {
    return name.dotted().toLowerCase(Locale.ROOT);
  }
}
