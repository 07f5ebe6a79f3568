package io.egret.store.catalog;

import java.util.Map;
import java.util.UUID;

import io.egret.store.StreamRecords;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.hadoop.hbase.client.Connection;
import org.jspecify.annotations.Nullable;

/** A row per stream in the set's catalog table. */
public final class StreamCatalog implements StreamRecords {
  private static final String COLUMN = "record";
  private static final String DELETION = "deletion";

  private final TextTable table;

  public StreamCatalog(Connection connection, SetName set) {
    this.table = new TextTable(connection, set.catalogTable(), Section.WORK);
  }

  @Override
  public Optional<String> read(long stream) throws IOException {
    return table.cell(rowOf(stream), COLUMN);
  }

  @Override
  public boolean compareAndSet(long stream, @Nullable String expected, String next)
      throws IOException {
    return table.swap(rowOf(stream), COLUMN, expected, next);
  }

  @Override
  public Optional<String> lastDeletion(long stream) throws IOException {
    return table.cell(rowOf(stream), DELETION);
  }

  /** To be called before events of the stream are deleted. Only a loader's stream has a record. */
  public void noteDeletion(long stream) throws IOException {
    if (read(stream).isPresent()) {
      table.put(rowOf(stream), Map.of(DELETION, UUID.randomUUID().toString()));
    }
  }

  @Override
  public void forgetDeletion(long stream, String deletion) throws IOException {
    table.swap(rowOf(stream), DELETION, deletion, null);
  }

  private static String rowOf(long stream) {
    return "stream:" + HexFormat.of().toHexDigits(stream);
  }
}
