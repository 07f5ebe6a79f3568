package io.egret.analyzer;

import io.egret.analyzer.scope.NamedColumn;
import io.egret.engine.vector.Type;
import io.egret.event.Reserved;
import io.egret.sql.Expr;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Warns when a query groups or filters by a field that its series function is not partitioned by.
 * For example, {@code sum(delta(x))} grouped by {@code host} subtracts one host's value from
 * another's, unless {@code host} is part of the series key.
 */
final class SeriesWarnings {
  private final SeriesCall call;
  private final Binder binder;
  private final List<NamedColumn> partition;

  SeriesWarnings(SeriesCall call, List<Expr> series, Binder binder) {
    this.call = call;
    this.binder = binder;
    this.partition =
        series.stream()
            .flatMap(Expr::walk)
            .flatMap(expr -> binder.plainColumn(expr).stream())
            .toList();
  }

  void ofGrouping(List<Expr> keys) {
    varyingColumns(keys.stream())
        .forEach(
            name ->
                warn(
                    name,
                    "so grouping by " + name + " counts steps from one " + name + " to another"));
  }

  /** A series skips its NULLs anyway, so a filter that only drops those changes nothing. */
  void ofFilters(List<Expr> conditions) {
    Object dropsNulls =
        binder.meaning(
            new Expr.Call(
                Expr.Call.NOT,
                List.of(
                    new Expr.Call(
                        Expr.Call.IS_NULL, List.of(call.argument()), call.whole().location())),
                call.whole().location()));
    varyingColumns(
            conditions.stream().filter(condition -> !binder.meaning(condition).equals(dropsNulls)))
        .forEach(
            name ->
                warn(name, "so it bridges the events that the filter on " + name + " leaves out"));
  }

  private Stream<String> varyingColumns(Stream<Expr> expressions) {
    return expressions
        .flatMap(Expr::walk)
        .filter(expr -> binder.plainColumn(expr).filter(this::variesWithinSeries).isPresent())
        .map(expr -> expr.location().text())
        .distinct();
  }

  /**
   * Whether the column may vary within a series, and so deserves a warning. {@code _key} and the
   * fields that it is made of count as equivalent.
   */
  private boolean variesWithinSeries(NamedColumn column) {
    List<String> names = partition.stream().map(NamedColumn::sourceName).toList();
    boolean follows =
        column.sourceName().equals(Reserved.KEY)
            ? names.contains(Reserved.KEY)
                || (!column.keyFields().isEmpty() && names.containsAll(column.keyFields()))
            : column.keyFields().contains(column.sourceName()) && names.contains(Reserved.KEY);
    // A metric's series has all of its tags.
    boolean isTag =
        names.contains(Reserved.SERIES)
            || (names.contains(Reserved.KEY) && column.keyFields().contains(Reserved.SERIES));
    return !follows
        && !isTag
        && !names.contains(column.sourceName())
        && !binder.scope().isTimeJoined(column)
        && !column.value().is(Type.TIMESTAMP);
  }

  private void warn(String field, String effect) {
    String text = call.whole().location().excerpt();
    String series = partition.stream().map(NamedColumn::label).collect(Collectors.joining(", "));
    binder
        .analyzer()
        .execution()
        .warn(
            text
                + (series.isEmpty() ? " runs over one series" : " runs per " + series)
                + ", not per "
                + field
                + ", "
                + effect
                + ". If "
                + field
                + " names a series, write OVER (PARTITION BY "
                + (series.isEmpty() ? "" : series + ", ")
                + field
                + ") ("
                + call.whole().location()
                + ")");
  }
}
