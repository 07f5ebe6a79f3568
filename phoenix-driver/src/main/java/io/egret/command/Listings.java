package io.egret.command;

import io.egret.datatype.Datatype;
import io.egret.event.Reserved;
import io.egret.eventsets.EventSetOptions;
import io.egret.function.Value;
import io.egret.plan.Execution;
import io.egret.plan.PlannedQuery;
import io.egret.plan.SetColumns;
import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.Slot;
import io.egret.row.SqlType;
import io.egret.sql.Command;
import io.egret.sql.SqlError;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import io.egret.store.schema.SetSchema;
import io.egret.table.ReadCost;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The results of SHOW, DESCRIBE and EXPLAIN, whose columns are all text. */
final class Listings {
  private final Execution execution;
  private final Store store;

  Listings(Execution execution) {
    this.execution = execution;
    this.store = execution.session().store();
  }

  PlannedQuery list(Command.Listing listing) {
    if (listing instanceof Command.Describe describe) {
      return describe(execution.require(describe.name()));
    }
    return SqlError.unchecked(
        listing instanceof Command.ShowEventSets ? this::eventSets : this::datatypes);
  }

  PlannedQuery plan(PlannedQuery query, boolean analyze) {
    List<String> lines = new ArrayList<>(query.steps().get());
    if (analyze) {
      long start = System.nanoTime();
      long[] rows = {0};
      query.rows().get().drain(row -> rows[0]++);
      long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
      execution.sets().forEach(set -> lines.addAll(costOf(set)));
      lines.add("result: " + rows[0] + " rows in " + millis + " ms");
    }
    return table(List.of("plan"), lines.stream().map(List::of).toList());
  }

  private static List<String> costOf(StoredSet set) {
    ReadCost cost = set.readCost();
    return List.of(
        "cost in EventSet " + set.name(),
        "  blocks skipped: " + (cost.headers() - cost.blocks()),
        "  blocks read: " + cost.blocks(),
        "  bytes read: " + cost.bytes(),
        "  events matched: " + cost.events());
  }

  private PlannedQuery eventSets() throws IOException {
    List<List<String>> rows = new ArrayList<>();
    for (String name : store.list()) {
      store.find(name).ifPresent(set -> rows.add(prepend(name, set.options().toMap().values())));
    }
    return table(prepend("name", EventSetOptions.DEFAULT.toMap().keySet()), rows);
  }

  private PlannedQuery datatypes() throws IOException {
    List<List<String>> rows = new ArrayList<>();
    for (Datatype datatype : store.datatypes().byName().values()) {
      String options =
          datatype.options().entrySet().stream()
              .map(option -> option.getKey() + " = '" + option.getValue().replace("'", "''") + "'")
              .collect(Collectors.joining(", "));
      rows.add(
          List.of(
              datatype.name(),
              store.datatypes().isBuiltIn(datatype.name()) ? "built-in" : "defined",
              options,
              datatype.pipeline().toString()));
    }
    return table(List.of("name", "kind", "options", "steps"), rows);
  }

  private PlannedQuery describe(StoredSet set) {
    List<List<String>> rows = new ArrayList<>();
    for (String name : SetColumns.SHOWN) {
      rows.add(
          List.of(
              name,
              (name.equals(Reserved.TIME) ? SqlType.TIMESTAMP : SqlType.VARCHAR).name(),
              "reserved"));
    }
    SetSchema schema = execution.schema(set);
    schema
        .types()
        .forEach((name, type) -> rows.add(List.of(name, type.name(), kindOf(name, schema))));
    return table(List.of("name", "type", "kind"), rows);
  }

  private static String kindOf(String field, SetSchema schema) {
    if (!schema.isExtracted(field)) {
      return "stored";
    }
    return schema.isStored(field) ? "stored and extracted" : "extracted";
  }

  private static List<String> prepend(String first, Collection<String> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).toList();
  }

  private static PlannedQuery table(List<String> labels, List<List<String>> texts) {
    List<Row> rows = new ArrayList<>();
    for (List<String> line : texts) {
      Row row = new Row();
      IntStream.range(0, line.size()).forEach(i -> row.set(i, SqlType.widen(line.get(i))));
      rows.add(row);
    }
    List<Value> columns =
        IntStream.range(0, labels.size())
            .mapToObj(i -> Value.of(new Slot(i, SqlType.VARCHAR).term()))
            .toList();
    return new PlannedQuery(labels, columns, () -> Rows.of(rows), List::of, List::of);
  }
}
