package io.egret.sql;

import static java.util.Objects.requireNonNull;

import io.egret.engine.QueryException;
import io.egret.match.WorkLimit;
import io.egret.store.change.UnfinishedChangeException;
import io.egret.store.client.AccessDenials;
import io.egret.store.client.ErrorMessages;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * An unchecked wrapper that carries an {@link SQLException} through plans and expressions, up to
 * the JDBC call.
 */
public final class SqlError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final SQLException checked;

  /** Work that calls Phoenix or the store. */
  public interface Action<T> {
    T run() throws SQLException, IOException;
  }

  /** An {@link Action} that may find nothing. */
  public interface Fetch<T> {
    @Nullable T run() throws SQLException, IOException;
  }

  /** An {@link Action} without a result. */
  public interface Effect {
    void run() throws SQLException, IOException;
  }

  /**
   * The location that an error is about. It is added to that as suppressed, so that the error's
   * class and cause stay.
   */
  private static final class Position extends Exception {
    private static final long serialVersionUID = 1;

    private final String statement;
    private final int codePoint;

    Position(SourceLocation location) {
      super(location.toString(), null, false, false);
      this.statement = String.valueOf(location.first().getInputStream());
      this.codePoint = location.first().getStartIndex() + 1;
    }
  }

  private SqlError(SQLException checked) {
    super(checked.getMessage(), checked);
    this.checked = checked;
  }

  public static SqlError of(SQLException checked) {
    return new SqlError(checked);
  }

  public static SqlError at(
      SourceLocation location, String message, String state, @Nullable Throwable cause) {
    SQLException error = new SQLException(message, state, cause);
    error.addSuppressed(new Position(location));
    return new SqlError(error);
  }

  /** The code point of the statement that an error is about, from 1. One within a view has none. */
  public static OptionalInt positionOf(SQLException error, String statement) {
    for (Throwable suppressed : error.getSuppressed()) {
      if (suppressed instanceof Position position && position.statement.equals(statement)) {
        return OptionalInt.of(position.codePoint);
      }
    }
    return OptionalInt.empty();
  }

  public static <T> T unchecked(Action<T> action) {
    return requireNonNull(fetch(action::run));
  }

  public static <T> @Nullable T fetch(Fetch<T> action) {
    try {
      return action.run();
    } catch (SQLException e) {
      throw new SqlError(e);
    } catch (QueryException e) {
      throw new SqlError(new SQLException(e.getMessage(), e.code().sqlState(), e));
    } catch (WorkLimit.Exceeded e) {
      throw new SqlError(new SQLException(e.getMessage(), SqlErrorCode.TOO_COMPLEX.state(), e));
    } catch (UncheckedIOException e) {
      return fetch(
          () -> {
            throw e.getCause();
          });
    } catch (UnfinishedChangeException e) {
      throw new SqlError(new SQLException(e.getMessage(), SqlErrorCode.UNFINISHED.state(), e));
    } catch (IOException e) {
      throw new SqlError(
          AccessDenials.reasonIn(e)
              .map(reason -> new SQLException(reason, SqlErrorCode.DENIED.state(), e))
              .orElseGet(
                  () ->
                      new SQLException(ErrorMessages.describe(e), SqlErrorCode.STORE.state(), e)));
    }
  }

  public static void perform(Effect effect) {
    fetch(
        () -> {
          effect.run();
          return null;
        });
  }

  /** The reverse of {@link #unchecked}, for the methods of JDBC. */
  public static <T> T checked(Action<T> action) throws SQLException {
    try {
      return unchecked(action);
    } catch (SqlError e) {
      throw e.checked;
    } catch (ArithmeticException | DateTimeException e) {
      throw new SQLException(
          "A value is out of range: " + e.getMessage(), SqlErrorCode.OUT_OF_RANGE.state(), e);
    } catch (StackOverflowError e) {
      throw SqlErrorCode.TOO_COMPLEX.error("The statement is nested too deeply").checked;
    }
  }

  public SQLException toSqlException() {
    return checked;
  }
}
