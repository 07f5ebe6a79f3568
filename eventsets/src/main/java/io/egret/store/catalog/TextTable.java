package io.egret.store.catalog;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.CheckAndMutate;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** One section of a catalog table, as text cells. A table that does not exist reads as empty. */
public record TextTable(Connection connection, TableName name, Section section) {
  void createIfMissing() throws IOException {
    TableDescriptorBuilder table = TableDescriptorBuilder.newBuilder(name);
    for (Section each : Section.values()) {
      table.setColumnFamily(ColumnFamilyDescriptorBuilder.newBuilder(each.family()).setInMemory(true).build());
    }
    new Tables(connection).createIfMissing(table.build(), List.of());
  }

  public Optional<String> cell(String row, String column) throws IOException {
    Get get = new Get(Bytes.toBytes(row)).addColumn(section.family(), Bytes.toBytes(column));
    return Optional.ofNullable(Bytes.toString(read(get).value()));
  }

  public Map<String, String> row(String row) throws IOException {
    Map<String, String> cells = new TreeMap<>();
    Result result = read(new Get(Bytes.toBytes(row)).addFamily(section.family()));
    if (!result.isEmpty()) {
      result
          .getFamilyMap(section.family())
          .forEach((column, value) -> cells.put(Bytes.toString(column), Bytes.toString(value)));
    }
    return cells;
  }

  public void put(String row, Map<String, String> cells) throws IOException {
    try (Table table = connection.getTable(name)) {
      table.put(putOf(row, cells));
    }
  }

  /** Atomically swaps one value for another, where null is no cell, and says whether it did. */
  public boolean swap(String row, String column, @Nullable String expected, @Nullable String next)
      throws IOException {
    byte[] qualifier = Bytes.toBytes(column);
    CheckAndMutate.Builder check = CheckAndMutate.newBuilder(Bytes.toBytes(row));
    if (expected == null) {
      check.ifNotExists(section.family(), qualifier);
    } else {
      check.ifEquals(section.family(), qualifier, Bytes.toBytes(expected));
    }
    try (Table table = connection.getTable(name)) {
      return table
          .checkAndMutate(
              next == null
                  ? check.build(new Delete(Bytes.toBytes(row)).addColumns(section.family(), qualifier))
                  : check.build(putOf(row, Map.of(column, next))))
          .isSuccess();
    }
  }

  private Result read(Get get) throws IOException {
    try (Table table = connection.getTable(name)) {
      return table.get(get);
    } catch (TableNotFoundException absent) {
      return Result.EMPTY_RESULT;
    }
  }

  private Put putOf(String row, Map<String, String> cells) {
    Put put = new Put(Bytes.toBytes(row));
    cells.forEach(
        (column, value) -> put.addColumn(section.family(), Bytes.toBytes(column), Bytes.toBytes(value)));
    return put;
  }
}
