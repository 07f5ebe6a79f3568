package io.egret.server.postgres.query;

import static java.util.Objects.requireNonNull;

import io.egret.postgres.PgType;
import io.egret.server.postgres.command.CommandParser;
import io.egret.server.postgres.command.Excerpt;
import io.egret.server.postgres.command.SessionCommand;
import io.egret.server.postgres.value.ResultColumn;
import io.egret.server.postgres.wire.Limits;
import io.egret.server.postgres.wire.SessionMemory;
import io.egret.server.postgres.wire.SqlState;
import io.egret.sql.CommandTags;
import io.egret.sql.Scripts;
import io.egret.sql.grammar.EgretSqlLexer;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CharStreams;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A client's parsed statement, with the parameter types and columns that were described to the
 * client. It holds no plan.
 */
final class ParsedStatement implements NamedObjects.Entry {
  private static final Set<String> QUERY_VERBS =
      Set.of(
          "SELECT", "WITH", "VALUES", "TABLE", "(", "SHOW", "EXPLAIN", "DESCRIBE", "LIST", "TRACE");

  /** About what the objects of one described column take. */
  private static final int COLUMN_BYTES = 80;

  /** Null if the text has none. */
  private final Scripts.@Nullable Statement statement;

  private final Optional<SessionCommand> command;
  private final Excerpt sql;
  private final int bytes;
  private final List<PgType> declared;
  private List<PgType> parameters;

  private @Nullable List<ResultColumn> describedColumns;

  /**
   * Set while the client holds this statement, whose descriptions then count against its memory.
   */
  private @Nullable SessionMemory memory;

  private int describedBytes;

  ParsedStatement(Scripts.@Nullable Statement statement, List<PgType> declared)
      throws SQLException {
    this.statement = statement;
    this.command = statement == null ? Optional.empty() : CommandParser.parse(statement);
    SessionCommand own = command.orElse(null);
    this.sql =
        own instanceof SessionCommand.Declare declare
            ? declare.query()
            : statement == null || own != null
                ? Excerpt.generated("")
                : new Excerpt(statement.text(), OptionalInt.of(statement.offset()));
    this.declared = declared;
    this.parameters = declared;
    this.bytes =
        (statement == null ? 0 : statement.text().length()) + Integer.BYTES * declared.size();
  }

  static List<Scripts.Statement> split(String script) throws SQLException {
    // Counting the tokens takes no memory, and is seldom needed.
    if (StringUtils.countMatches(script, ';') > Limits.MAX_STATEMENTS) {
      EgretSqlLexer lexer = new EgretSqlLexer(CharStreams.fromString(script));
      long ends =
          IntStream.generate(() -> lexer.nextToken().getType())
              .takeWhile(type -> type != EgretSqlLexer.EOF)
              .filter(type -> type == EgretSqlLexer.SEMICOLON)
              .count();
      if (ends > Limits.MAX_STATEMENTS) {
        throw SqlState.PROGRAM_LIMIT_EXCEEDED.error(
            "A message may have " + Limits.MAX_STATEMENTS + " statements");
      }
    }
    return Scripts.statements(script);
  }

  /**
   * Refuses anything but a query. The transaction would not count a write inside a cursor or a COPY
   * TO.
   */
  static void requireQuery(Excerpt sql) throws SQLException {
    List<Scripts.Statement> statements = Scripts.statements(sql.text());
    if (statements.size() != 1 || !QUERY_VERBS.contains(statements.get(0).words().get(0))) {
      throw SqlState.SYNTAX_ERROR.error("Only a query can give the rows of a cursor or a COPY");
    }
  }

  boolean isEmpty() {
    return statement == null;
  }

  /** Empty for a statement of the driver's. */
  Optional<SessionCommand> command() {
    return command;
  }

  /** Its first word, in upper case. */
  String verb() {
    return statement == null ? "" : statement.words().get(0);
  }

  boolean isQuery() {
    return QUERY_VERBS.contains(verb());
  }

  /** The part that takes the parameters: all of a driver's statement, or a cursor's query. */
  Excerpt sql() {
    return sql;
  }

  String tag(long count) {
    return CommandTags.of(requireNonNull(statement), count);
  }

  /** The types that are known without planning. */
  List<PgType> parameters() {
    return parameters;
  }

  /**
   * The parameter types to run with. A query uses the inferred ones, so that it gives the columns
   * that were described. A write uses the declared ones, so that text is stored as it is spelled.
   */
  List<PgType> parametersToRun() {
    return isQuery() || command.isPresent() ? parameters : declared;
  }

  /** Also settles the types that the client has left open. */
  DriverCall.Description plan(Backend backend) throws SQLException {
    if (sql.text().isEmpty()) {
      return new DriverCall.Description(parameters, Optional.empty());
    }
    DriverCall.Description planned = DriverCall.describe(backend, sql, parameters);
    charge(planned.parameters(), describedColumns);
    parameters = planned.parameters();
    return planned;
  }

  void keepIn(SessionMemory sessionMemory) {
    memory = sessionMemory;
  }

  void describedAs(List<ResultColumn> columns) throws SQLException {
    charge(parameters, columns);
    describedColumns = columns;
  }

  /**
   * Fails if the columns differ from those last described. A client decodes rows by that
   * description, and a set may have gained a field since.
   */
  void requireAsDescribed(List<ResultColumn> columns) throws SQLException {
    if (describedColumns != null && !describedColumns.equals(columns)) {
      throw new StaleDescription();
    }
  }

  @Override
  public int bytes() {
    return bytes;
  }

  @Override
  public void close() {
    if (memory != null) {
      memory.release(describedBytes);
      memory = null;
    }
  }

  private void charge(List<PgType> types, @Nullable List<ResultColumn> columns)
      throws SQLException {
    int needed =
        Integer.BYTES * types.size()
            + (columns == null
                ? 0
                : columns.stream().mapToInt(column -> COLUMN_BYTES + column.name().length()).sum());
    if (memory != null && needed > describedBytes) {
      memory.reserve(needed - describedBytes);
      describedBytes = needed;
    }
  }
}
