package io.egret.session;

import io.egret.engine.QueryContext;
import io.egret.engine.operator.Operator;
import io.egret.event.Layout;
import io.egret.plan.SharedRows;
import io.egret.plan.Symbols;
import io.egret.sql.Expr;
import io.egret.sql.LayoutHints;
import io.egret.sql.SourceLocation;
import io.egret.sql.SpellingSuggestions;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.sql.SqlLimits;
import io.egret.store.CatalogCache;
import io.egret.store.StoredSet;
import io.egret.store.client.AccessDenials;
import io.egret.store.schema.SetSchema;
import io.egret.time.Micros;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * The state of one run of a statement or a batch. It fixes the value of {@code now()}, and looks up
 * each EventSet once. Thread-safe, since operators on several threads plan look-backs and raise
 * warnings.
 */
public final class Execution implements AutoCloseable {
  /**
   * How often a statement may start. Each restart follows the widening of a field's type, and one
   * is usually enough. The last attempt reads values that do not fit as NULL.
   */
  public static final int MAX_STARTS = 20;

  private final Session session;
  private final CatalogCache.View catalog;
  private final LayoutHints hints;
  private final Runnable callersCheckpoint;
  private final RunningQueries.Entry entry;
  private final Instant now = Micros.toInstant(Micros.now());
  private final Symbols symbols = new Symbols();
  private final ConversionWarnings conversions = new ConversionWarnings(symbols);
  private final Queue<SharedRows> sharedRows = new ConcurrentLinkedQueue<>();
  private final AtomicInteger selects = new AtomicInteger();
  private final Map<String, Optional<String>> views = new HashMap<>();
  private final Map<String, Optional<StoredSet>> sets = new HashMap<>();
  private final Map<String, SetSchema> latestSchemas = new HashMap<>();
  private final Map<String, Set<String>> visibleFields = new HashMap<>();
  private final Set<String> warnings = Collections.synchronizedSet(new LinkedHashSet<>());
  private final ZoneId zone;
  private volatile boolean mayStartAgain = true;
  private volatile boolean runsSubqueries = true;
  private volatile @Nullable FieldTypeChanged typeChange;

  /** Starts a run. The checkpoint is passed now and then, and throws to stop the run. */
  public Execution(
      Session session,
      String sql,
      CatalogCache.View catalog,
      LayoutHints hints,
      Runnable checkpoint) {
    this.session = session;
    this.zone = session.zone();
    this.catalog = catalog;
    this.hints = hints;
    this.callersCheckpoint = checkpoint;
    this.entry =
        session
            .queries()
            .add(
                SqlError.unchecked(UserGroupInformation::getCurrentUser).getShortUserName(),
                sql,
                session.queryMemory());
  }

  public Session session() {
    return session;
  }

  public Instant now() {
    return now;
  }

  /** The session's zone when the run started, which a SET may change while its rows are read. */
  public ZoneId zone() {
    return zone;
  }

  /** For a statement that is only described: its subqueries are taken to give NULL. */
  public void skipSubqueries() {
    runsSubqueries = false;
  }

  public boolean runsSubqueries() {
    return runsSubqueries;
  }

  public Symbols symbols() {
    return symbols;
  }

  public RunningQueries.Entry entry() {
    return entry;
  }

  public QueryContext newContext() {
    return QueryContext.of(zone, entry.memory(), this::checkCancelled)
        .reportingTo(conversions.failures());
  }

  public ConversionWarnings conversions() {
    return conversions;
  }

  /** Rows that are computed once, and kept until the run ends. */
  public SharedRows share(Supplier<Operator> source) {
    SharedRows rows = new SharedRows(source, newContext());
    sharedRows.add(rows);
    return rows;
  }

  /** Called for each SELECT that is analyzed. */
  public void countSelect(SourceLocation location) {
    checkCancelled();
    if (selects.incrementAndGet() > SqlLimits.MAX_SELECTS) {
      throw SqlErrorCode.TOO_COMPLEX.at(
          location,
          "With its views and WITH queries written out, a statement has at most "
              + SqlLimits.MAX_SELECTS
              + " SELECTs");
    }
  }

  /** Throws once the run has been asked to stop, or is past its timeout. */
  public void checkCancelled() {
    if (entry.isKilled()) {
      throw SqlErrorCode.CANCELLED.error("The statement was ended by KILL QUERY");
    }
    callersCheckpoint.run();
  }

  public boolean isCancelled() {
    try {
      checkCancelled();
      return false;
    } catch (SqlError cancelled) {
      return true;
    }
  }

  public synchronized Optional<StoredSet> find(Expr.Name name) {
    if (name.parts().size() > 1) {
      return Optional.empty();
    }
    return sets.computeIfAbsent(
        name.dotted().toLowerCase(Locale.ROOT),
        key ->
            SqlError.unchecked(() -> catalog.find(key))
                .map(set -> withLayoutHint(set, name.location())));
  }

  /** The statement that created a view. */
  public synchronized Optional<String> findView(Expr.Name name) {
    return views.computeIfAbsent(
        name.dotted().toLowerCase(Locale.ROOT),
        key -> SqlError.unchecked(() -> session.store().views().find(key)));
  }

  public StoredSet require(Expr.Name name) {
    return find(name).orElseThrow(() -> unknown("EventSet", name));
  }

  /** The error for a name that is not the kind of thing that was looked for. */
  public SqlError unknown(String kind, Expr.Name name) {
    String hint =
        SpellingSuggestions.hint(name.dotted(), SqlError.unchecked(session.store()::list));
    return SqlErrorCode.UNKNOWN_TABLE.at(
        name.location(), "There is no " + kind + " " + name.dotted() + hint);
  }

  /**
   * From now on, reads this set from its primary layout and with its current schema. A replica may
   * briefly show an old version of an event, until it is repaired.
   */
  public synchronized void readLatestOf(StoredSet set) {
    latestSchemas.put(set.name(), SqlError.unchecked(set::schema));
    sets.put(
        set.name(),
        Optional.of(
            set.withHint(set.admin().definition().primary().layout(), this::checkCancelled)));
  }

  public synchronized SetSchema schema(StoredSet set) {
    SetSchema latest = latestSchemas.get(set.name());
    return latest != null ? latest : SqlError.unchecked(() -> catalog.schema(set));
  }

  /** The names of a set's fields, or none for a user who may only write to it. */
  public synchronized Set<String> visibleFields(StoredSet set) {
    return visibleFields.computeIfAbsent(
        set.name(),
        name ->
            SqlError.unchecked(
                () -> AccessDenials.orElse(() -> catalog.schema(set).types().keySet(), Set.of())));
  }

  /** The sets that have been looked up, by name. */
  public synchronized List<StoredSet> sets() {
    return sets.values().stream()
        .flatMap(Optional::stream)
        .sorted(Comparator.comparing(StoredSet::name))
        .toList();
  }

  /** Whether the cached catalog that the run was planned from proves to be up to date. */
  public boolean isCatalogCurrent() {
    return SqlError.unchecked(catalog::isCurrent);
  }

  /**
   * Marks the point after which the statement cannot restart, because rows are about to be returned
   * or written. It throws if a field's type has already changed.
   */
  public void commitToTypes() {
    mayStartAgain = false;
    FieldTypeChanged change = typeChange;
    if (change != null) {
      throw change;
    }
  }

  /** Called from any thread when a read has widened a field's sampled type. */
  public void typeChanged(String field) {
    if (mayStartAgain) {
      typeChange = new FieldTypeChanged(field);
      throw typeChange;
    }
    warn(
        "The field "
            + field
            + " has gained values that its type cannot hold. This statement reads them as NULL, and the next one will not");
  }

  public List<String> warnings() {
    return Stream.concat(Stream.of(warnings.toArray(String[]::new)), conversions.list().stream())
        .toList();
  }

  public void warn(String message) {
    warnings.add(message);
  }

  /** Gives back the run's memory, and takes it off the list of running queries. Safe to repeat. */
  @Override
  public void close() {
    for (SharedRows rows = sharedRows.poll(); rows != null; rows = sharedRows.poll()) {
      rows.close();
    }
    session.queries().remove(entry);
  }

  private StoredSet withLayoutHint(StoredSet set, SourceLocation location) {
    Layout hint = hints.of(set.name());
    return SqlErrorCode.BAD_VALUE.guard(location, () -> set.withHint(hint, this::checkCancelled));
  }
}
