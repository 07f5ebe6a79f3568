package io.egret.command;

import io.egret.analyzer.AnalyzedQuery;
import io.egret.analyzer.Analyzer;
import io.egret.analyzer.TableResolver;
import io.egret.analyzer.scope.SetColumns;
import io.egret.analyzer.type.Value;
import io.egret.catalog.SystemCatalog;
import io.egret.catalog.SystemTable;
import io.egret.engine.expression.Expressions;
import io.egret.engine.operator.Operator;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vectors;
import io.egret.execution.PlanExecutor;
import io.egret.phoenix.PhoenixStatements;
import io.egret.postgres.PgType;
import io.egret.session.Execution;
import io.egret.session.Session;
import io.egret.session.SessionSettings;
import io.egret.sql.Command;
import io.egret.sql.Dialect;
import io.egret.sql.Expr;
import io.egret.sql.ParsedSql;
import io.egret.sql.Placeholder;
import io.egret.sql.Query;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import io.egret.store.schema.SetSchema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs the statements of one {@link Execution}. Inserted rows are durable once {@link #close}
 * returns.
 */
public final class Commands implements AutoCloseable {
  private final Execution execution;
  private final PlanExecutor executor;
  private final Analyzer analyzer;
  private final Inserts inserts;

  public Commands(Execution execution) {
    this(execution, true);
  }

  Commands(Execution execution, boolean describesViews) {
    this.execution = execution;
    this.executor = new PlanExecutor(execution);
    this.analyzer =
        new Analyzer(
            execution,
            executor,
            new SystemCatalog(execution, new CatalogDescriptions(execution, describesViews)));
    this.inserts = new Inserts(execution, analyzer, executor);
  }

  /** Whether a statement is Egret's to run, and not Phoenix's. */
  public boolean accepts(ParsedSql sql) {
    List<Expr.Name> tables = sql.tables();
    if (sql.isEgretOnly()
        || tables.stream().anyMatch(name -> SystemTable.find(name, sql.dialect()).isPresent())
        || tables.stream().anyMatch(name -> execution.find(name).isPresent())) {
      return true;
    }
    if (sql.mayNameView()
        && tables.stream()
            .anyMatch(
                name -> TableResolver.isPattern(name) || execution.findView(name).isPresent())) {
      return true;
    }
    if (sql.dialect() == Dialect.POSTGRES && sql.isSelect()) {
      // PostgreSQL's clients use its functions and untyped parameters on any table.
      return tables.isEmpty()
          || !PhoenixStatements.describes(sql.plainText(), execution.session().phoenix());
    }
    // A query that needs no table is Egret's, and so is one of Phoenix's tables that only Egret can
    // parse.
    return sql.startsLikeQuery()
        && (sql.isWellFormed()
            ? tables.isEmpty() || !PhoenixStatements.parses(sql.plainText())
            : tables.isEmpty() && !PhoenixStatements.parses(sql.plainText()));
  }

  /** The fields of a set, if it exists. Describing {@code main} does not create it. */
  public static Optional<SetSchema> schemaOf(String name, Store store) throws IOException {
    if (name.equals(Store.MAIN)
        && store.sets().stream().noneMatch(set -> set.name().equals(name))) {
      return Optional.of(SetSchema.EMPTY);
    }
    Optional<StoredSet> set = store.find(name);
    return set.isPresent() ? Optional.of(set.get().schema()) : Optional.empty();
  }

  /** The columns of a view. */
  public PreparedQuery describeView(String name) {
    AnalyzedQuery view =
        new Views(execution, analyzer)
            .find(new Expr.Name(List.of(name), false, SourceLocation.NOWHERE))
            .orElse(null);
    return view == null
        ? PreparedQuery.of(List.of(), Map.of(), List.of())
        : new PreparedQuery(
            view.labels(),
            Expressions.typesOf(view.expressions()),
            view.columns().stream().map(Value::pgType).toList(),
            Operator::empty);
  }

  /** Phoenix refused the statement. If a table is missing, this throws and names it as typed. */
  public void checkTables(ParsedSql sql) {
    if (sql.isWellFormed()) {
      sql.tables().forEach(name -> TableResolver.describe(name, execution));
    }
  }

  /** Plans a statement that {@linkplain Command#givesRows gives rows}. */
  public PreparedQuery query(Command command, long maxRows) {
    if (command instanceof Command.Listing listing) {
      return new ShowStatements(execution, analyzer).list(listing);
    }
    if (command instanceof Command.Explain explain) {
      AnalyzedQuery query = analyzer.outermost(explain.query(), maxRows);
      return new PreparedQuery(
          List.of("plan"),
          List.of(Type.VARCHAR),
          () -> {
            List<String> lines =
                executor.explain(query.plan(), query.expressions(), explain.analyze());
            return Operator.of(Batch.of(lines.size(), Vectors.of(Type.VARCHAR, lines)));
          });
    }
    AnalyzedQuery query = analyzer.outermost((Query) command, maxRows);
    return new PreparedQuery(
        query.labels(),
        Expressions.typesOf(query.expressions()),
        query.columns().stream().map(Value::pgType).toList(),
        () -> executor.start(query.plan(), query.expressions()));
  }

  /**
   * Plans a statement without running it, so that its placeholders learn their types. Null if it
   * gives no rows.
   */
  public @Nullable PreparedQuery describe(Command command) {
    if (command instanceof Command.Insert insert) {
      insert
          .rows()
          .forEach(row -> suggestFieldTypes(insert.table(), insert.columns(), row.arguments()));
      insert.rows().forEach(row -> row.arguments().forEach(analyzer::constant));
      Optional.ofNullable(insert.query()).ifPresent(analyzer::inner);
    } else if (command instanceof Command.Change change) {
      List<Expr> items =
          ((Query.Select) change.events().body()).items().stream().map(Query.Item::expr).toList();
      suggestFieldTypes(
          change.table(),
          change.columns(),
          items.subList(items.size() - change.columns().size(), items.size()));
      AnalyzedQuery unused = analyzer.inner(change.events());
    }
    return command.givesRows() ? query(command, Long.MAX_VALUE) : null;
  }

  /** A user who may only write is told nothing of the fields. */
  private void suggestFieldTypes(Expr.Name table, List<Expr.Name> columns, List<Expr> values) {
    StoredSet set = execution.require(table);
    Map<String, Type> types =
        SetColumns.typesOf(
            execution.visibleFields(set).isEmpty() ? SetSchema.EMPTY : execution.schema(set));
    for (int i = 0; i < Math.min(columns.size(), values.size()); i++) {
      Placeholder.suggest(
          values.get(i),
          PgType.of(
              types.getOrDefault(
                  InsertConverter.columnNamed(columns.get(i), set, execution), Type.VARCHAR)));
    }
  }

  /** Runs any other statement, and gives its update count. */
  public long update(Command command) {
    if (command instanceof Command.KillQuery kill) {
      new QueryControl(execution).kill(analyzer.constantText(kill.id()), kill.id().location());
      return 0;
    }
    SessionSettings settings = execution.session().settings();
    if (command instanceof Command.ChangeSetting change) {
      if (change.name() == null) {
        settings.resetAll();
      } else {
        settings.set(change.name(), change.value(), change.local());
      }
      return 0;
    }
    settings.requireWritable();
    if (SqlError.unchecked(execution.session().phoenix()::isReadOnly)) {
      throw SqlErrorCode.READ_ONLY.error("The connection is read-only");
    }
    try {
      long count = SqlError.unchecked(() -> write(command));
      if (command instanceof Command.Definition || (count > 0 && !isForPhoenixTable(command))) {
        noteWrite();
      }
      return count;
    } catch (SqlError e) {
      String state = e.toSqlException().getSQLState();
      if (SqlErrorCode.STORE.state().equals(state)
          || SqlErrorCode.UNFINISHED.state().equals(state)) {
        noteWrite();
      }
      throw e;
    }
  }

  private boolean isForPhoenixTable(Command command) {
    return command instanceof Command.Insert insert && execution.find(insert.table()).isEmpty();
  }

  private void noteWrite() {
    Session session = execution.session();
    session
        .wroteInTransaction()
        .set(
            !SqlError.unchecked(
                () -> session.phoenix().isClosed() || session.phoenix().getAutoCommit()));
  }

  private long write(Command command) {
    if (command instanceof Command.Insert insert) {
      return inserts.run(insert);
    }
    if (command instanceof Command.Change change) {
      return new UpdateStatements(execution, analyzer, executor).run(change);
    }
    new DdlStatements(execution, analyzer).run((Command.Definition) command);
    return 0;
  }

  @Override
  public void close() {
    inserts.flush();
  }
}
