package io.egret.command;

import io.egret.analyzer.AnalyzedQuery;
import io.egret.analyzer.Analyzer;
import io.egret.engine.expression.Expression;
import io.egret.engine.operator.RowCursor;
import io.egret.engine.operator.Spool;
import io.egret.event.Event;
import io.egret.eventsets.EventWriter;
import io.egret.execution.PlanExecutor;
import io.egret.plan.Ordering;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.SortNode;
import io.egret.session.Execution;
import io.egret.sql.Command;
import io.egret.sql.Expr;
import io.egret.sql.Query;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.store.StoredSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;

/** Runs INSERT and UPSERT. All the statements of a batch share one writer for each set. */
final class Inserts {
  private final Execution execution;
  private final Analyzer analyzer;
  private final PlanExecutor executor;
  private final Map<String, EventWriter> writers = new HashMap<>();

  Inserts(Execution execution, Analyzer analyzer, PlanExecutor executor) {
    this.analyzer = analyzer;
    this.executor = executor;
    this.execution = execution;
  }

  long run(Command.Insert insert) {
    Query query = insert.query();
    if (query == null) {
      return insertValues(insert, execution.require(insert.table()));
    }
    Optional<StoredSet> set = execution.find(insert.table());
    return set.isPresent()
        ? insertQuery(insert, set.get(), query)
        : PhoenixUpsert.run(insert, analyzer.inner(query), execution, executor);
  }

  /** Makes all that was inserted durable. */
  void flush() {
    List<EventWriter> open = List.copyOf(writers.values());
    writers.clear();
    SqlError.perform(() -> IOUtils.close(open.toArray(EventWriter[]::new)));
  }

  /** Checks every row first, so a statement with a bad one writes none. */
  private long insertValues(Command.Insert insert, StoredSet set) {
    if (insert.columns().isEmpty()) {
      throw SqlErrorCode.SYNTAX.at(
          insert.table().location(),
          "An EventSet has no fixed columns, so name them: INSERT INTO "
              + set.name()
              + " (_time, field) VALUES (now(), 1)");
    }
    InsertConverter converter = InsertConverter.forColumns(insert.columns(), set, execution);
    List<Event> events = new ArrayList<>();
    for (Expr.Call row : insert.rows()) {
      List<Expression> inputs =
          converter.inputsOf(
              row.arguments().stream().map(analyzer::constant).toList(),
              analyzer.coercions(row.location()));
      events.add(converter.make(column -> analyzer.valueOf(inputs.get(column)), row.location()));
    }
    events.forEach(event -> write(set, event, insert.table().location()));
    return events.size();
  }

  /**
   * Holds all rows back until the last has been checked. So a bad one is found before any is
   * written, and a query of the set itself never meets the new events.
   */
  private long insertQuery(Command.Insert insert, StoredSet set, Query query) {
    SourceLocation location = insert.table().location();
    boolean byLabel = insert.columns().isEmpty();
    AnalyzedQuery source =
        byLabel ? analyzer.outermost(query, Long.MAX_VALUE) : analyzer.inner(query);
    InsertConverter converter =
        byLabel
            ? InsertConverter.forLabels(source.labels(), location, execution)
            : InsertConverter.forColumns(insert.columns(), set, execution);
    PlanNode ordered =
        SortNode.of(
            source.plan(),
            Ordering.of(query.orderBy().isEmpty() ? source.order() : List.of(), false));
    try (Spool held = new Spool(execution.newContext())) {
      executor
          .open(ordered, converter.inputsOf(source.columns(), analyzer.coercions(location)))
          .drain(held::add);
      forEachEvent(held, converter, location, event -> execution.checkCancelled());
      forEachEvent(held, converter, location, event -> write(set, event, location));
      return held.rows();
    }
  }

  private static void forEachEvent(
      Spool rows, InsertConverter converter, SourceLocation location, Consumer<Event> action) {
    try (RowCursor row = new RowCursor(rows.read())) {
      while (row.next()) {
        action.accept(converter.make(row::get, location));
      }
    }
  }

  private void write(StoredSet set, Event event, SourceLocation location) {
    EventWriter writer = writers.computeIfAbsent(set.name(), name -> set.writer());
    SqlErrorCode.BAD_VALUE.guard(
        location,
        () -> {
          writer.write(event);
          return event;
        });
  }
}
