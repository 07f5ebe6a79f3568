package io.egret.jdbc;

import static java.util.Objects.requireNonNullElse;

import io.egret.command.PreparedQuery;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.RowCursor;
import io.egret.engine.vector.Type;
import io.egret.phoenix.PhoenixTypes;
import io.egret.sql.SpellingSuggestions;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.time.Micros;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.sql.rowset.RowSetMetaDataImpl;
import org.apache.phoenix.jdbc.DelegateResultSet;
import org.jspecify.annotations.Nullable;

/** A forward-only, read-only result set over a query's rows. */
final class EgretResultSet extends ReadOnlyResultSet {
  private final PreparedQuery query;
  private final List<SqlType> types;
  private final RowCursor rows;
  private final ZoneId zone;

  /** Kept, because an offset builds its rules anew each time that it is asked. */
  private final ZoneRules zoneRules;

  private final Statement statement;
  private final SqlError.Effect onClose;
  private final Map<String, Integer> positions = new HashMap<>();
  private final FailedRead failure = new FailedRead();
  private boolean onRow;
  private int rowNumber;
  private boolean ended;
  private boolean closed;
  private boolean wasNull;

  // The rows of a time bucket share its conversion.
  private long lastMicros;
  private @Nullable LocalDateTime lastLocalTime;

  EgretResultSet(
      PreparedQuery query,
      List<SqlType> types,
      Operator rows,
      ZoneId zone,
      Statement statement,
      SqlError.Effect onClose) {
    this.query = query;
    this.types = types;
    this.rows = new RowCursor(rows);
    this.zone = zone;
    this.zoneRules = zone.getRules();
    this.statement = statement;
    this.onClose = onClose;
  }

  /** A result of Phoenix's that leads back to Egret's statement. */
  static ResultSet leadingTo(Statement statement, ResultSet phoenix, SqlError.Effect onClose) {
    return new DelegateResultSet(phoenix) {
      private final FailedRead failure = new FailedRead();

      @Override
      public boolean next() throws SQLException {
        return failure.next(phoenix::next);
      }

      @Override
      public Statement getStatement() {
        return statement;
      }

      @Override
      public void close() throws SQLException {
        if (!isClosed()) {
          super.close();
          SqlError.checked(
              () -> {
                onClose.run();
                return true;
              });
        }
      }
    };
  }

  static List<SqlType> typesOf(PreparedQuery query) {
    return query.types().stream().map(SqlType::of).toList();
  }

  static ResultSetMetaData describe(PreparedQuery query, List<SqlType> types) throws SQLException {
    RowSetMetaDataImpl described = new Described();
    described.setColumnCount(query.labels().size());
    for (int column = 1; column <= query.labels().size(); column++) {
      SqlType type = types.get(column - 1);
      described.setColumnLabel(column, query.labels().get(column - 1));
      described.setColumnName(column, query.labels().get(column - 1));
      described.setColumnType(column, type.jdbcCode());
      described.setColumnTypeName(column, type.name());
      described.setColumnDisplaySize(column, type.isNumber() ? 20 : 40);
      described.setPrecision(column, type.precision());
      described.setScale(column, type.scale());
      described.setNullable(column, ResultSetMetaData.columnNullable);
      described.setSigned(column, type.isNumber());
      described.setCaseSensitive(column, type.jdbcCode() == Types.VARCHAR);
      described.setSearchable(column, true);
      described.setTableName(column, "");
      described.setSchemaName(column, "");
      described.setCatalogName(column, "");
    }
    return described;
  }

  @Override
  public boolean next() throws SQLException {
    return failure.next(this::advance);
  }

  @Override
  public void close() throws SQLException {
    if (!closed) {
      closed = true;
      onRow = false;
      SqlError.checked(
          () -> {
            rows.close();
            onClose.run();
            return true;
          });
    }
  }

  @Override
  public int findColumn(String label) throws SQLException {
    return SqlError.checked(() -> positions.computeIfAbsent(label, this::search));
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    return describe(query, types);
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public Statement getStatement() {
    return statement;
  }

  @Override
  public int getRow() {
    return onRow ? rowNumber : 0;
  }

  @Override
  public boolean isFirst() {
    return onRow && rowNumber == 1;
  }

  @Override
  public boolean isAfterLast() {
    return ended && rowNumber > 1;
  }

  @Override
  public int getFetchSize() throws SQLException {
    return statement.getFetchSize();
  }

  // The most used getters have a fast path, for a value that needs no conversion.

  @Override
  public long getLong(int column) throws SQLException {
    return holds(column, Type.BIGINT)
        ? rows.getLong(column - 1)
        : requireNonNullElse(get(column, Long.class), 0L);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    return holds(column, Type.DOUBLE)
        ? rows.getDouble(column - 1)
        : requireNonNullElse(get(column, Double.class), 0.0);
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    return holds(column, Type.VARCHAR) || holds(column, Type.MIXED)
        ? (String) rows.get(column - 1)
        : get(column, String.class);
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    if (holds(column, Type.TIMESTAMP)) {
      return Timestamp.from(Micros.toInstant(rows.getLong(column - 1)));
    }
    try {
      Object value = value(column);
      return value instanceof Number ? value : convert(value, column, Object.class);
    } catch (SqlError e) {
      throw e.toSqlException();
    }
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    if (type == LocalDateTime.class && holds(column, Type.TIMESTAMP)) {
      return type.cast(localTime(rows.getLong(column - 1)));
    }
    return get(column, type);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return holds(column, Type.TIMESTAMP)
        ? Timestamp.from(Micros.toInstant(rows.getLong(column - 1)))
        : get(column, Timestamp.class);
  }

  @Override
  @SuppressWarnings("unchecked") // Class.cast would refuse the box of a primitive type.
  <T> @Nullable T get(int column, Class<T> type, @Nullable Calendar calendar) throws SQLException {
    return (T)
        SqlError.checked(
                () ->
                    Optional.ofNullable(
                        calendar == null
                            ? convert(value(column), column, type)
                            : JavaValues.inCalendar(value(column), type, calendar, zone)))
            .orElse(null);
  }

  private boolean advance() {
    if (closed) {
      throw SqlErrorCode.NO_ROW.error("The result set is closed");
    }
    onRow = false;
    if (!ended) {
      onRow = rows.next();
      ended = !onRow;
      rowNumber++;
    }
    return onRow;
  }

  private LocalDateTime localTime(long micros) {
    if (lastLocalTime == null || micros != lastMicros) {
      Instant time = Micros.toInstant(micros);
      lastMicros = micros;
      lastLocalTime =
          LocalDateTime.ofEpochSecond(
              time.getEpochSecond(), time.getNano(), zoneRules.getOffset(time));
    }
    return lastLocalTime;
  }

  private int search(String label) {
    List<String> labels = query.labels();
    return 1
        + IntStream.range(0, labels.size())
            .filter(
                i ->
                    labels.contains(label)
                        ? labels.get(i).equals(label)
                        : labels.get(i).equalsIgnoreCase(label))
            .findFirst()
            .orElseThrow(
                () ->
                    SqlErrorCode.UNKNOWN_COLUMN.error(
                        "The result has no column "
                            + label
                            + SpellingSuggestions.hint(label, labels)));
  }

  private @Nullable Object value(int column) {
    if (!onRow) {
      throw SqlErrorCode.NO_ROW.error(
          closed
              ? "The result set is closed"
              : "The result set is not on a row; call next() first");
    }
    if (column < 1 || column > types.size()) {
      throw SqlErrorCode.UNKNOWN_COLUMN.error(
          "The result has columns 1 to " + types.size() + ", not " + column);
    }
    Object value = rows.get(column - 1);
    wasNull = value == null;
    if (value instanceof Long number && types.get(column - 1).equals(SqlType.INTEGER)) {
      return number.intValue();
    }
    return value;
  }

  private @Nullable Object convert(@Nullable Object value, int column, Class<?> wanted) {
    return value instanceof List && wanted.isAssignableFrom(Array.class)
        ? PhoenixTypes.toJdbc(query.types().get(column - 1), value)
        : JavaValues.convert(value, wanted, zone);
  }

  /**
   * Whether a getter can take the current row's value as it is, without boxing or converting it.
   */
  private boolean holds(int column, Type type) {
    wasNull = false;
    return onRow
        && column >= 1
        && column <= types.size()
        && query.types().get(column - 1) == type
        && !rows.isNull(column - 1);
  }

  /** The JDK's metadata, which knows BIT but not BOOLEAN. */
  private static final class Described extends RowSetMetaDataImpl {
    private static final long serialVersionUID = 1;

    @Override
    public String getColumnClassName(int column) throws SQLException {
      return getColumnType(column) == Types.BOOLEAN
          ? Boolean.class.getName()
          : super.getColumnClassName(column);
    }
  }
}
