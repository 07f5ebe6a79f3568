package io.egret.command;

import java.util.Map;
import io.egret.time.Micros;
import java.util.SortedMap;
import java.util.TreeMap;
import io.egret.table.Usage;
import static java.util.Objects.requireNonNull;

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

/** The results of SHOW, DESCRIBE and EXPLAIN. */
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
    if (listing instanceof Command.ShowGrants grants) {
      return SqlError.unchecked(() -> grants(execution.require(grants.name())));
    }
    if (listing instanceof Command.ShowWarnings) {
      return table(List.of("warning"), requireNonNull(execution.session().lastWarnings().get()).stream().map(List::of).toList());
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
    SortedMap<String, List<?>> rows = new TreeMap<>();
    // Listing main must not create it.
    store.list().forEach(name -> rows.put(name, rowOf(name, Usage.NONE, EventSetOptions.DEFAULT.toMap())));
    for (StoredSet set : store.sets()) {
      Map<String, String> options = set.options().toMap();
      options.replace(
          "layouts",
          set.options().layouts().stream()
              .map(layout -> layout + (set.admin().definition().replicas().filling().contains(layout) ? " (filling)" : ""))
              .collect(Collectors.joining(",")));
      rows.put(set.name(), rowOf(set.name(), set.admin().usage(), options));
    }
    List<String> labels = new ArrayList<>(List.of("name", "events", "bytes", "oldest", "newest"));
    labels.addAll(EventSetOptions.DEFAULT.toMap().keySet());
    Map<String, SqlType> types =
        Map.of("events", SqlType.BIGINT, "bytes", SqlType.BIGINT, "oldest", SqlType.TIMESTAMP, "newest", SqlType.TIMESTAMP);
    return PlannedQuery.of(labels, types, List.copyOf(rows.values()));
  }

  private static List<?> rowOf(String name, Usage usage, Map<String, String> options) {
    List<Object> row = new ArrayList<>(List.of(name, usage.events(), usage.bytes()));
    row.addAll(
        usage.events() == 0 ? List.of("", "") : List.of(Micros.toInstant(usage.times().start()), Micros.toInstant(usage.times().end() - 1)));
    row.addAll(options.values());
    return row;
  }

  private static PlannedQuery grants(StoredSet set) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    set.admin().grants().forEach((role, rights) -> rights.forEach(right -> rows.add(List.of(role, right.name()))));
    return table(List.of("role", "right"), rows);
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
    SetSchema schema = execution.schema(set);
    SetColumns.typesOf(schema.types()).forEach((name, type) -> rows.add(List.of(name, type.name(), kindOf(name, schema))));
    return table(List.of("name", "type", "kind"), rows);
  }

  private static String kindOf(String field, SetSchema schema) {
    if (!schema.isExtracted(field)) {
      return Reserved.contains(field) ? "reserved" : "stored";
    }
    return schema.isStored(field) ? "stored and extracted" : "extracted";
  }

  private static PlannedQuery table(List<String> labels, List<List<String>> texts) {
    return PlannedQuery.of(labels, Map.of(), texts);
  }
}
