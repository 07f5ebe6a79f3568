package io.egret.store.catalog;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.client.Connection;

/**
 * The catalog table that all sets of a cluster share. It holds the datatypes, the set that each
 * view is stored with, the server jar's path and the approved archive folders.
 */
public record ClusterCatalog(Connection connection) {
  public static final TableName TABLE = TableName.valueOf(SetName.SCHEMA + ".CATALOG");

  private static final String ROW = "installation";
  private static final String JAR = "server jar";

  public void createIfMissing() throws IOException {
    textTable(CatalogFamily.DEFINITION).createIfMissing();
  }

  /** Empty where the region servers have Egret on their class path. */
  public Optional<String> serverJar() throws IOException {
    return textTable(CatalogFamily.DEFINITION).cell(ROW, JAR);
  }

  public void setServerJar(String path) throws IOException {
    textTable(CatalogFamily.DEFINITION).put(ROW, Map.of(JAR, path));
  }

  /** Overwrites a cell that nothing reads, to see whether HBase takes writes. */
  public void probeWrite() throws IOException {
    try {
      putProbe();
    } catch (TableNotFoundException newCluster) {
      createIfMissing();
      putProbe();
    }
  }

  public TextTable textTable(CatalogFamily catalogFamily) {
    return new TextTable(connection, TABLE, catalogFamily);
  }

  private void putProbe() throws IOException {
    textTable(CatalogFamily.WORK).put("health", Map.of("probe", ""));
  }
}
