package io.egret.store.catalog;

import io.egret.event.FieldType;
import io.egret.value.ValueKind;
import java.io.IOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.hbase.client.Connection;

/**
 * The kinds of value that each field of a set has held. There is one empty cell per kind and field,
 * and cells are only ever added, so writers need no coordination. Thread-safe.
 */
public final class FieldCatalog {
  /** Every query reads the whole list. Fields past it are stored, but not listed or typed. */
  public static final int MAX_FIELDS = 10_000;

  private static final String ROW = "fields";

  private final TextTable table;
  private Map<String, Set<ValueKind>> known = new HashMap<>();

  public FieldCatalog(Connection connection, SetName set) {
    this.table = new TextTable(connection, set.catalogTable());
  }

  public SortedMap<String, FieldType> types() throws IOException {
    SortedMap<String, FieldType> types = new TreeMap<>();
    read().forEach((field, kinds) -> types.put(field, ValueKind.typeOf(kinds)));
    return types;
  }

  /** Records these kinds. Call it before the events are written, so no query meets a surprise. */
  public synchronized void register(Map<String, Set<ValueKind>> seen) throws IOException {
    if (seen.entrySet().stream().allMatch(this::isKnown)) {
      return;
    }
    Map<String, Set<ValueKind>> stored = read();
    Map<String, String> cells = new HashMap<>();
    seen.forEach(
        (field, kinds) -> {
          if (stored.containsKey(field) || stored.size() < MAX_FIELDS) {
            kinds.stream()
                .filter(kindsOf(stored, field)::add)
                .forEach(kind -> cells.put(kind + ":" + field, ""));
          }
        });
    if (!cells.isEmpty()) {
      table.put(ROW, cells);
    }
    known = stored;
  }

  /** The set of a field's kinds in a map of them, made on first use. */
  public static Set<ValueKind> kindsOf(Map<String, Set<ValueKind>> fields, String field) {
    return fields.computeIfAbsent(field, unused -> EnumSet.noneOf(ValueKind.class));
  }

  private boolean isKnown(Map.Entry<String, Set<ValueKind>> field) {
    return known.getOrDefault(field.getKey(), Set.of()).containsAll(field.getValue());
  }

  private Map<String, Set<ValueKind>> read() throws IOException {
    Map<String, Set<ValueKind>> fields = new HashMap<>();
    for (String column : table.row(ROW).keySet()) {
      int colon = column.indexOf(':');
      kindsOf(fields, column.substring(colon + 1))
          .add(ValueKind.valueOf(column.substring(0, colon)));
    }
    return fields;
  }
}
