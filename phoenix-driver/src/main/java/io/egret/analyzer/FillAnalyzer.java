package io.egret.analyzer;

import static java.util.Objects.requireNonNull;

import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.operator.fill.FillMethod;
import io.egret.engine.operator.fill.GapFillSpec;
import io.egret.engine.vector.Type;
import io.egret.plan.History;
import io.egret.plan.LookBack;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.FillNode;
import io.egret.sql.Expr;
import io.egret.sql.Query;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans gap fill, with a filled column for each aggregate and for each call of a fill function. */
final class FillAnalyzer {
  private static final String FORMS =
      "FILL(NULL), FILL(PREVIOUS), FILL(LINEAR) or a constant, as in FILL(0)";

  private final AnalyzedEvents events;
  private final Grouping grouping;
  private final History history;
  private final SourceLocation buckets;
  private final Map<Reference, LookBack> columns = new LinkedHashMap<>();
  private final List<GapFillSpec.Column> methods = new ArrayList<>();
  private Binder binder;

  FillAnalyzer(AnalyzedEvents events, Grouping grouping, History history, SourceLocation buckets) {
    this.events = events;
    this.grouping = grouping;
    this.history = history;
    this.buckets = buckets;
    this.binder = grouping.binder();
  }

  /** A binder for the filled rows. */
  Binder binder() {
    return binder;
  }

  PlanNode plan(Query.@Nullable Fill fill, List<Expr> calls, List<Expr.Call> aggregates) {
    Expr with = fill == null ? new Expr.Literal(null, calls.get(0).location()) : fill.with();
    Optional<FillMethod> method = FillCalls.named(with);
    Value constant = method.isPresent() ? Value.constant(null) : constant(with);
    Set<Object> done = new HashSet<>();
    aggregates.stream()
        .filter(call -> done.add(binder.meaning(call)))
        .forEach(call -> fillAggregate(call, method.orElse(FillMethod.CONSTANT), constant));
    calls.stream().filter(call -> done.add(binder.meaning(call))).forEach(this::fillCall);
    List<Reference> keys = grouping.keys();
    GapFillSpec spec =
        new GapFillSpec(
            requireNonNull(history.buckets()),
            events.range(),
            Expressions.typesOf(keys.subList(1, keys.size())),
            methods,
            buckets.excerpt());
    return binder
        .analyzer()
        .coercions(buckets)
        .guard(
            () -> {
              spec.checkBounds();
              return new FillNode(
                  grouping.node(),
                  keys,
                  columns,
                  spec,
                  history,
                  fill != null && fill.allKeys(),
                  Stream.concat(
                          Stream.ofNullable(fill).map(Query.Fill::location),
                          calls.stream().map(Expr::location))
                      .map(SourceLocation::excerpt)
                      .distinct()
                      .collect(Collectors.joining(", ", "gap fill: ", "")));
            });
  }

  private Value constant(Expr with) {
    return Value.of(
        events
            .binder()
            .constant(with)
            .orElseThrow(
                () ->
                    SqlErrorCode.BAD_VALUE.at(
                        with.location(),
                        with.location().excerpt() + " is no way to fill; write " + FORMS)));
  }

  /**
   * Fills one aggregate. Counts are filled with 0. A method that does not suit the type, such as
   * LINEAR for text, leaves NULL.
   */
  private void fillAggregate(Expr call, FillMethod method, Value constant) {
    Value value = grouping.binder().bind(call);
    if (AggregateCalls.isCount(call)) {
      add(call, value, FillMethod.CONSTANT, 0L);
    } else if (method == FillMethod.PREVIOUS
        || (method == FillMethod.LINEAR && value.type().isNumber())) {
      add(call, value, method, null);
    } else if (value.is(constant.type()) || (isNumberOrText(value) && isNumberOrText(constant))) {
      List<Expression> alike = binder.coercions(call).alike(List.of(value, constant));
      add(
          call,
          Value.of(alike.get(0)),
          FillMethod.CONSTANT,
          binder.analyzer().valueOf(alike.get(1)));
    } else {
      add(call, value, FillMethod.CONSTANT, null);
    }
  }

  private static boolean isNumberOrText(Value value) {
    return value.type().isNumber() || value.type().isText();
  }

  private void fillCall(Expr call) {
    if (call.arguments().size() != 1
        || !FillCalls.in(call.arguments()).isEmpty()
        || !SeriesCall.in(call.arguments()).isEmpty()) {
      throw SqlErrorCode.GROUPING.at(
          call.location(),
          call.location().excerpt()
              + " must fill one field or aggregate, as in prepolation(x) or interpolate(avg(x)); a series function goes outside, as in ema(prepolation(x), 5)");
    }
    add(
        call,
        grouping.binder().bind(call.arguments().get(0)),
        FillCalls.of(call).orElseThrow(),
        null);
  }

  private void add(Expr shown, Value given, FillMethod method, @Nullable Object constant) {
    Expression value =
        method == FillMethod.LINEAR
            ? binder.coercions(shown).as(Type.DOUBLE, given)
            : given.expression();
    Reference column = binder.analyzer().symbols().add(shown.location().excerpt(), value.type());
    columns.put(column, new LookBack(history, value, grouping.neededFor(value)));
    methods.add(new GapFillSpec.Column(value.type(), method, constant));
    binder = binder.with(shown, Value.of(column));
  }
}
