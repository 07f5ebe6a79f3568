package io.egret.command;

import io.egret.event.Event;
import io.egret.eventsets.EventWriter;
import io.egret.plan.Execution;
import io.egret.plan.PlannedQuery;
import io.egret.plan.Planner;
import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.Slot;
import io.egret.row.SortKey;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Command;
import io.egret.sql.Expr;
import io.egret.sql.Place;
import io.egret.sql.Problem;
import io.egret.sql.Query;
import io.egret.sql.SqlError;
import io.egret.store.StoredSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** INSERT and UPSERT. All the statements of a batch share one writer for each set. */
final class Inserts {
  private final Execution execution;
  private final Map<String, EventWriter> writers = new HashMap<>();

  Inserts(Execution execution) {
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
        : PhoenixUpsert.run(insert, new Planner(execution).planInner(query), execution);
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
      throw Problem.SYNTAX.at(
          insert.table().place(),
          "An EventSet has no fixed columns, so name them: INSERT INTO "
              + set.name()
              + " (_time, field) VALUES (now(), 1)");
    }
    EventMaker maker = EventMaker.forColumns(insert.columns(), set, execution);
    Planner planner = new Planner(execution);
    List<Event> events = new ArrayList<>();
    for (Expr.Call row : insert.rows()) {
      events.add(
          maker
              .from(row.arguments().stream().map(planner::constant).toList(), row.place())
              .apply(new Row()));
    }
    events.forEach(event -> write(set, event, insert.table().place()));
    return events.size();
  }

  private long insertQuery(Command.Insert insert, StoredSet set, Query query) {
    Place place = insert.table().place();
    Planner planner = new Planner(execution);
    boolean byLabel = insert.columns().isEmpty();
    PlannedQuery source =
        byLabel ? planner.planOutermost(query, Long.MAX_VALUE) : planner.planInner(query);
    EventMaker maker =
        byLabel
            ? EventMaker.forLabels(source.labels(), place, execution)
            : EventMaker.forColumns(insert.columns(), set, execution);
    Function<Row, Event> toEvent = maker.from(source.columns(), place);
    long[] count = {0};
    heldBack(source, query.orderBy().isEmpty() ? source.order().get() : List.of(), toEvent)
        .drain(
            row -> {
              write(set, toEvent.apply(row), place);
              count[0]++;
            });
    return count[0];
  }

  /**
   * All rows, in this order and else as they came. Since the sort reads them all first, a bad one
   * is found before any is written, and a query of the set itself never meets the new events.
   */
  private Rows heldBack(PlannedQuery source, List<Term> order, Function<Row, Event> toEvent) {
    Slot arrival = execution.newSlot(SqlType.BIGINT);
    long[] arrived = {0};
    Rows checked =
        source
            .rows()
            .get()
            .peek(
                row -> {
                  Event unused = toEvent.apply(row);
                  row.set(arrival.index(), arrived[0]++);
                });
    List<SortKey> keys =
        Stream.concat(order.stream(), Stream.of(arrival.term())).map(SortKey::ascending).toList();
    return execution.session().engine().sort(checked, keys, Long.MAX_VALUE);
  }

  private void write(StoredSet set, Event event, Place place) {
    EventWriter writer = writers.computeIfAbsent(set.name(), name -> set.writer());
    Problem.BAD_VALUE.guard(
        place,
        () -> {
          writer.write(event);
          return event;
        });
  }
}
