package io.egret.sql;

import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.DateTimeException;

/** The kinds of error and warning, each with its SQLState. */
public enum SqlErrorCode {
  WARNING("01000"),
  PARAMETER("07001"),
  CONNECTION("08001"),
  UNSUPPORTED("0A000"),
  TOO_MANY_ROWS("21000"),
  OUT_OF_RANGE("22003"),
  BAD_TIME("22007"),
  BAD_VALUE("22023"),
  BAD_TEXT("22P02"),
  NO_ROW("24000"),
  READ_ONLY("25006"),
  UNFINISHED("40003"),
  DENIED("42501"),
  SYNTAX("42601"),
  AMBIGUOUS_COLUMN("42702"),
  UNKNOWN_COLUMN("42703"),
  UNKNOWN_DATATYPE("42704"),
  UNKNOWN_QUERY("42704"),
  UNKNOWN_OBJECT("42704"),
  EXISTS_ALREADY("42710"),
  GROUPING("42803"),
  TYPE_MISMATCH("42804"),
  UNKNOWN_FUNCTION("42883"),
  UNKNOWN_TABLE("42M03"),
  TOO_COMPLEX("54001"),
  FIXED_SETTING("55P02"),
  CANCELLED("57014"),
  STORE("58030"),
  MISUSE("HY010");

  private final String state;

  SqlErrorCode(String state) {
    this.state = state;
  }

  /** Whether the SQLState blames the statement's syntax or names. */
  public static boolean isOfStatement(SQLException error) {
    return String.valueOf(error.getSQLState()).startsWith("42");
  }

  /** The refusal of a JDBC method that the driver does not have. */
  public static SQLException unsupportedMethod(String name) {
    return new SQLFeatureNotSupportedException(name + " is not supported", UNSUPPORTED.state);
  }

  public String state() {
    return state;
  }

  public SqlError error(String message) {
    return SqlError.of(new SQLException(message, state));
  }

  public SqlError at(SourceLocation location, String message) {
    return SqlError.at(location, message + " (" + location + ")", state, null);
  }

  /**
   * Runs an action, and reports any {@code IllegalArgumentException} with this error code at that
   * location.
   */
  public <T> T guard(SourceLocation location, SqlError.Action<T> action) {
    try {
      return SqlError.unchecked(action);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw at(location, String.valueOf(e.getMessage()));
    }
  }
}
