package io.egret.analyzer;

import io.egret.analyzer.scope.Output;
import io.egret.analyzer.scope.Relation;
import io.egret.analyzer.scope.Scope;
import io.egret.analyzer.scope.SetColumns;
import io.egret.analyzer.type.Coercions;
import io.egret.catalog.SystemTable;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.fragment.ScanOrder;
import io.egret.engine.prune.ScanColumn;
import io.egret.match.TextMatcher;
import io.egret.match.TextPattern;
import io.egret.match.WorkLimit;
import io.egret.phoenix.PhoenixTable;
import io.egret.plan.EventSource;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.ScanNode;
import io.egret.plan.PlanNode.TableScanNode;
import io.egret.plan.PlanNode.UnionNode;
import io.egret.session.Execution;
import io.egret.sql.Command;
import io.egret.sql.Expr;
import io.egret.sql.From;
import io.egret.sql.ParsedSql;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.store.StoredSet;
import io.egret.store.schema.SetSchema;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Resolves a table name to a WITH query, a system table, an EventSet, a view, a pattern of
 * EventSets or a Phoenix table.
 */
public final class TableResolver {
  private final Analyzer analyzer;
  private final Execution execution;
  private final From.Table table;

  private TableResolver(From.Table table, Analyzer analyzer) {
    this.analyzer = analyzer;
    this.execution = analyzer.execution();
    this.table = table;
  }

  static Relation read(From.Table table, Analyzer analyzer) {
    return new TableResolver(table, analyzer).read();
  }

  /** Whether the name stands for all the sets that it matches, as {@code "app_*"} does. */
  public static boolean isPattern(Expr.Name name) {
    return name.dotted().contains("*");
  }

  /** The definition of the view with this name. */
  public static Optional<Command.CreateView> findView(Expr.Name name, Execution execution) {
    return execution
        .findView(name)
        .map(text -> (Command.CreateView) new ParsedSql(text).read(Map.of()));
  }

  /**
   * The columns of a Phoenix table. It fails, with the name as it was typed, if there is none such.
   */
  public static List<PhoenixTable.Column> describe(Expr.Name table, Execution execution) {
    try {
      return PhoenixTable.describe(table.location().text(), execution.session().phoenix());
    } catch (SQLException e) {
      // Phoenix's parser refuses some names that no table can have either.
      throw SqlErrorCode.isOfStatement(e)
          ? execution.unknown("EventSet or table", table)
          : SqlError.of(e);
    }
  }

  private Relation read() {
    Expr.Name name = table.name();
    return analyzer
        .commonTable(name)
        .or(
            () ->
                SystemTable.find(name, execution.session().dialect())
                    .map(found -> CatalogScans.of(found, analyzer)))
        .map(this::aliased)
        .or(() -> execution.find(name).map(this::events))
        .or(
            () ->
                findView(name, execution)
                    .map(view -> aliased(analyzer.view(view, name.location()))))
        .orElseGet(() -> isPattern(name) ? severalSets() : aliased(phoenixTable()));
  }

  private Relation aliased(Output output) {
    return output
        .renamed(table.alias().columns(), table.name().location())
        .as(table.alias().name());
  }

  private Relation events(StoredSet set) {
    EventSource source = sourceOf(set);
    return named(
        scanOf(source),
        new SetColumns(set.name(), source.schema(), source::reference, source, coercions()),
        source.eventOrder());
  }

  /**
   * A union of the sets that the user may read, which gains a column whenever a name is resolved.
   */
  private Relation severalSets() {
    TextMatcher pattern =
        new TextPattern(
                TextPattern.Kind.ILIKE,
                table.name().dotted().replaceAll("[%_!]", "!$0").replace('*', '%'),
                "!")
            .compile();
    List<EventSource> sources =
        SqlError.unchecked(execution.session().store()::sets).stream()
            .map(StoredSet::name)
            .filter(name -> pattern.matches(name, WorkLimit.none()))
            .map(
                name ->
                    sourceOf(
                        execution.require(
                            new Expr.Name(List.of(name), false, table.name().location()))))
            .toList();
    if (sources.isEmpty()) {
      throw SqlErrorCode.UNKNOWN_TABLE.at(
          table.name().location(), "No EventSet matches " + table.name().dotted());
    }
    Map<Reference, List<Expression>> columns = new LinkedHashMap<>();
    Map<ScanColumn, Reference> known = new HashMap<>();
    Function<ScanColumn, Reference> shared =
        wanted ->
            known.computeIfAbsent(
                wanted,
                column -> {
                  Reference reference = analyzer.symbols().add(column.name(), column.type());
                  columns.put(
                      reference,
                      sources.stream()
                          .<Expression>map(
                              source ->
                                  column.name().equals(SetColumns.SET)
                                      ? Expressions.constant(source.set().name())
                                      : source.reference(column))
                          .toList());
                  return reference;
                });
    return named(
        new UnionNode(sources.stream().map(TableResolver::scanOf).toList(), columns),
        new SetColumns(
            table.name().dotted(),
            SetSchema.union(sources.stream().map(EventSource::schema).toList()),
            shared,
            null,
            coercions()),
        Stream.concat(ScanColumn.EVENT_ORDER.stream(), Stream.of(ScanColumn.text(SetColumns.SET)))
            .<Expression>map(shared)
            .toList());
  }

  private Relation named(PlanNode plan, SetColumns columns, List<Expression> order) {
    if (!table.alias().columns().isEmpty()) {
      throw SqlErrorCode.UNSUPPORTED.at(
          table.name().location(),
          "An EventSet's fields have no positions to name; select them in a derived table");
    }
    return new Relation(plan, Scope.of(table.alias().name(), columns), order, false);
  }

  private Output phoenixTable() {
    Map<Reference, PhoenixTable.Column> described = new LinkedHashMap<>();
    describe(table.name(), execution)
        .forEach(
            column -> described.put(analyzer.symbols().add(column.name(), column.type()), column));
    return Output.of(
        Relation.of(
            new TableScanNode(table.name().location().text(), described, List.of()), List.of()),
        described.values().stream().map(PhoenixTable.Column::name).toList(),
        List.copyOf(described.keySet()));
  }

  private EventSource sourceOf(StoredSet set) {
    return new EventSource(
        set, execution.schema(set), execution.session().pushdown(), analyzer.symbols());
  }

  private static PlanNode scanOf(EventSource source) {
    return new ScanNode(source, Expression.TRUE, ScanOrder.ANY);
  }

  private Coercions coercions() {
    return analyzer.coercions(table.name().location());
  }
}
