package io.egret.analyzer.scope;

import com.google.common.collect.Sets;
import io.egret.event.Reserved;
import io.egret.sql.Expr;
import io.egret.sql.Query;
import io.egret.sql.SourceLocation;
import io.egret.sql.SpellingSuggestions;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The tables of a FROM clause, against which names resolve. */
public final class Scope {
  /** A table and its alias, which may be empty. */
  record Table(String alias, ColumnResolver columns, Role role) {}

  /**
   * How a table entered the scope. An unqualified name resolves to a time-joined or applied table
   * only if no table on its left has it.
   */
  enum Role {
    PLAIN,
    TIME_JOINED,
    APPLIED
  }

  private final List<Table> tables;

  /** The columns of USING, which {@code *} gives first. */
  private final List<NamedColumn> shared;

  /** The original columns that USING has merged. Only a qualified name reaches them. */
  private final Set<NamedColumn> hidden;

  private final Map<Object, NamedColumn> derived = new HashMap<>();

  /**
   * Names that the analyzer generated, each with its column, since a look-up by spelling might not
   * find that column.
   */
  private final IdentityHashMap<Expr.Name, NamedColumn> given = new IdentityHashMap<>();

  private final IdentityHashMap<Expr.Name, NamedColumn> resolved = new IdentityHashMap<>();

  public Scope(List<Table> tables) {
    this(tables, List.of(), Set.of());
  }

  private Scope(List<Table> tables, List<NamedColumn> shared, Set<NamedColumn> hidden) {
    this.tables = tables;
    this.shared = shared;
    this.hidden = hidden;
  }

  public static Scope of(String alias, ColumnResolver columns) {
    return new Scope(List.of(new Table(alias, columns, Role.PLAIN)));
  }

  /** Whether a name starts with the alias of one of the tables and goes on. */
  public boolean qualifies(Expr.Name name) {
    return name.parts().size() > 1 && !aliased(name.parts().get(0)).isEmpty();
  }

  public Scope plus(Scope right) {
    return new Scope(
        Stream.concat(tables.stream(), right.tables.stream()).toList(),
        Stream.concat(shared.stream(), right.shared.stream()).toList(),
        Sets.union(hidden, right.hidden).immutableCopy());
  }

  /** The scope after USING, in which each of these columns stands for two of those. */
  public Scope sharing(List<NamedColumn> columns, Set<NamedColumn> replaced) {
    return new Scope(
        tables,
        Stream.concat(
                columns.stream(), shared.stream().filter(column -> !replaced.contains(column)))
            .toList(),
        Sets.union(hidden, replaced).immutableCopy());
  }

  /**
   * A column that is computed from others. It is made once for each key, so that it has one
   * meaning.
   */
  public NamedColumn remember(Object key, Supplier<NamedColumn> maker) {
    return derived.computeIfAbsent(key, any -> maker.get());
  }

  public Scope plusApplied(String alias, ColumnResolver columns) {
    return plus(new Scope(List.of(new Table(alias, columns, Role.APPLIED))));
  }

  /** The same tables on the right of a time join. */
  public Scope timeJoined() {
    return new Scope(
        tables.stream()
            .map(table -> new Table(table.alias(), table.columns(), Role.TIME_JOINED))
            .toList(),
        shared,
        hidden);
  }

  public boolean isTimeJoined(NamedColumn column) {
    return tables.stream()
        .anyMatch(table -> table.role() == Role.TIME_JOINED && table.columns().owns(column));
  }

  /**
   * The columns that identify a series when a call has no OVER: the leftmost table's {@code _key}
   * or its equivalent.
   */
  public List<NamedColumn> series() {
    return tables.isEmpty() ? List.of() : tables.get(0).columns().series();
  }

  public List<Expr> seriesNames(SourceLocation location) {
    return series().stream().<Expr>map(column -> nameOf(column, location)).toList();
  }

  /** Whether any name can be a field of one of the tables. */
  public boolean isSchemaless() {
    return tables.stream().anyMatch(table -> table.columns() instanceof SetColumns);
  }

  public boolean owns(NamedColumn column) {
    return shared.contains(column)
        || tables.stream().anyMatch(table -> table.columns().owns(column));
  }

  public boolean knows(Expr.Name name) {
    return given.containsKey(name) || !candidates(name).isEmpty();
  }

  public NamedColumn resolve(Expr.Name name) {
    NamedColumn column = given.get(name);
    return column != null ? column : resolved.computeIfAbsent(name, this::lookUp);
  }

  /** The leftmost table's {@code _time}; failing that, the first column of times. */
  public Expr.Name time(SourceLocation location) {
    NamedColumn time =
        tables.stream()
            .flatMap(table -> table.columns().time().stream())
            .findFirst()
            .or(
                () ->
                    tables.stream()
                        .flatMap(table -> table.columns().all().stream())
                        .filter(column -> column.value().type().isDatetime())
                        .findFirst())
            .orElseThrow(
                () ->
                    SqlErrorCode.UNKNOWN_COLUMN.at(
                        location,
                        location.excerpt() + " needs a time; select _time in the derived table"));
    return nameOf(time, location);
  }

  /** The items that a star stands for. A label that is taken gets its table's alias in front. */
  public List<Query.Item> expand(Expr.Star star) {
    Expr.Name only = star.table();
    List<Query.Item> items = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (NamedColumn column : only == null ? shared : List.<NamedColumn>of()) {
      items.add(new Query.Item(nameOf(column, star.location()), column.label()));
    }
    for (Table table : only == null ? tables : aliased(only.dotted())) {
      List<NamedColumn> columns =
          table.columns().all().stream()
              .filter(column -> only != null || !hidden.contains(column))
              .toList();
      for (NamedColumn column : columns) {
        String label =
            taken.contains(column.label()) ? table.alias() + "." + column.label() : column.label();
        items.add(new Query.Item(nameOf(column, star.location()), label));
      }
      columns.forEach(column -> taken.add(column.label()));
    }
    if (items.isEmpty()) {
      throw SqlErrorCode.UNKNOWN_TABLE.at(
          star.location(), star.location().text() + " names no table of the FROM clause");
    }
    return items;
  }

  private Expr.Name nameOf(NamedColumn column, SourceLocation location) {
    Expr.Name name = new Expr.Name(List.of(column.label()), true, location);
    given.put(name, column);
    return name;
  }

  private NamedColumn lookUp(Expr.Name name) {
    List<NamedColumn> found = candidates(name);
    if (found.size() > 1 && !name.matches(Reserved.TIME) && !ColumnResolver.isTimeSynonym(name)) {
      throw SqlErrorCode.AMBIGUOUS_COLUMN.at(
          name.location(),
          "Several tables have "
              + name.dotted()
              + "; name one, as in "
              + tables.get(0).alias()
              + "."
              + name.location().text());
    }
    if (!found.isEmpty()) {
      return found.get(0);
    }
    boolean qualified = qualifies(name);
    List<Table> searched = qualified ? aliased(name.parts().get(0)) : tables;
    Expr.Name own = qualified ? name.withoutFirstPart() : name;
    return searched.stream()
        .flatMap(table -> table.columns().unknown(own).stream())
        .findFirst()
        .orElseThrow(
            () -> {
              List<String> names =
                  searched.stream().flatMap(table -> table.columns().names().stream()).toList();
              return SqlErrorCode.UNKNOWN_COLUMN.at(
                  name.location(),
                  "There is no column "
                      + name.dotted()
                      + SpellingSuggestions.hint(own.dotted(), names));
            });
  }

  /** A table's column goes before a nested field that is spelled the same. */
  private List<NamedColumn> candidates(Expr.Name name) {
    List<NamedColumn> qualified =
        name.parts().size() > 1
            ? aliased(name.parts().get(0)).stream()
                .flatMap(table -> table.columns().qualified(name.withoutFirstPart()).stream())
                .toList()
            : List.of();
    return qualified.isEmpty() ? known(name) : qualified;
  }

  private List<Table> aliased(String alias) {
    return tables.stream().filter(table -> table.alias().equalsIgnoreCase(alias)).toList();
  }

  private List<NamedColumn> known(Expr.Name name) {
    List<NamedColumn> found =
        new ArrayList<>(shared.stream().filter(column -> name.matches(column.label())).toList());
    for (Table table : tables) {
      if (found.isEmpty() || table.role() == Role.PLAIN) {
        table
            .columns()
            .known(name)
            .filter(column -> !hidden.contains(column))
            .ifPresent(found::add);
      }
    }
    return found;
  }
}
