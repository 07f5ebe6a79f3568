package io.egret.analyzer.scope;

import io.egret.event.Reserved;
import io.egret.sql.Expr;
import io.egret.sql.SqlErrorCode;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Resolves names to the columns of one table. */
public class ColumnResolver {
  private static final String TIME_SYNONYM = "timestamp";

  private final List<NamedColumn> listed;
  private final List<NamedColumn> series;

  ColumnResolver(List<NamedColumn> listed) {
    this(listed, List.of());
  }

  /** The columns that name a row's series need not be listed. */
  ColumnResolver(List<NamedColumn> listed, List<NamedColumn> series) {
    this.listed = listed;
    this.series = series;
  }

  /** Whether it is the bare word that means {@code _time}. */
  public static boolean isTimeSynonym(Expr.Name name) {
    return !name.quoted() && name.matches(TIME_SYNONYM);
  }

  /**
   * Finds the known name that is spelled exactly like this one. Failing that, an unquoted name
   * matches in any case, provided that only one name does.
   */
  public static Optional<String> match(Expr.Name name, Collection<String> known) {
    if (known.contains(name.dotted())) {
      return Optional.of(name.dotted());
    }
    List<String> alike = known.stream().filter(name::matches).distinct().toList();
    return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }

  /** What {@code *} gives. */
  List<NamedColumn> all() {
    return listed;
  }

  Collection<String> names() {
    return listed.stream().map(NamedColumn::label).toList();
  }

  Optional<NamedColumn> known(Expr.Name name) {
    boolean meansTime = isTimeSynonym(name) || name.matches(Reserved.TIME);
    return match(name, names())
        .flatMap(label -> labelled(label, name))
        .or(() -> meansTime ? time() : Optional.empty());
  }

  /** The same for a name that stood after this table's alias. */
  Optional<NamedColumn> qualified(Expr.Name name) {
    return known(name);
  }

  /** The column for a name that is not known, which only a schemaless table has. */
  Optional<NamedColumn> unknown(Expr.Name name) {
    return Optional.empty();
  }

  Optional<NamedColumn> time() {
    return Stream.of(Reserved.TIME, TIME_SYNONYM)
        .flatMap(label -> listed.stream().filter(column -> column.label().equalsIgnoreCase(label)))
        .findFirst();
  }

  /** The columns that name a row's series. Without any, all rows are one series. */
  List<NamedColumn> series() {
    List<NamedColumn> named =
        Stream.of(Reserved.KEY, Reserved.SERIES)
            .flatMap(
                label -> listed.stream().filter(column -> column.label().equals(label)).limit(1))
            .toList();
    return named.isEmpty() ? series : named;
  }

  boolean owns(NamedColumn column) {
    return listed.contains(column) || series.contains(column);
  }

  private Optional<NamedColumn> labelled(String label, Expr.Name name) {
    List<NamedColumn> found =
        listed.stream().filter(column -> column.label().equals(label)).toList();
    if (found.size() > 1) {
      throw SqlErrorCode.AMBIGUOUS_COLUMN.at(
          name.location(), "Several columns are labelled " + label + "; tell them apart with AS");
    }
    return found.stream().findFirst();
  }
}
