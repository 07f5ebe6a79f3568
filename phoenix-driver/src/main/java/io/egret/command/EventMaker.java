package io.egret.command;

import io.egret.event.Event;
import io.egret.event.EventLimits;
import io.egret.event.Reserved;
import io.egret.function.Use;
import io.egret.function.Value;
import io.egret.plan.Columns;
import io.egret.plan.Execution;
import io.egret.plan.SetColumns;
import io.egret.row.Row;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.Place;
import io.egret.sql.Problem;
import io.egret.store.StoredSet;
import io.egret.time.Micros;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.net.NetUtils;
import org.jspecify.annotations.Nullable;

/** Makes events of an INSERT's values, given the columns that they go to. */
final class EventMaker {
  private static final String THIS_HOST = NetUtils.getLocalHostname();

  private final List<String> columns;
  private final Execution execution;

  private EventMaker(List<String> columns, Place place, Execution execution) {
    Set<String> seen = new HashSet<>();
    for (String column : columns) {
      if (!seen.add(column)) {
        throw Problem.AMBIGUOUS_COLUMN.at(place, "The column " + column + " is given twice");
      }
    }
    this.columns = columns;
    this.execution = execution;
  }

  /** Names match the set's fields as in a query, and any other is a new field. */
  static EventMaker forColumns(List<Expr.Name> names, StoredSet set, Execution execution) {
    List<String> columns = new ArrayList<>();
    for (Expr.Name name : names) {
      String column = columnNamed(name, set, execution);
      if (isComputed(column)) {
        throw Problem.BAD_VALUE.at(
            name.place(),
            "The store fills in "
                + column
                + "; the series comes from "
                + String.join(", ", set.options().keyFields()));
      }
      columns.add(column);
    }
    return new EventMaker(columns, names.get(0).place(), execution);
  }

  static String columnNamed(Expr.Name name, StoredSet set, Execution execution) {
    return Columns.isTimeSynonym(name)
        ? Reserved.TIME
        : Columns.match(name, SetColumns.SHOWN).or(() -> Columns.match(name, execution.visibleFields(set))).orElse(name.dotted());
  }

  /** For a query whose labels name the columns. Those that the store fills in are skipped. */
  static EventMaker forLabels(List<String> labels, Place place, Execution execution) {
    return new EventMaker(labels, place, execution);
  }

  /** The event that these values, one for each column, give for a row. */
  Function<Row, Event> from(List<Value> values, Place place) {
    if (values.size() != columns.size()) {
      throw Problem.SYNTAX.at(
          place,
          "The INSERT names " + columns.size() + " columns but gives " + values.size() + " values");
    }
    Use use = execution.use(place);
    int timeAt = columns.indexOf(Reserved.TIME);
    Term time =
        timeAt < 0 ? Term.constant(SqlType.TIMESTAMP, null) : strictTime(values.get(timeAt), use);
    List<Term> texts = values.stream().map(use::asText).toList();
    return row -> Problem.BAD_VALUE.guard(place, () -> make(time, texts, row));
  }

  private Event make(Term time, List<Term> texts, Row row) {
    Event.Builder builder =
        Event.at(Micros.of(time.evaluate(row) instanceof Instant given ? given : execution.now()))
            .host(THIS_HOST);
    for (int i = 0; i < columns.size(); i++) {
      String column = columns.get(i);
      if (!column.equals(Reserved.TIME) && !isComputed(column)) {
        set(builder, column, (String) texts.get(i).evaluate(row));
      }
    }
    Event event = builder.build();
    EventLimits.check(event);
    return event;
  }

  static void set(Event.Builder event, String column, @Nullable String text) {
    switch (column) {
      case Reserved.MESSAGE -> event.message(text);
      case Reserved.HOST -> event.host(text);
      case Reserved.SOURCE -> event.source(text);
      case Reserved.DATATYPE -> event.datatype(text);
      default -> event.field(column, text);
    }
  }

  /** Text that is no time must not turn into NULL, and so into now. */
  private static Term strictTime(Value value, Use use) {
    return value.is(SqlType.VARCHAR)
        ? value.term().map(SqlType.TIMESTAMP, text -> use.time((String) text))
        : use.asTime(value);
  }

  static boolean isComputed(String column) {
    return Reserved.contains(column)
        && (column.equals(Reserved.KEY) || !SetColumns.SHOWN.contains(column));
  }
}
