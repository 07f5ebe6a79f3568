package io.egret.analyzer;

import io.egret.analyzer.scope.Output;
import io.egret.analyzer.scope.Scope;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.catalog.SystemCatalog;
import io.egret.engine.expression.Evaluator;
import io.egret.engine.expression.Expression;
import io.egret.engine.function.Conversions;
import io.egret.plan.PlanRunner;
import io.egret.plan.Symbols;
import io.egret.postgres.PgType;
import io.egret.session.Execution;
import io.egret.sql.Command;
import io.egret.sql.Expr;
import io.egret.sql.Placeholder;
import io.egret.sql.Query;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlErrorCode;
import io.egret.value.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a query's syntax tree into a logical plan. An instance holds the WITH queries and the outer
 * row that are visible at one point in the statement.
 */
public final class Analyzer {
  private final Execution execution;
  private final PlanRunner runner;
  private final SystemCatalog catalog;
  private final @Nullable OuterScope outer;

  /** By their names in lower case. */
  private final Map<String, Supplier<Output>> commonTables;

  /** The views whose queries this one is within. */
  private final Set<String> views;

  /** OFFSET and LIMIT. */
  record RowRange(long offset, long count) {
    static final RowRange ALL = new RowRange(0, Long.MAX_VALUE);
  }

  /** The runner is for the subqueries that use no outer row, whose values become constants. */
  public Analyzer(Execution execution, PlanRunner runner, SystemCatalog catalog) {
    this(execution, runner, catalog, null, Map.of(), Set.of());
  }

  private Analyzer(
      Execution execution,
      PlanRunner runner,
      SystemCatalog catalog,
      @Nullable OuterScope outer,
      Map<String, Supplier<Output>> commonTables,
      Set<String> views) {
    this.execution = execution;
    this.runner = runner;
    this.catalog = catalog;
    this.outer = outer;
    this.commonTables = commonTables;
    this.views = views;
  }

  /**
   * Analyzes a statement's top-level query. Under {@code GROUP BY time}, the bucket is added to the
   * select list if it is missing.
   */
  public AnalyzedQuery outermost(Query query, long maxRows) {
    return finish(analyze(query, true, true, maxRows));
  }

  /** Analyzes a query that gives just the columns that it lists. */
  public AnalyzedQuery inner(Query query) {
    return finish(analyze(query, false, true, Long.MAX_VALUE));
  }

  /** Analyzes a view's query. */
  public AnalyzedQuery ofView(Command.CreateView view) {
    return finish(view(view, view.name().location()));
  }

  /** Binds an expression that needs no table, such as a limit or a value to insert. */
  public Value constant(Expr expr) {
    return new Binder(
            new Analyzer(execution, runner, catalog, null, commonTables, views),
            new Scope(List.of()))
        .bind(expr);
  }

  /** The boxed value of an expression that reads no column. */
  public @Nullable Object valueOf(Expression expression) {
    return Evaluator.valueOf(expression, execution.newContext());
  }

  /** The text of an expression that needs no table. NULL is the empty text. */
  public String constantText(Expr expr) {
    return Objects.toString(valueOf(coercions(expr.location()).asText(constant(expr))), "");
  }

  public Coercions coercions(SourceLocation location) {
    return new Coercions(execution, location);
  }

  Execution execution() {
    return execution;
  }

  SystemCatalog catalog() {
    return catalog;
  }

  /** An analyzer that sees nothing of the statement around it. */
  Analyzer apart() {
    return new Analyzer(execution, runner, catalog, null, Map.of(), Set.of());
  }

  Symbols symbols() {
    return execution.symbols();
  }

  PlanRunner runner() {
    return runner;
  }

  @Nullable OuterScope outer() {
    return outer;
  }

  /** The analyzer for a subquery. */
  Analyzer within(OuterScope scope) {
    return new Analyzer(execution, runner, catalog, scope, commonTables, views);
  }

  Analyzer with(List<Query.CommonTable> tables) {
    Analyzer analyzer = this;
    for (Query.CommonTable table : tables) {
      analyzer = analyzer.with(table.name(), CommonTables.of(table, analyzer));
    }
    return analyzer;
  }

  Analyzer with(Expr.Name name, Supplier<Output> table) {
    Map<String, Supplier<Output>> more = new HashMap<>(commonTables);
    more.put(keyOf(name), table);
    return new Analyzer(execution, runner, catalog, outer, more, views);
  }

  Optional<Output> commonTable(Expr.Name name) {
    return Optional.ofNullable(commonTables.get(keyOf(name))).map(Supplier::get);
  }

  /**
   * Analyzes a view's query as if it stood alone: it cannot see the names of the query that reads
   * it.
   */
  Output view(Command.CreateView view, SourceLocation location) {
    Set<String> within = new HashSet<>(views);
    if (!within.add(keyOf(view.name()))) {
      throw SqlErrorCode.TOO_COMPLEX.at(
          location, "The view " + view.name().dotted() + " is defined by itself");
    }
    return new Analyzer(execution, runner, catalog, null, Map.of(), within)
        .analyze(view.query(), true, false, Long.MAX_VALUE)
        .renamed(view.columns(), location);
  }

  /**
   * Analyzes a query nested in another. Its rows are sorted only if it has ORDER BY, LIMIT or
   * OFFSET.
   */
  Output nested(Query query) {
    return analyze(query, false, false, Long.MAX_VALUE);
  }

  /** A constant number of rows. */
  long count(Expr expr, String example) {
    Placeholder.suggest(expr, PgType.INT8);
    if (Placeholder.of(expr).isPresent()) {
      return 1;
    }
    if (valueOf(coercions(expr.location()).asNumber(constant(expr))) instanceof Number value
        && Values.number(Conversions.toDecimal(value).stripTrailingZeros().toPlainString())
            instanceof Long count
        && count >= 0) {
      return count;
    }
    throw SqlErrorCode.BAD_VALUE.at(
        expr.location(),
        expr.location().excerpt() + " is no count of rows; write one like " + example);
  }

  private Output analyze(Query query, boolean showsBucket, boolean isResult, long maxRows) {
    Analyzer own = with(query.with());
    RowRange range =
        new RowRange(
            query.offset() == null ? 0 : own.count(query.offset(), "OFFSET 10"),
            Math.min(
                maxRows,
                query.limit() == null ? Long.MAX_VALUE : own.count(query.limit(), "LIMIT 10")));
    boolean needsOrder = isResult || !range.equals(RowRange.ALL);
    if (query.body() instanceof Query.Select specification) {
      return new SelectAnalyzer(
              own, new FromAnalyzer(own).analyze(specification.from()), specification)
          .analyze(showsBucket, needsOrder, query.orderBy(), range);
    }
    Query.Select everything =
        Query.Select.of(
            List.of(new Query.Item(new Expr.Star(query.location()), null)),
            null,
            List.of(),
            List.of(),
            query.location());
    return new SelectAnalyzer(own, own.bodyOf(query, showsBucket).as(""), everything)
        .analyze(false, needsOrder, query.orderBy(), range);
  }

  private Output bodyOf(Query query, boolean showsBucket) {
    if (query.body() instanceof Query.SetOperation operation) {
      // The branches of a UNION ALL come in turn, each in its own order.
      boolean keepsOrder =
          operation.operator() == Query.SetOperator.UNION
              && operation.all()
              && query.orderBy().isEmpty();
      return SetOperations.of(
          operation,
          operation.operands().stream()
              .map(operand -> analyze(Query.of(operand), showsBucket, keepsOrder, Long.MAX_VALUE))
              .toList(),
          this);
    }
    return query.body() instanceof Query.RowList rows
        ? RowLists.of(rows, this)
        : analyze(Query.of(query.body()), showsBucket, false, Long.MAX_VALUE);
  }

  private static String keyOf(Expr.Name name) {
    return name.dotted().toLowerCase(Locale.ROOT);
  }

  /**
   * Builds the query's result, in which a {@code regclass} value shows as the object's name and not
   * as its OID.
   */
  private AnalyzedQuery finish(Output output) {
    return new AnalyzedQuery(
        output.rows().plan(),
        output.labels(),
        output.values().stream()
            .map(
                value ->
                    value.kind() instanceof Value.ObjectName
                        ? Value.of(coercions(SourceLocation.NOWHERE).asText(value))
                        : value)
            .toList(),
        output.rows().order());
  }
}
