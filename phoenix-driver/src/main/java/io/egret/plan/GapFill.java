package io.egret.plan;

import io.egret.function.Aggregates;
import io.egret.function.FillMethod;
import io.egret.function.Value;
import io.egret.operator.Filling;
import io.egret.operator.GapFiller;
import io.egret.operator.Grid;
import io.egret.operator.LinearFilling;
import io.egret.operator.Point;
import io.egret.operator.PreviousFilling;
import io.egret.row.Rows;
import io.egret.row.Slot;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.Place;
import io.egret.sql.Problem;
import io.egret.sql.Query;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans gap fill: each aggregate, and each call of a fill function, gets a column that is filled.
 */
final class GapFill {
  private static final String FORMS =
      "FILL(NULL), FILL(PREVIOUS), FILL(LINEAR) or a constant, as in FILL(0)";

  private final Events events;
  private final Grouping grouping;
  private final GroupBy groupBy;
  private final Execution execution;
  private final OuterBuckets outer;
  private final Slot bucket;
  private final Map<Slot, Term> computed = new LinkedHashMap<>();
  private final List<Supplier<Filling>> fillings = new ArrayList<>();
  private Binder binder;
  private boolean looksAhead;

  GapFill(Events events, Grouping grouping, GroupBy groupBy) {
    this.events = events;
    this.grouping = grouping;
    this.groupBy = groupBy;
    this.execution = events.binder().execution();
    this.outer = new OuterBuckets(events, grouping, groupBy);
    this.bucket = grouping.slotOf(groupBy.keys().get(0));
    this.binder = grouping.binder();
  }

  /** The calls of fill functions that are in no aggregate. */
  static List<Expr> callsIn(List<Expr> expressions) {
    return expressions.stream()
        .filter(expr -> !Aggregates.isAggregate(expr))
        .flatMap(
            expr ->
                FillMethod.of(expr).isPresent()
                    ? Stream.of(expr)
                    : callsIn(expr.arguments()).stream())
        .toList();
  }

  /** Whether any gap takes its value, or any group its place, from outside the range. */
  static boolean looksOutside(Query.@Nullable Fill fill, List<Expr> calls) {
    return (fill != null && (fill.allKeys() || FillMethod.named(fill.with()).isPresent()))
        || calls.stream().anyMatch(call -> FillMethod.of(call).orElseThrow() != FillMethod.NULL);
  }

  /** A binder for the filled rows. */
  Binder binder() {
    return binder;
  }

  Plan plan(Plan groups, Query.@Nullable Fill fill, List<Expr> calls, List<Expr.Call> aggregates) {
    Expr with = fill == null ? new Expr.Literal(null, calls.get(0).place()) : fill.with();
    Set<Object> done = new HashSet<>();
    Optional<FillMethod> method = FillMethod.named(with);
    Value constant = method.isPresent() ? Value.constant(null) : constant(with);
    aggregates.stream()
        .filter(call -> done.add(binder.meaning(call)))
        .forEach(call -> fillAggregate(call, method.orElse(FillMethod.NULL), constant));
    calls.stream().filter(call -> done.add(binder.meaning(call))).forEach(this::fillCall);

    Grid grid =
        new Grid(
            groupBy.buckets().orElseThrow(),
            events.range().times(),
            groupBy.keys().get(0).expr().place());
    grid.checkBounds();
    GapFiller.Shape shape =
        new GapFiller.Shape(
            bucket,
            groupBy.others().stream().map(grouping::slotOf).toList(),
            groupBy.others().stream().map(key -> grouping.valueOf(key).sortable()).toList(),
            () -> fillings.stream().map(Supplier::get).toList(),
            looksAhead);
    Supplier<Rows> earlierGroups =
        fill != null && fill.allKeys() ? earlierGroups(fill.place()) : () -> Rows.of(List.of());
    Plan input = groups.computing(computed);
    String step =
        "client gap fill: "
            + Stream.concat(
                    Stream.ofNullable(fill).map(Query.Fill::place), calls.stream().map(Expr::place))
                .map(Place::excerpt)
                .distinct()
                .collect(Collectors.joining(", "));
    return Plan.of(
        () -> {
          GapFiller filler = new GapFiller(execution.session().engine(), shape, grid);
          earlierGroups.get().drain(filler::include);
          return filler.fill(input.open());
        },
        input.then(step, rows -> rows)::explain);
  }

  private Value constant(Expr with) {
    if (events.binder().constant(with).isEmpty()) {
      throw Problem.BAD_VALUE.at(
          with.place(), with.place().excerpt() + " is no way to fill; write " + FORMS);
    }
    return events.binder().bind(with);
  }

  /** FILL leaves NULL where it does not suit a column, as a line does not suit text. */
  private void fillAggregate(Expr call, FillMethod method, Value constant) {
    Value value = grouping.binder().bind(call);
    if (Aggregates.isCount(call)) {
      fillWith(call, value, 0L);
    } else if (method == FillMethod.PREVIOUS
        || (method == FillMethod.LINEAR && value.type().isNumber())) {
      fillFromNeighbours(call, call, value, method);
    } else if (value.is(constant.type()) || (isNumberOrText(value) && isNumberOrText(constant))) {
      List<Value> alike = binder.use(call).alike(List.of(value, constant));
      fillWith(call, alike.get(0), alike.get(1).term().value());
    }
  }

  private static boolean isNumberOrText(Value value) {
    return value.type().isNumber() || value.is(SqlType.VARCHAR);
  }

  private void fillCall(Expr call) {
    if (call.arguments().size() != 1
        || !callsIn(call.arguments()).isEmpty()
        || !SeriesCall.in(call.arguments()).isEmpty()) {
      throw Problem.GROUPING.at(
          call.place(),
          call.place().excerpt()
              + " must fill one field or aggregate, as in prepolation(x) or interpolate(avg(x)); a series function goes outside, as in ema(prepolation(x), 5)");
    }
    Expr argument = call.arguments().get(0);
    Value value = grouping.binder().bind(argument);
    FillMethod method = FillMethod.of(call).orElseThrow();
    if (method == FillMethod.NULL) {
      fillWith(call, value, null);
    } else {
      fillFromNeighbours(call, argument, value, method);
    }
  }

  private void fillWith(Expr shown, Value value, @Nullable Object constant) {
    Filling filling = new Filling.Constant(column(shown, value), constant);
    fillings.add(() -> filling);
  }

  private void fillFromNeighbours(Expr shown, Expr source, Value given, FillMethod method) {
    Value value =
        method == FillMethod.LINEAR ? Value.of(binder.use(shown).as(SqlType.DOUBLE, given)) : given;
    Slot slot = column(shown, value);
    Point.Search earlier = outer.earlier(source, value.term());
    if (method == FillMethod.PREVIOUS) {
      fillings.add(() -> new PreviousFilling(slot, earlier));
      return;
    }
    LinearFilling.Setup setup =
        new LinearFilling.Setup(
            slot,
            bucket.term(),
            execution.newSlot(SqlType.TIMESTAMP),
            execution.newSlot(SqlType.DOUBLE),
            earlier,
            outer.later(source, value.term()));
    fillings.add(() -> new LinearFilling(setup));
    looksAhead = true;
  }

  private Slot column(Expr shown, Value value) {
    Slot slot = execution.newSlot(value.type());
    computed.put(slot, value.term());
    binder = binder.with(shown, value.in(slot));
    return slot;
  }

  /** A row with the keys of each group that has events before the range. */
  private Supplier<Rows> earlierGroups(Place place) {
    Expr.Call count = new Expr.Call("count", List.of(), place);
    Grouping earlier = new Grouping(events, groupBy.others(), List.of(count));
    Term counted = earlier.binder().bind(count).term();
    Map<Slot, Term> keys = new LinkedHashMap<>();
    groupBy.others().forEach(key -> keys.put(grouping.slotOf(key), earlier.valueOf(key).term()));
    Stretch before = new Stretch(Stretch.before(events.range().times().start()));
    return Plan.of(
                () ->
                    earlier
                        .over(before)
                        .filter(row -> !Long.valueOf(0).equals(counted.evaluate(row))),
                List::of)
            .computing(keys)
        ::open;
  }
}
