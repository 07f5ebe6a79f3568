package io.egret.analyzer;

import static java.util.Objects.requireNonNull;

import io.egret.analyzer.scalar.Invocation;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.aggregate.AggregateCall;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.operator.analytic.AnalyticCall;
import io.egret.engine.operator.analytic.Frame;
import io.egret.engine.vector.Type;
import io.egret.plan.AggregateExpression;
import io.egret.plan.AnalyticExpression;
import io.egret.plan.Ordering;
import io.egret.sql.Expr;
import io.egret.sql.Modifiers;
import io.egret.sql.Query;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Binds one call of a window function, apart from its partition. */
final class WindowCalls {
  static final Map<String, String> HELP =
      Stream.of(
              "row_number(): the row's number in its partition, from 1",
              "rank(): the row number of the first of the row's peers",
              "dense_rank(): the number of the row's group of peers",
              "percent_rank(): the share of the other rows that come before the row's peers",
              "cume_dist(): the share of the rows up to the last of the row's peers",
              "ntile(n): which of n parts of equal size holds the row",
              "lag(x [, n [, default]]): x in the row n before, by default 1",
              "lead(x [, n [, default]]): x in the row n after, by default 1",
              "first_value(x): x in the frame's first row",
              "last_value(x): x in the frame's last row",
              "nth_value(x, n): x in the frame's nth row")
          .collect(
              Collectors.toUnmodifiableMap(
                  help -> help.substring(0, help.indexOf('(')), help -> help));

  /** Further than any frame reaches, and near enough for positions not to overflow. */
  private static final long FARTHEST = 1L << 60;

  /**
   * A bound call.
   *
   * @param order the window's ORDER BY
   * @param tellsPeersApart whether its result depends on the order among peers
   */
  record Bound(
      AnalyticExpression expression,
      Type type,
      Function<Reference, Value> result,
      List<Ordering> order,
      boolean tellsPeersApart) {}

  private final Expr.Call syntax;
  private final Modifiers.Over over;
  private final Binder binder;
  private final Coercions coercions;
  private final Reference position;

  /** The columns that the frame's bounds need come first. */
  private final List<Expression> inputs = new ArrayList<>();

  private List<Ordering> order;

  WindowCalls(Expr.Call syntax, Binder binder, Reference position) {
    this.syntax = syntax;
    this.over = requireNonNull(syntax.modifiers().over());
    this.binder = binder;
    this.coercions = binder.coercions(syntax);
    this.position = position;
    this.order = binder.order(over.order());
  }

  Bound bind() {
    String help = HELP.get(syntax.name());
    if (help == null || !syntax.modifiers().order().isEmpty()) {
      return aggregate();
    }
    if (syntax.modifiers().distinct() || syntax.modifiers().filter() != null) {
      throw SqlErrorCode.SYNTAX.at(
          syntax.location(),
          "Only an aggregate takes DISTINCT or FILTER, and " + syntax.name() + " is none");
    }
    Invocation call = binder.invocation(syntax);
    String example = Invocation.exampleIn(help);
    return switch (call.name()) {
      case "lag", "lead" -> shift(call.takes(1, 3, example), example);
      case "first_value", "last_value" ->
          nthValue(call.takes(1, 1, example).get(0), call.name().equals("first_value") ? 1 : -1);
      case "nth_value" ->
          nthValue(
              call.takes(2, 2, example).get(0),
              Math.min(FARTHEST, call.constantCount(1, 1, example)));
      case "ntile" ->
          plain(
              AnalyticExpression.of(
                  new AnalyticCall.Ntile(call.takes(1, 1, example).constantCount(0, 1, example))),
              Type.BIGINT,
              true);
      default -> {
        AnalyticCall.Ranking ranking =
            AnalyticCall.Ranking.valueOf(call.takes(0, 0, example).name().toUpperCase(Locale.ROOT));
        yield plain(
            AnalyticExpression.of(ranking),
            ranking.type(),
            ranking == AnalyticCall.Ranking.ROW_NUMBER);
      }
    };
  }

  private Bound plain(AnalyticExpression expression, Type type, boolean tellsPeersApart) {
    return new Bound(expression, type, Value::of, order, tellsPeersApart);
  }

  private Bound shift(Invocation call, String example) {
    long distance =
        call.arguments().size() == 1
            ? 1
            : Math.min(FARTHEST, call.constantCount(1, -FARTHEST, example));
    long rows = call.name().equals("lag") ? -distance : distance;
    if (syntax.modifiers().ignoreNulls()) {
      if (distance != 1 || call.arguments().size() == 3) {
        throw SqlErrorCode.UNSUPPORTED.at(
            call.location(), "With IGNORE NULLS, " + call.name() + " takes one argument");
      }
      Frame frame =
          rows < 0
              ? new Frame(new Frame.Unbounded(), new Frame.RowOffset(-1))
              : new Frame(new Frame.RowOffset(1), new Frame.Unbounded());
      return outermostValue(call.get(0), rows < 0, columns -> frame);
    }
    List<Expression> values =
        coercions.alike(
            call.arguments().size() == 3
                ? List.of(call.get(0), call.get(2))
                : List.of(call.get(0)));
    return plain(
        new AnalyticExpression(
            values,
            columns ->
                new AnalyticCall.Shift(
                    columns.get(0), rows, columns.size() == 1 ? -1 : columns.get(1))),
        values.get(0).type(),
        true);
  }

  private Bound nthValue(Value value, long n) {
    Function<List<Integer>, Frame> frame = frame();
    if (syntax.modifiers().ignoreNulls()) {
      if (n > 1) {
        throw SqlErrorCode.UNSUPPORTED.at(
            syntax.location(), "IGNORE NULLS goes with lag, lead, first_value and last_value");
      }
      return outermostValue(value, n < 0, frame);
    }
    inputs.add(value.expression());
    return plain(
        new AnalyticExpression(
            inputs,
            columns ->
                new AnalyticCall.NthValue(
                    columns.get(columns.size() - 1), n, frame.apply(columns))),
        value.type(),
        true);
  }

  /** The frame's first or last value that is not NULL. */
  private Bound outermostValue(Value value, boolean last, Function<List<Integer>, Frame> frame) {
    return overFrame(
        new AggregateCalls.Bound(
            AggregateExpression.of(last ? "last" : "first", value.expression(), position),
            Value::of),
        frame);
  }

  private Bound aggregate() {
    if (!AggregateCalls.isName(syntax.name())) {
      throw FunctionCatalog.names().contains(syntax.name())
          ? SqlErrorCode.UNSUPPORTED.at(
              syntax.location(),
              "Only a window function, an aggregate or a series function takes OVER, and "
                  + syntax.name()
                  + " is none")
          : FunctionCatalog.unknown(binder.invocation(syntax));
    }
    Function<List<Integer>, Frame> frame = frame();
    AggregateCalls.Bound bound =
        AggregateCalls.bind(
            syntax,
            binder,
            new AggregateCalls.Orders() {
              @Override
              public List<Expression> ofEvents() {
                return List.of(position);
              }

              @Override
              public List<Ordering> breakingTies(List<Ordering> terms) {
                return Stream.concat(terms.stream(), Ordering.of(ofEvents(), false).stream())
                    .toList();
              }
            });
    if (bound.call().distinct()) {
      throw SqlErrorCode.UNSUPPORTED.at(
          syntax.location(),
          "DISTINCT and mode do not go with OVER; group the rows in a derived table, or use approx_count_distinct");
    }
    return overFrame(bound, frame);
  }

  private Bound overFrame(AggregateCalls.Bound bound, Function<List<Integer>, Frame> frame) {
    AggregateExpression call = bound.call();
    int first = inputs.size();
    inputs.addAll(call.arguments());
    boolean countsRows = over.frame() != null && over.frame().unit() == Modifiers.Unit.ROWS;
    return new Bound(
        new AnalyticExpression(
            inputs,
            columns ->
                new AnalyticCall.Aggregate(
                    new AggregateCall(
                        call.function(), columns.subList(first, columns.size()), call.constants()),
                    frame.apply(columns))),
        call.type(),
        bound.result(),
        order,
        countsRows || inputs.contains(position));
  }

  /** Without a clause, the frame runs from the partition's start to the row's last peer. */
  private Function<List<Integer>, Frame> frame() {
    Modifiers.FrameClause clause = over.frame();
    if (clause == null) {
      return columns ->
          new Frame(
              new Frame.Unbounded(),
              order.isEmpty() ? new Frame.Unbounded() : new Frame.GroupOffset(0));
    }
    List<Modifiers.Bound> bounds = List.of(clause.start(), clause.end());
    List<Modifiers.Bound> byValue =
        bounds.stream()
            .filter(bound -> clause.unit() == Modifiers.Unit.RANGE && bound.offset() != null)
            .toList();
    if (!byValue.isEmpty()) {
      addKeyValues(byValue);
    }
    List<Function<List<Integer>, Frame.Bound>> ends = new ArrayList<>();
    for (Modifiers.Bound bound : bounds) {
      Frame.Bound fixed = byValue.contains(bound) ? null : boundOf(bound, clause.unit());
      ends.add(
          columns ->
              fixed != null ? fixed : new Frame.KeyValue(columns.get(byValue.indexOf(bound))));
    }
    return columns -> new Frame(ends.get(0).apply(columns), ends.get(1).apply(columns));
  }

  private Frame.Bound boundOf(Modifiers.Bound bound, Modifiers.Unit unit) {
    Expr offset = bound.offset();
    if (offset == null && bound.direction() != 0) {
      return new Frame.Unbounded();
    }
    long count =
        offset == null
            ? 0
            : bound.direction()
                * Math.min(FARTHEST, binder.analyzer().count(offset, "ROWS 2 PRECEDING"));
    return unit == Modifiers.Unit.ROWS ? new Frame.RowOffset(count) : new Frame.GroupOffset(count);
  }

  /** Computes the sort key's value at each bound, and gives the key their type. */
  private void addKeyValues(List<Modifiers.Bound> bounds) {
    if (order.size() != 1) {
      throw SqlErrorCode.SYNTAX.at(
          syntax.location(),
          "RANGE with an offset needs one term to order by, as in ORDER BY _time RANGE INTERVAL '5 minutes' PRECEDING");
    }
    Query.SortItem key = over.order().get(0);
    List<Value> values = new ArrayList<>();
    for (Modifiers.Bound bound : bounds) {
      Expr offset = requireNonNull(bound.offset());
      if (binder
          .constant(offset)
          .filter(
              length ->
                  length.value() instanceof String
                      || (length.value() instanceof Number number && number.doubleValue() >= 0))
          .isEmpty()) {
        throw SqlErrorCode.BAD_VALUE.at(
            offset.location(), "The offset of a frame is a constant of zero or more");
      }
      values.add(
          binder.bind(
              Expr.Call.of(
                  (bound.direction() > 0) == key.descending() ? "-" : "+",
                  offset.location(),
                  key.expr(),
                  offset)));
    }
    inputs.addAll(coercions.alike(values));
    order =
        List.of(
            new Ordering(
                coercions.as(inputs.get(0).type(), binder.bind(key.expr())),
                key.descending(),
                key.nullsLast()));
  }
}
