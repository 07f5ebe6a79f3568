package io.egret.plan;

import io.egret.event.Event;
import io.egret.event.FieldType;
import io.egret.eventsets.Cursor;
import io.egret.function.Value;
import io.egret.query.Condition;
import io.egret.query.Extraction;
import io.egret.query.TypedColumn;
import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.Slot;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.From;
import io.egret.sql.SqlError;
import io.egret.store.Select;
import io.egret.store.StoredSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A read of an EventSet, which collects the columns, conditions, order and limit wanted of it. */
final class EventScan implements Plan, FilterTarget {
  /** Takes one column's value from an event. */
  interface Extractor {
    @Nullable Object from(Event event);
  }

  private record Wanted(String name, Slot slot, Extractor extractor) {}

  private final StoredSet set;
  private final Execution execution;
  private final List<Wanted> columns = new ArrayList<>();
  private final List<Condition> conditions = new ArrayList<>();
  private final List<Expr> absorbed = new ArrayList<>();
  private final Set<String> named = new HashSet<>();
  private final List<Extraction.Applied> applies = new ArrayList<>();
  private final List<String> applySteps = new ArrayList<>();
  private final Map<String, String> labels = new HashMap<>();
  private Select.Order order = Select.Order.ANY;
  private long limit = Long.MAX_VALUE;

  private EventScan(StoredSet set, Execution execution) {
    this.set = set;
    this.execution = execution;
  }

  static Relation of(StoredSet set, String alias, Execution execution) {
    EventScan scan = new EventScan(set, execution);
    SetColumns columns = new SetColumns(scan, execution);
    Scope scope = Scope.of(alias, columns);
    return execution.session().pushdown()
        ? new Relation(scan, scope, columns::eventOrder, scan, scan)
        : Relation.sealed(scan, scope, columns::eventOrder);
  }

  StoredSet set() {
    return set;
  }

  /** The set, with the extracted columns that have been asked for by now. */
  StoredSet events() {
    return set.extracting(execution.schema(set).extractionFor(named).with(applies));
  }

  /** Notes a field that a condition, an aggregate or the select list may come to use. */
  void mayUse(String field) {
    named.add(field);
    if (!execution.schema(set).extractionFor(List.of(field)).sampledTypes().isEmpty()) {
      execution.relyOnSample();
    }
  }

  /** Has the store run an APPLY, and returns the columns of its fields by name. */
  Function<String, Column> apply(Extraction.Applied applied, From.Apply syntax) {
    int number = applies.size();
    applies.add(applied);
    applySteps.add(Apply.describe(syntax));
    if (!syntax.outer()) {
      TypedColumn anyField =
          new TypedColumn(Extraction.appliedColumn(number, ""), FieldType.VARCHAR);
      conditions.add(new Condition.Not(new Condition.IsNull(anyField)));
    }
    return field -> {
      String name = Extraction.appliedColumn(number, field);
      labels.put(name, syntax.alias() + "." + field);
      return new Column(
          field,
          new Column.Origin(this, new TypedColumn(name, FieldType.VARCHAR)),
          () ->
              Value.field(
                  read(name, SqlType.VARCHAR, event -> event.get(name)), FieldType.VARCHAR));
    };
  }

  Term read(String name, SqlType type, Extractor extractor) {
    Slot slot = execution.newSlot(type);
    columns.add(new Wanted(name, slot, extractor));
    return slot.term();
  }

  void inEventOrder(boolean newestFirst) {
    order = newestFirst ? Select.Order.NEWEST_FIRST : Select.Order.OLDEST_FIRST;
  }

  void stopAfter(long events) {
    limit = events;
  }

  @Override
  public boolean absorb(Expr condition, Binder binder) {
    Optional<Condition> pushed = new PushConditions(this, binder).translate(condition);
    pushed.ifPresent(
        part -> {
          conditions.add(part);
          absorbed.add(condition);
        });
    return pushed.isPresent();
  }

  @Override
  public Rows open() {
    return limit == 0 ? Rows.of(List.of()) : select(Stretch.ALL, order, limit);
  }

  @Override
  public Rows over(Rows events) {
    return events;
  }

  @Override
  public List<String> explain() {
    return explain(Stretch.ALL, order);
  }

  /** The events of a stretch, whatever order and limit have been asked of the read itself. */
  Rows select(Stretch stretch, Select.Order readOrder, long most) {
    Set<String> names = columns.stream().map(Wanted::name).collect(Collectors.toSet());
    Cursor<Event> events =
        SqlError.unchecked(
            () -> events().select(new Select(condition(stretch), names, readOrder, most)));
    return execution.read(() -> toRow(events.next()), events::close);
  }

  List<String> explain(Stretch stretch, Select.Order readOrder) {
    List<String> lines = describe(stretch, readOrder);
    lines.add(
        "  columns: "
            + columns.stream()
                .map(column -> labels.getOrDefault(column.name(), column.name()))
                .sorted()
                .collect(Collectors.joining(", ")));
    if (readOrder != Select.Order.ANY) {
      lines.add(
          "  server order: "
              + (readOrder == Select.Order.NEWEST_FIRST ? "newest first" : "oldest first"));
    }
    if (limit != Long.MAX_VALUE) {
      lines.add("  server limit: " + limit);
    }
    return lines;
  }

  Condition condition(Stretch stretch) {
    List<Condition> all = Stream.concat(conditions.stream(), stretch.conditions()).toList();
    return all.size() == 1 ? all.get(0) : new Condition.And(all);
  }

  /** The lines of EXPLAIN for the layout and the conditions, in a list that can be added to. */
  List<String> describe(Stretch stretch, Select.Order readOrder) {
    List<String> lines = new ArrayList<>(List.of("read EventSet " + set.name()));
    set.explain(condition(stretch), readOrder).forEach(line -> lines.add("  " + line));
    applySteps.forEach(step -> lines.add("  server " + step));
    if (!absorbed.isEmpty()) {
      lines.add("  server filter: " + Plan.list(absorbed.stream()));
    }
    return lines;
  }

  private @Nullable Row toRow(@Nullable Event event) {
    if (event == null) {
      return null;
    }
    Row row = new Row();
    for (Wanted column : columns) {
      row.set(column.slot().index(), column.extractor().from(event));
    }
    return row;
  }
}
