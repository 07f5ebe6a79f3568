package io.egret.cli.serve;

import static java.util.Objects.requireNonNull;

import io.egret.jdbc.EgretDriver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.MissingResultsException;
import org.apache.calcite.avatica.NoSuchStatementException;
import org.apache.calcite.avatica.jdbc.JdbcMeta;
import org.apache.hadoop.conf.Configuration;

/** Avatica's bridge to a JDBC driver, for Egret's. */
final class EgretMeta extends JdbcMeta {
  /** Any other property would be a setting of this server's HBase client. */
  private static final Set<String> CLIENTS_PROPERTIES =
      Set.of("zone", "pushdown", "timesAsText", "queryTimeout");

  /** The thin client asks for a hundred rows a call, whatever its fetch size. */
  private static final int ROWS_PER_FETCH = 1_000;

  private final Map<String, java.sql.Connection> connections = new ConcurrentHashMap<>();

  EgretMeta(Configuration configuration) throws SQLException {
    super("jdbc:egret:", cacheSettings(configuration));
  }

  /** False once it has been closed, or has been idle for too long. */
  boolean isOpen(String id) throws SQLException {
    java.sql.Connection connection = connections.get(id);
    if (connection != null && connection.isClosed()) {
      connections.remove(id);
    }
    return connections.containsKey(id);
  }

  @Override
  public void openConnection(ConnectionHandle handle, Map<String, String> properties) {
    super.openConnection(handle, properties);
    try {
      connections.put(handle.id, getConnection(handle.id));
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Frame fetch(StatementHandle handle, long offset, int rows)
      throws NoSuchStatementException, MissingResultsException {
    return super.fetch(
        handle, offset, rows == AvaticaStatement.DEFAULT_FETCH_SIZE ? ROWS_PER_FETCH : rows);
  }

  @Override
  protected java.sql.Connection createConnection(String url, Properties given) throws SQLException {
    Properties allowed = new Properties();
    CLIENTS_PROPERTIES.stream()
        .filter(given::containsKey)
        .forEach(name -> allowed.put(name, given.get(name)));
    return requireNonNull(new EgretDriver().connect(url, allowed));
  }

  /** Avatica closes a statement five minutes after it was last asked for, even one that runs. */
  private static Properties cacheSettings(Configuration configuration) {
    Properties settings = new Properties();
    String minutes = Long.toString(Duration.ofHours(12).toMinutes());
    settings.put(StatementCacheSettings.EXPIRY_DURATION.key(), minutes);
    settings.put(ConnectionCacheSettings.EXPIRY_DURATION.key(), minutes);
    settings.putAll(configuration.getValByRegex("avatica\\..*"));
    return settings;
  }
}
