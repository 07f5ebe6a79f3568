package io.egret.plan;

import io.egret.function.Aggregates;
import io.egret.function.SeriesFunctions;
import io.egret.sql.Expr;
import io.egret.sql.Place;
import io.egret.sql.Problem;
import io.egret.sql.Query;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which time-series steps a block has, and plans its events accordingly. */
final class BlockEvents {
  private BlockEvents() {}

  /** Plans for the expressions of the select list, HAVING and ORDER BY. */
  static Events plan(
      Relation from,
      Binder binder,
      List<Expr> where,
      GroupBy groupBy,
      Query.@Nullable Fill fill,
      List<Expr> uses,
      boolean grouped) {
    List<Expr> fillCalls = GapFill.callsIn(uses);
    List<SeriesCall> series =
        SeriesCall.in(
            grouped
                ? Aggregates.in(uses).stream().flatMap(BlockEvents::aggregated).toList()
                : uses);
    Optional<Place> place =
        Stream.of(
                Stream.ofNullable(fill).map(Query.Fill::place),
                fillCalls.stream().map(Expr::place),
                uses.stream()
                    .flatMap(Expr::walk)
                    .filter(SeriesFunctions::isSeries)
                    .map(Expr::place),
                groupBy.timed().filter(key -> groupBy.isWindows()).stream()
                    .map(key -> key.expr().place()))
            .flatMap(Function.identity())
            .findFirst();
    if (place.isEmpty()) {
      return Events.plain(from.where(where, binder), binder);
    }
    if ((fill != null || !fillCalls.isEmpty()) && groupBy.buckets().isEmpty()) {
      throw Problem.GROUPING.at(
          place.get(),
          place.get().excerpt() + " needs time buckets to fill, as in GROUP BY time(5m)");
    }
    Expr time =
        groupBy
            .timed()
            .map(GroupKey::subject)
            .filter(Expr.Name.class::isInstance)
            .filter(any -> series.isEmpty())
            .orElseGet(() -> binder.scope().time(place.get()));
    if ((fill != null || !fillCalls.isEmpty())
        && !binder.meaning(time).equals(binder.meaning(groupBy.keys().get(0).subject()))) {
      throw Problem.GROUPING.at(
          place.get(),
          place.get().excerpt()
              + " needs buckets of the events' own time, as in GROUP BY time(5m)");
    }
    boolean looksOutside =
        GapFill.looksOutside(fill, fillCalls)
            || uses.stream().flatMap(Expr::walk).anyMatch(SeriesFunctions::looksBack);
    return new EventPlanner(where, groupBy, time, binder).plan(from, series, looksOutside);
  }

  private static Stream<Expr> aggregated(Expr aggregate) {
    return aggregate.isCallOf(Aggregates.BUCKET_RATE)
        ? aggregated(aggregate.arguments().get(0))
        : aggregate.arguments().stream();
  }
}
