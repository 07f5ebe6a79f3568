package io.egret.store.catalog;

import io.egret.datatype.BuiltInDatatypes;
import io.egret.datatype.Datatype;
import io.egret.store.Datatypes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Connection;

/** Users' datatypes, a cell each in a table that the first of them creates. */
public final class DatatypeCatalog implements Datatypes {
  private static final String ROW = "datatypes";

  private final TextTable table;

  public DatatypeCatalog(Connection connection) {
    this.table = new TextTable(connection, TableName.valueOf(SetName.SCHEMA + ".DATATYPES"));
  }

  @Override
  public Optional<Datatype> resolve(String name) throws IOException {
    Map<String, Datatype> all = byName();
    return Optional.ofNullable(all.get(name))
        .or(() -> Optional.ofNullable(all.get(name.substring(name.lastIndexOf('.') + 1))));
  }

  @Override
  public List<Datatype> list() throws IOException {
    return List.copyOf(byName().values());
  }

  @Override
  public boolean isBuiltIn(String name) {
    return BuiltInDatatypes.all().stream().anyMatch(datatype -> datatype.name().equals(name));
  }

  @Override
  public boolean define(Datatype datatype, boolean replace) throws IOException {
    if (isBuiltIn(datatype.name())) {
      throw new IllegalArgumentException(
          "The datatype %s is built in; choose a name such as \"shop.%1$s\""
              .formatted(datatype.name()));
    }
    table.createIfMissing();
    if (!replace) {
      return table.swap(ROW, datatype.name(), null, Json.of(datatype.options()));
    }
    table.put(ROW, Map.of(datatype.name(), Json.of(datatype.options())));
    return true;
  }

  @Override
  public boolean drop(String name) throws IOException {
    Optional<String> stored = table.cell(ROW, name);
    return stored.isPresent() && table.swap(ROW, name, stored.get(), null);
  }

  private Map<String, Datatype> byName() throws IOException {
    Map<String, Datatype> all = new TreeMap<>();
    BuiltInDatatypes.all().forEach(datatype -> all.put(datatype.name(), datatype));
    for (Map.Entry<String, String> cell : table.row(ROW).entrySet()) {
      all.put(cell.getKey(), new Datatype(cell.getKey(), Json.toMap(cell.getValue())));
    }
    return all;
  }
}
