package io.egret.jdbc;

import io.egret.command.Commands;
import io.egret.command.PreparedQuery;
import io.egret.phoenix.PhoenixStatements;
import io.egret.phoenix.PhoenixTypes;
import io.egret.postgres.PgType;
import io.egret.session.Execution;
import io.egret.session.Session;
import io.egret.sql.Command;
import io.egret.sql.Dialect;
import io.egret.sql.ParsedSql;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.sql.TypedValue;
import java.sql.JDBCType;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement. It records the setter calls for its parameters. When it runs, it either
 * converts their values for Egret or replays the calls on Phoenix's prepared statement.
 */
final class EgretPreparedStatement extends RecordingStatement {
  private final ParsedSql sql;
  private final Session session;
  private final boolean timesAsText;
  private final Map<Integer, Parameter<?>> parameters = new HashMap<>();

  /** One for each parameter. Only PostgreSQL's dialect has any but UNKNOWN. */
  private final List<PgType> declared;

  private @Nullable StatementTypes types;
  private @Nullable PreparedStatement phoenix;
  private boolean ranInPhoenix;

  EgretPreparedStatement(
      EgretConnection connection, Statement plain, ParsedSql sql, List<PgType> declared) {
    super(connection, plain);
    this.declared =
        Stream.concat(declared.stream(), Stream.generate(() -> PgType.UNKNOWN))
            .limit(Math.max(declared.size(), sql.parameterCount()))
            .toList();
    this.timesAsText = connection.settings().timesAsText();
    this.sql = sql;
    this.session = connection.session();
  }

  @Override
  public boolean execute() throws SQLException {
    return run(new Bound(), Expects.EITHER);
  }

  @Override
  public @Nullable ResultSet executeQuery() throws SQLException {
    run(new Bound(), Expects.ROWS);
    return getResultSet();
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    run(new Bound(), Expects.COUNT);
    return getLargeUpdateCount();
  }

  @Override
  public int executeUpdate() throws SQLException {
    run(new Bound(), Expects.COUNT);
    return getUpdateCount();
  }

  @Override
  public void addBatch() throws SQLException {
    addBatch(new Bound());
  }

  @Override
  public void clearParameters() {
    parameters.clear();
  }

  /** Null while the columns cannot be told: a parameter such as a bucket's width may be needed. */
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    ResultSet open = getResultSet();
    if (open != null && !open.isClosed()) {
      return open.getMetaData();
    }
    ResultSetMetaData planned =
        SqlError.checked(() -> Optional.ofNullable(isPostgres() ? types().columns() : describe()))
            .orElse(null);
    return planned != null && timesAsText ? TimesAsText.of(planned) : planned;
  }

  private @Nullable ResultSetMetaData describe() throws SQLException {
    try (Execution execution = newExecution(sql.text())) {
      // A statement that is only described cannot start again.
      execution.commitToTypes();
      return describe(new Commands(execution));
    }
  }

  private @Nullable ResultSetMetaData describe(Commands commands) throws SQLException {
    if (!commands.accepts(sql)) {
      return inPhoenix().getMetaData();
    }
    Map<Integer, @Nullable Object> values = new Bound().values();
    boolean complete = values.size() == sql.parameterCount();
    IntStream.rangeClosed(1, sql.parameterCount())
        .forEach(number -> values.putIfAbsent(number, null));
    try {
      Command command = sql.read(values);
      PreparedQuery query =
          command.givesRows()
              ? SqlError.unchecked(() -> commands.query(command, Long.MAX_VALUE))
              : null;
      return query == null ? null : EgretResultSet.describe(query, EgretResultSet.typesOf(query));
    } catch (SqlError e) {
      if (complete) {
        throw e;
      }
      return null;
    }
  }

  /** In Egret's own dialect each parameter takes a value of any type, since use decides. */
  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    return SqlError.checked(this::describeParameters);
  }

  private ParameterMetaData describeParameters() throws SQLException {
    if (isPostgres()) {
      return new EgretParameterMetaData(types().parameters().stream().map(SqlType::of).toList());
    }
    try (Execution execution = newExecution(sql.text())) {
      if (!new Commands(execution).accepts(sql)) {
        return inPhoenix().getParameterMetaData();
      }
    }
    return new EgretParameterMetaData(
        Collections.nCopies(
            declared.size(), new SqlType(JDBCType.JAVA_OBJECT.getName(), Types.JAVA_OBJECT)));
  }

  @Override
  public void close() throws SQLException {
    try {
      if (phoenix != null) {
        phoenix.close();
      }
    } finally {
      super.close();
    }
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return type.isInstance(this) ? type.cast(this) : super.unwrap(type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this) || super.isWrapperFor(type);
  }

  @Override
  <T> void set(int number, @Nullable T value, Parameter.Setter<T> setter) throws SQLException {
    if (number < 1 || number > declared.size()) {
      throw SqlErrorCode.PARAMETER
          .error(
              "The statement has " + declared.size() + " parameters, so none is number " + number)
          .toSqlException();
    }
    parameters.put(number, new Parameter<>(number, value, setter));
  }

  private boolean isPostgres() {
    return sql.dialect() == Dialect.POSTGRES;
  }

  /** Made once, since a client goes on sending the types that it was told. */
  private StatementTypes types() throws SQLException {
    if (types == null) {
      try (Execution execution = newExecution(sql.text())) {
        Commands commands = new Commands(execution);
        types =
            commands.accepts(sql)
                ? StatementTypes.infer(sql, declared, this)
                : phoenixTypes(commands);
      }
    }
    return types;
  }

  private StatementTypes phoenixTypes(Commands commands) throws SQLException {
    try {
      return StatementTypes.ofPhoenix(inPhoenix(), sql.parameterUses(), declared);
    } catch (SQLException e) {
      if (SqlErrorCode.isOfStatement(e)) {
        commands.checkTables(sql);
      }
      throw e;
    }
  }

  private PreparedStatement inPhoenix() throws SQLException {
    if (phoenix == null) {
      phoenix =
          session
              .phoenix()
              .prepareStatement(PhoenixStatements.permitted(sql.plainText(), session.store()));
    }
    return phoenix;
  }

  /** The statement with the parameters that it has now. */
  private final class Bound implements BoundStatement {
    private final Map<Integer, Parameter<?>> given = Map.copyOf(parameters);

    @Override
    public ParsedSql sql() {
      return sql;
    }

    @Override
    public Command read() {
      return sql.read(values());
    }

    @Override
    public boolean isFor(Commands egret) {
      // A loop of UPSERTs into a Phoenix table should not ask Egret's catalog each time.
      return !ranInPhoenix && egret.accepts(sql);
    }

    @Override
    public Statement runInPhoenix(Statement plain) throws SQLException {
      PreparedStatement target = filled(plain);
      target.execute();
      ranInPhoenix = true;
      return target;
    }

    @Override
    public Statement batchInPhoenix(Statement plain) throws SQLException {
      PreparedStatement target = filled(plain);
      target.addBatch();
      return target;
    }

    private PreparedStatement filled(Statement plain) throws SQLException {
      session.requireAllowed(sql);
      PreparedStatement target = inPhoenix();
      target.setMaxRows(plain.getMaxRows());
      target.setFetchSize(plain.getFetchSize());
      target.setQueryTimeout(plain.getQueryTimeout());
      target.clearParameters();
      if (isPostgres()) {
        setEachUse(target);
      } else {
        for (Parameter<?> parameter : given.values()) {
          parameter.setOn(target);
        }
      }
      return target;
    }

    private void setEachUse(PreparedStatement target) throws SQLException {
      List<Integer> uses = sql.parameterUses();
      for (int use = 0; use < uses.size(); use++) {
        int number = uses.get(use);
        Parameter<?> parameter = given.get(number);
        if (parameter == null) {
          throw SqlErrorCode.PARAMETER.error("Parameter " + number + " has no value");
        }
        Object value =
            new PostgresValues(number, session.zone())
                .read(types().parameters().get(number - 1), parameter.given());
        target.setObject(
            use + 1,
            PhoenixTypes.toParameter(
                value instanceof LocalDate date
                    ? date.atStartOfDay(session.zone()).toInstant()
                    : value,
                types().inPhoenix().get(use)));
      }
    }

    Map<Integer, @Nullable Object> values() {
      Map<Integer, @Nullable Object> values = new HashMap<>();
      given.forEach(
          (number, parameter) ->
              values.put(
                  number,
                  isPostgres()
                      ? typed(number, parameter.given())
                      : Parameter.valueOf(parameter.given(), number, session.zone())));
      return values;
    }

    /**
     * A query must give the columns that were described. Elsewhere text of no declared type is a
     * quoted literal, which any field takes.
     */
    private TypedValue typed(int number, @Nullable Object value) {
      PgType type =
          types != null && (types.columns() != null || !(value instanceof String))
              ? types.parameters().get(number - 1)
              : declared.get(number - 1);
      type = type == PgType.UNKNOWN ? PostgresValues.guess(value) : type;
      return new TypedValue(type, new PostgresValues(number, session.zone()).read(type, value));
    }
  }
}
