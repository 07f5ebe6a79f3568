package io.egret.jdbc;

import io.egret.command.PreparedQuery;
import io.egret.event.FieldType;
import io.egret.session.RunningQueries;
import io.egret.store.Store;
import io.egret.store.catalog.MemoryCatalog;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.phoenix.jdbc.DelegateConnection;
import org.apache.phoenix.jdbc.PhoenixConnection;
import org.apache.phoenix.jdbc.PhoenixDriver;
import org.apache.phoenix.query.ConnectionQueryServices;

/**
 * Real connections without a cluster, for unit tests. They run whatever reads and writes no event:
 * VALUES, generated rows, settings, views and the catalog, and they describe any statement.
 */
public final class OfflineDriver {
  private static final String URL = "jdbc:phoenix:none";
  private static ConnectionQueryServices services;

  private OfflineDriver() {}

  /**
   * Its catalog has the set {@code web}, with {@code n} BIGINT, {@code x} DOUBLE and {@code t}
   * VARCHAR.
   */
  public static Connection connect(Properties properties) throws SQLException, IOException {
    MemoryCatalog catalog = new MemoryCatalog();
    catalog.describe(
        "web", Map.of("n", FieldType.BIGINT, "x", FieldType.DOUBLE, "t", FieldType.VARCHAR));
    return connect(catalog, properties);
  }

  public static Connection connect(MemoryCatalog catalog, Properties properties)
      throws SQLException, IOException {
    ConnectionSettings settings =
        ConnectionSettings.parse(ConnectionSettings.PREFIX, properties, RunningQueries.OF_PROCESS);
    PhoenixConnection connectionless = phoenix().connect(URL, settings.phoenixProperties());
    Connection phoenix =
        new DelegateConnection(connectionless) {
          @Override
          public DatabaseMetaData getMetaData() throws SQLException {
            return new DelegateDatabaseMetaData(super.getMetaData()) {
              @Override
              public ResultSet getTables(
                  String catalog, String schemas, String names, String[] types)
                  throws SQLException {
                return tablesOf(connectionless);
              }
            };
          }
        };
    return new EgretConnection(
        settings.newSession(phoenix, Store.on(catalog.connection()), RunningQueries.OF_PROCESS),
        settings);
  }

  /** Phoenix's driver would parse Hadoop's configuration files again for each connection. */
  private static synchronized ConnectionQueryServices phoenix() throws SQLException {
    if (services == null) {
      try (Connection first = PhoenixDriver.INSTANCE.connect(URL, new Properties())) {
        services = first.unwrap(PhoenixConnection.class).getQueryServices();
      }
    }
    return services;
  }

  /** Phoenix would scan its catalog, but without a cluster it has only its cache. */
  private static ResultSet tablesOf(PhoenixConnection phoenix) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    phoenix
        .getMetaDataCache()
        .forEach(
            table ->
                rows.add(
                    List.of(
                        table.getSchemaName().getString(),
                        table.getTableName().getString(),
                        table.getType().name())));
    PreparedQuery tables =
        PreparedQuery.of(List.of("TABLE_SCHEM", "TABLE_NAME", "TABLE_TYPE"), Map.of(), rows);
    Statement owner = phoenix.createStatement();
    return new EgretResultSet(
        tables,
        EgretResultSet.typesOf(tables),
        tables.rows().get(),
        ZoneOffset.UTC,
        owner,
        owner::close);
  }
}
