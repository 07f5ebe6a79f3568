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

/** A plain HBase table of text cells. One that does not exist reads as empty. */
record TextTable(Connection connection, TableName name) {
  private static final byte[] FAMILY = {'c'};

  void createIfMissing() throws IOException {
    new Tables(connection)
        .createIfMissing(
            TableDescriptorBuilder.newBuilder(name)
                .setColumnFamily(
                    ColumnFamilyDescriptorBuilder.newBuilder(FAMILY).setInMemory(true).build())
                .build(),
            List.of());
  }

  Optional<String> cell(String row, String column) throws IOException {
    Get get = new Get(Bytes.toBytes(row)).addColumn(FAMILY, Bytes.toBytes(column));
    return Optional.ofNullable(Bytes.toString(read(get).value()));
  }

  Map<String, String> row(String row) throws IOException {
    Map<String, String> cells = new TreeMap<>();
    Result result = read(new Get(Bytes.toBytes(row)));
    if (!result.isEmpty()) {
      result
          .getFamilyMap(FAMILY)
          .forEach((column, value) -> cells.put(Bytes.toString(column), Bytes.toString(value)));
    }
    return cells;
  }

  void put(String row, Map<String, String> cells) throws IOException {
    try (Table table = connection.getTable(name)) {
      table.put(putOf(row, cells));
    }
  }

  /** Atomically swaps one value for another, where null is no cell, and says whether it did. */
  boolean swap(String row, String column, @Nullable String expected, @Nullable String next)
      throws IOException {
    byte[] qualifier = Bytes.toBytes(column);
    CheckAndMutate.Builder check = CheckAndMutate.newBuilder(Bytes.toBytes(row));
    if (expected == null) {
      check.ifNotExists(FAMILY, qualifier);
    } else {
      check.ifEquals(FAMILY, qualifier, Bytes.toBytes(expected));
    }
    try (Table table = connection.getTable(name)) {
      return table
          .checkAndMutate(
              next == null
                  ? check.build(new Delete(Bytes.toBytes(row)).addColumns(FAMILY, qualifier))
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

  private static Put putOf(String row, Map<String, String> cells) {
    Put put = new Put(Bytes.toBytes(row));
    cells.forEach(
        (column, value) -> put.addColumn(FAMILY, Bytes.toBytes(column), Bytes.toBytes(value)));
    return put;
  }
}
