package io.egret.jdbc;

import io.egret.plan.Session;
import io.egret.sql.ParsedSql;
import io.egret.sql.SqlError;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.phoenix.jdbc.DelegateConnection;

/** A Phoenix connection whose statements know EventSets. */
final class EgretConnection extends DelegateConnection {
  private final Session session;
  private final Set<EgretStatement> statements = ConcurrentHashMap.newKeySet();

  EgretConnection(Session session) {
    super(session.phoenix());
    this.session = session;
  }

  Session session() {
    return session;
  }

  void forget(EgretStatement statement) {
    statements.remove(statement);
  }

  @Override
  public Statement createStatement() throws SQLException {
    return open(super.createStatement());
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    return open(super.createStatement(type, concurrency));
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    return open(super.createStatement(type, concurrency, holdability));
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    return prepareStatement(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    ParsedSql parsed = SqlError.checked(() -> new ParsedSql(sql));
    return Prepared.of(open(super.createStatement(type, concurrency)), parsed, session);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return prepareStatement(sql, type, concurrency);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    return prepareStatement(sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
    return prepareStatement(sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] keyColumns) throws SQLException {
    return prepareStatement(sql);
  }

  /** Phoenix's, but leading back to this connection. */
  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    DatabaseMetaData phoenix = super.getMetaData();
    return Proxies.of(
        DatabaseMetaData.class,
        new Object(),
        (method, arguments) ->
            switch (method.getName()) {
              case "getConnection" -> this;
              // Tools such as sqlline set the highest level that is claimed, which Phoenix then
              // refuses.
              case "supportsTransactionIsolationLevel" ->
                  arguments[0] instanceof Integer level && level <= TRANSACTION_READ_COMMITTED;
              default -> Proxies.invoke(method, phoenix, arguments);
            });
  }

  @Override
  public void close() throws SQLException {
    try {
      for (EgretStatement statement : statements) {
        statement.close();
      }
    } finally {
      super.close();
    }
  }

  private EgretStatement open(Statement phoenix) {
    EgretStatement statement = new EgretStatement(this, phoenix);
    statements.add(statement);
    return statement;
  }
}
