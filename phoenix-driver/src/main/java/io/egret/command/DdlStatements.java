package io.egret.command;

import io.egret.analyzer.Analyzer;
import io.egret.datatype.BuiltInDatatypes;
import io.egret.datatype.Datatype;
import io.egret.event.Reserved;
import io.egret.eventsets.EventSetExistsException;
import io.egret.eventsets.EventSetOptions;
import io.egret.extract.Step;
import io.egret.extract.StepKind;
import io.egret.session.Execution;
import io.egret.sql.Command;
import io.egret.sql.Expr;
import io.egret.sql.SpellingSuggestions;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.store.SetAdmin;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import io.egret.store.catalog.Datatypes;
import io.egret.store.client.Workers;
import io.egret.time.Width;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Runs CREATE, ALTER and DROP for EventSets, views and datatypes, and GRANT and REVOKE. */
final class DdlStatements {
  private final Execution execution;
  private final Analyzer analyzer;
  private final Store store;

  DdlStatements(Execution execution, Analyzer analyzer) {
    this.analyzer = analyzer;
    this.execution = execution;
    this.store = execution.session().store();
  }

  void run(Command.Definition definition) {
    if (definition instanceof Command.CreateView view) {
      new Views(execution, analyzer).create(view);
    } else if (definition instanceof Command.DropView view) {
      new Views(execution, analyzer).drop(view);
    } else if (definition instanceof Command.CreateEventSet create) {
      if (execution.findView(create.name()).isPresent()) {
        throw SqlErrorCode.EXISTS_ALREADY.at(
            create.name().location(), create.name().dotted() + " is a view");
      }
      SqlErrorCode.BAD_VALUE.guard(create.name().location(), () -> createSet(create));
    } else if (definition instanceof Command.AlterEventSet alter) {
      administer(alter.name(), admin -> admin.alter(texts(alter.options())));
    } else if (definition instanceof Command.ChangeRights change) {
      administer(
          change.set(),
          admin -> admin.changeRights(change.role().dotted(), change.rights(), change.granted()));
    } else if (definition instanceof Command.DropEventSet drop) {
      dropSet(drop);
    } else if (definition instanceof Command.CreateDatatype create) {
      createDatatype(create);
    } else {
      dropDatatype((Command.DropDatatype) definition);
    }
  }

  private void administer(Expr.Name set, Workers.Task<SetAdmin> task) {
    if (execution.find(set).isEmpty() && execution.findView(set).isPresent()) {
      throw SqlErrorCode.UNSUPPORTED.at(
          set.location(),
          set.dotted()
              + " is a view, which has the options and the rights of the sets that it reads");
    }
    SetAdmin admin = execution.require(set).admin();
    SqlErrorCode.BAD_VALUE.guard(
        set.location(),
        () -> {
          task.run(admin);
          return admin;
        });
  }

  private StoredSet createSet(Command.CreateEventSet create) throws IOException {
    String name = create.name().dotted();
    EventSetOptions options = EventSetOptions.DEFAULT.with(texts(create.options()));
    try {
      return create.ifNotExists() ? store.openOrCreate(name, options) : store.create(name, options);
    } catch (EventSetExistsException e) {
      throw SqlErrorCode.EXISTS_ALREADY.at(
          create.name().location(),
          e.getMessage() + "; CREATE EVENTSET IF NOT EXISTS leaves it as it is");
    }
  }

  private void dropSet(Command.DropEventSet drop) {
    Expr.Name name = drop.name();
    if (!SqlErrorCode.BAD_VALUE.guard(name.location(), () -> store.drop(name.dotted()))
        && !drop.ifExists()) {
      throw execution.unknown("EventSet", name);
    }
  }

  private void createDatatype(Command.CreateDatatype create) {
    Expr.Name name = create.name();
    if (!SqlErrorCode.BAD_VALUE.guard(
        name.location(),
        () ->
            store
                .datatypes()
                .define(
                    new Datatype(
                        name.dotted(),
                        texts(create.options()),
                        create.steps().stream().map(this::step).toList()),
                    create.replace()))) {
      throw SqlErrorCode.EXISTS_ALREADY.at(
          name.location(),
          "The datatype " + name.dotted() + " exists already; use CREATE OR REPLACE DATATYPE");
    }
  }

  /** A name as the first argument is the field to read. */
  private Step step(Expr.Call call) {
    List<Expr> arguments = call.arguments();
    Expr.Name source =
        !arguments.isEmpty() && arguments.get(0) instanceof Expr.Name name ? name : null;
    List<String> texts =
        arguments.stream().skip(source == null ? 0 : 1).map(analyzer::constantText).toList();
    return SqlErrorCode.BAD_VALUE.guard(
        call.location(),
        () ->
            new Step(
                StepKind.named(call.name()),
                source == null ? Reserved.MESSAGE : source.dotted(),
                texts));
  }

  private void dropDatatype(Command.DropDatatype drop) {
    Expr.Name name = drop.name();
    Datatypes datatypes = store.datatypes();
    if (Optional.ofNullable(SqlError.unchecked(datatypes::byName).get(name.dotted()))
        .filter(BuiltInDatatypes.all()::contains)
        .isPresent()) {
      throw SqlErrorCode.BAD_VALUE.at(
          name.location(), "The datatype " + name.dotted() + " is built in, and cannot be dropped");
    }
    if (!SqlError.unchecked(() -> datatypes.drop(name.dotted())) && !drop.ifExists()) {
      Set<String> known = SqlError.unchecked(datatypes::byName).keySet();
      throw SqlErrorCode.UNKNOWN_DATATYPE.at(
          name.location(),
          "There is no datatype " + name.dotted() + SpellingSuggestions.hint(name.dotted(), known));
    }
  }

  private Map<String, String> texts(Map<String, Expr> options) {
    Map<String, String> texts = new LinkedHashMap<>();
    options.forEach((option, expr) -> texts.put(option, text(expr)));
    return texts;
  }

  /** A bare word or width stands for itself, as in {@code partition = hour, max_age = 30d}. */
  private String text(Expr option) {
    if (option instanceof Expr.Literal literal && literal.value() instanceof Width width) {
      return width.toString();
    }
    return option instanceof Expr.Name word ? word.dotted() : analyzer.constantText(option);
  }
}
