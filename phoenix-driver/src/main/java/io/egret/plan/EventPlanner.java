package io.egret.plan;

import static java.util.Objects.requireNonNull;

import io.egret.function.Value;
import io.egret.operator.SeriesColumn;
import io.egret.sql.Expr;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Applies WHERE and the series functions, in this order: the conditions on the events themselves,
 * the functions, the time range, the conditions on the right side of a time join.
 */
final class EventPlanner {
  private final GroupBy groupBy;
  private final Binder columns;
  private final TimeBounds where;
  private final Expr time;
  private final List<Expr> early;
  private final List<Expr> late;
  private Binder binder;

  EventPlanner(List<Expr> conditions, GroupBy groupBy, Expr time, Binder binder) {
    this.groupBy = groupBy;
    this.time = time;
    this.columns = binder;
    this.binder = binder;
    this.where = TimeBounds.of(conditions, time, binder);
    Map<Boolean, List<Expr>> byEarly =
        where.others().stream()
            .collect(
                Collectors.partitioningBy(
                    condition ->
                        binder.readsOnly(
                            column -> !binder.scope().isTimeJoined(column), condition)));
    this.early = requireNonNull(byEarly.get(true));
    this.late = requireNonNull(byEarly.get(false));
  }

  /** The range stays out of the read's own conditions if some step looks outside it. */
  Events plan(Relation from, List<SeriesCall> calls, boolean looksOutside) {
    Relation rows = from.where(early, binder);
    if (!looksOutside) {
      rows = rows.where(where.bounds(), binder);
    }
    Timeline timeline = Timeline.of(rows, time, binder);
    for (SeriesCall call : calls) {
      if (!binder.isComputed(call.whole())) {
        timeline = withSeries(timeline, call);
      }
    }
    timeline = filtered(timeline);
    Stretch range = new Stretch(where.range());
    Plan plan = timeline.read(range, !calls.isEmpty() || groupBy.isWindows());
    Relation result =
        Relation.sealed(groupBy.markWindows(plan, timeline.time()), rows.scope(), rows.order());
    Optional<EventScan> bare = timeline.seeker().isPresent() ? rows.bareScan() : Optional.empty();
    return new Events(result, binder, bare, range, Optional.of(timeline));
  }

  private Timeline filtered(Timeline input) {
    return input.readBy(
        (stretch, ordered) ->
            Relation.sealed(input.read(stretch, ordered), columns.scope(), List::of)
                .where(late, columns)
                .plan());
  }

  private Timeline withSeries(Timeline input, SeriesCall call) {
    List<Expr> series = call.seriesIn(binder.scope());
    SeriesColumn column = call.bind(binder, input.time(), series);
    SeriesWarnings warnings = new SeriesWarnings(call, series, binder);
    warnings.ofGrouping(groupBy.others().stream().map(GroupKey::expr).toList());
    warnings.ofFilters(early);
    EventSeries step = new EventSeries(input, call, series, column, binder);
    binder = binder.with(call.whole(), Value.of(column.slot().term()));
    return input.readBy((stretch, ordered) -> step.read(stretch.times(), where.range()));
  }
}
