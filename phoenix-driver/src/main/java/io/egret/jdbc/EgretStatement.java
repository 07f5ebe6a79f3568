package io.egret.jdbc;

import static java.util.Objects.requireNonNull;

import io.egret.command.Commands;
import io.egret.command.PreparedQuery;
import io.egret.engine.operator.Limit;
import io.egret.engine.operator.Operator;
import io.egret.session.Execution;
import io.egret.session.FieldTypeChanged;
import io.egret.sql.Command;
import io.egret.sql.LayoutHints;
import io.egret.sql.ParsedSql;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.store.CatalogCache;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.phoenix.jdbc.DelegateStatement;
import org.jspecify.annotations.Nullable;

/** Sends each statement to Egret or to Phoenix, and holds its one result. */
class EgretStatement extends DelegateStatement {
  private static final int NO_COUNT = -1;

  /** What the caller expects back. */
  enum Expects {
    ROWS,
    COUNT,
    EITHER
  }

  private final EgretConnection connection;
  private final Statement phoenix;
  private final List<BoundStatement> batch = new ArrayList<>();
  private @Nullable ResultSet result;
  private long count = NO_COUNT;
  private @Nullable Execution latest;
  private int warningsCleared;
  private int timeoutSeconds;
  private boolean closesOnCompletion;
  private volatile boolean cancelled;
  private volatile boolean closed;

  EgretStatement(EgretConnection connection, Statement phoenix) {
    super(phoenix);
    this.connection = connection;
    this.phoenix = phoenix;
    this.timeoutSeconds = connection.settings().timeoutSeconds();
  }

  /**
   * Runs a statement, and restarts it if the cached catalog proves stale or a sampled type too
   * narrow.
   */
  boolean run(BoundStatement bound, Expects expects) throws SQLException {
    reset();
    Runnable checkpoint = newCheckpoint();
    return connection.keepingThreads(
        () -> {
          int starts = 1;
          while (!runOnce(bound, expects, checkpoint, starts)) {
            starts++;
          }
          connection.session().lastWarnings().set(requireNonNull(latest)::warnings);

          return result != null;
        });
  }

  /** Makes one attempt. Returns false if it had no effect and the statement must restart. */
  private boolean runOnce(BoundStatement bound, Expects expects, Runnable checkpoint, int start)
      throws SQLException {
    CatalogCache cache = connection.session().store().catalogCache();
    ParsedSql sql = bound.sql();
    Execution execution =
        new Execution(
            connection.session(),
            sql.text(),
            start == 1 && sql.isSelect() ? cache.view() : cache.freshView(),
            sql.layoutHints(),
            checkpoint);
    latest = execution;
    if (start >= Execution.MAX_STARTS) {
      execution.commitToTypes();
    }
    boolean streams = false;
    try (Commands commands = new Commands(execution)) {
      if (bound.isFor(commands)) {
        boolean done = runInEgret(bound.read(), commands, execution, expects);
        streams = result != null;
        return done;
      }
      if (!execution.isCatalogCurrent()) {
        return false;
      }
      runInPhoenix(bound, commands, expects);
      return true;
    } catch (FieldTypeChanged e) {
      return false;
    } catch (RuntimeException e) {
      if (execution.isCancelled() || execution.isCatalogCurrent()) {
        throw e;
      }
      return false;
    } finally {
      if (!streams) {
        execution.close();
      }
    }
  }

  void addBatch(BoundStatement bound) throws SQLException {
    requireOpen();
    batch.add(bound);
  }

  /** A run on the catalog as it is now. The caller closes it. */
  Execution newExecution(String sql) {
    return new Execution(
        connection.session(),
        sql,
        connection.session().store().catalogCache().freshView(),
        LayoutHints.NONE,
        newCheckpoint());
  }

  /** Zero for none. */
  private long timeoutNanos() {
    return LongStream.of(
            Duration.ofSeconds(timeoutSeconds).toNanos(),
            connection.session().settings().statementTimeout().toNanos())
        .filter(nanos -> nanos > 0)
        .min()
        .orElse(0);
  }

  private Runnable newCheckpoint() {
    long timeout = timeoutNanos();
    long start = System.nanoTime();
    return () -> {
      boolean stopped = cancelled || closed;
      if (stopped || (timeout > 0 && System.nanoTime() - start > timeout)) {
        throw SqlErrorCode.CANCELLED.error(
            stopped ? "The statement was cancelled" : "The statement ran past its query timeout");
      }
    };
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return run(plain(sql), Expects.EITHER);
  }

  @Override
  public boolean execute(String sql, int generatedKeys) throws SQLException {
    return execute(sql);
  }

  @Override
  public boolean execute(String sql, int[] keyColumns) throws SQLException {
    return execute(sql);
  }

  @Override
  public boolean execute(String sql, String[] keyColumns) throws SQLException {
    return execute(sql);
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    run(plain(sql), Expects.ROWS);
    return requireNonNull(result);
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    run(plain(sql), Expects.COUNT);
    return count;
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return narrow(executeLargeUpdate(sql));
  }

  @Override
  public int executeUpdate(String sql, int generatedKeys) throws SQLException {
    return executeUpdate(sql);
  }

  @Override
  public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
    return executeUpdate(sql);
  }

  @Override
  public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
    return executeUpdate(sql);
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    addBatch(plain(sql));
  }

  @Override
  public void clearBatch() {
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    reset();
    try {
      return connection.keepingThreads(
          () ->
              new JdbcBatch(
                      () -> newExecution("a batch of " + batch.size() + " statements"), phoenix)
                  .run(batch));
    } finally {
      batch.clear();
    }
  }

  @Override
  public int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(EgretStatement::narrow).toArray();
  }

  @Override
  public @Nullable ResultSet getResultSet() {
    return result;
  }

  @Override
  public long getLargeUpdateCount() {
    return count;
  }

  @Override
  public int getUpdateCount() {
    return narrow(count);
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    return getMoreResults(CLOSE_CURRENT_RESULT);
  }

  @Override
  public boolean getMoreResults(int current) throws SQLException {
    if (current == KEEP_CURRENT_RESULT) {
      throw new SQLFeatureNotSupportedException("A statement has only one open result");
    }
    dropResult();
    return false;
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    SQLWarning first = null;
    for (String message :
        latest == null
            ? List.<String>of()
            : latest.warnings().stream().skip(warningsCleared).toList()) {
      SQLWarning warning = new SQLWarning(message, SqlErrorCode.WARNING.state());
      if (first == null) {
        first = warning;
      } else {
        first.setNextWarning(warning);
      }
    }
    return first;
  }

  @Override
  public void clearWarnings() {
    warningsCleared = latest == null ? 0 : latest.warnings().size();
  }

  @Override
  public Connection getConnection() {
    return connection;
  }

  /** Phoenix's default of ten minutes is not taken over: here it would cut a long read short. */
  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    super.setQueryTimeout(seconds);
    timeoutSeconds = seconds;
  }

  @Override
  public int getQueryTimeout() {
    return timeoutSeconds;
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    setMaxRows(narrow(rows));
  }

  @Override
  public long getLargeMaxRows() throws SQLException {
    return getMaxRows();
  }

  /** Both drivers take JDBC's escapes as they are. */
  @Override
  public void setEscapeProcessing(boolean enable) {}

  @Override
  public void cancel() {
    cancelled = true;
  }

  @Override
  public void closeOnCompletion() {
    closesOnCompletion = true;
  }

  @Override
  public boolean isCloseOnCompletion() {
    return closesOnCompletion;
  }

  @Override
  public void close() throws SQLException {
    // The query server has no other way to stop a statement.
    closed = true;
    connection.forget(this);
    try (phoenix) {
      dropResult();
    }
  }

  /**
   * False if the cached catalog was stale. A result keeps the execution until its rows have ended.
   */
  private boolean runInEgret(
      Command command, Commands commands, Execution execution, Expects expects)
      throws SQLException {
    check(expects, command.givesRows());
    if (!command.givesRows()) {
      count = commands.update(command);
      return true;
    }
    long maxRows = getMaxRows() == 0 ? Long.MAX_VALUE : getMaxRows();
    PreparedQuery query = commands.query(command, maxRows);
    Operator rows = query.rows().get().onClose(execution::close);
    try {
      if (execution.isCatalogCurrent()) {
        execution.commitToTypes();
        result =
            shown(
                new EgretResultSet(
                    query,
                    SqlType.of(query, connection.session().dialect()),
                    new Limit(rows, 0, maxRows),
                    execution.zone(),
                    this,
                    this::completed),
                false);
      }
      return result != null;
    } finally {
      if (result == null) {
        rows.close();
      }
    }
  }

  private void runInPhoenix(BoundStatement bound, Commands commands, Expects expects)
      throws SQLException {
    try {
      if (!connection.session().settings().statementTimeout().isZero()) {
        // Phoenix counts in whole seconds.
        phoenix.setQueryTimeout(narrow(Duration.ofNanos(timeoutNanos() - 1).toSeconds() + 1));
      }
      Statement ran = bound.runInPhoenix(phoenix);
      ResultSet rows = ran.getResultSet();
      result =
          rows == null ? null : shown(EgretResultSet.leadingTo(this, rows, this::completed), true);
      count = rows == null ? Math.max(0, ran.getUpdateCount()) : NO_COUNT;
    } catch (SQLException e) {
      if (SqlErrorCode.isOfStatement(e)) {
        commands.checkTables(bound.sql());
      }
      throw e;
    }
    check(expects, result != null);
  }

  private ResultSet shown(ResultSet rows, boolean ofPhoenix) throws SQLException {
    return connection.settings().timesAsText()
        ? TimesAsText.of(rows, connection.session().zone(), ofPhoenix)
        : rows;
  }

  /** The user has closed a result set. */
  private void completed() throws SQLException {
    if (closesOnCompletion && result != null) {
      close();
    }
  }

  private void reset() throws SQLException {
    requireOpen();
    dropResult();
    latest = null;
    warningsCleared = 0;
    cancelled = false;
  }

  private void dropResult() throws SQLException {
    ResultSet open = result;
    result = null;
    count = NO_COUNT;
    if (open != null) {
      open.close();
    }
  }

  private void requireOpen() throws SQLException {
    if (isClosed()) {
      throw SqlErrorCode.MISUSE.error("The statement is closed").toSqlException();
    }
  }

  private static void check(Expects expects, boolean givesRows) {
    if (expects == (givesRows ? Expects.COUNT : Expects.ROWS)) {
      throw SqlErrorCode.MISUSE.error(
          givesRows
              ? "The statement gives rows; run it with executeQuery"
              : "The statement gives no rows; run it with executeUpdate");
    }
  }

  private BoundStatement plain(String sql) throws SQLException {
    return new BoundStatement.Plain(
        SqlError.checked(() -> new ParsedSql(sql, connection.session().dialect())),
        connection.session());
  }

  private static int narrow(long count) {
    return (int) Math.min(count, Integer.MAX_VALUE);
  }
}
