package io.egret.analyzer;

import io.egret.analyzer.scalar.Comparisons;
import io.egret.analyzer.scalar.TimeArithmetic;
import io.egret.analyzer.scope.Relation;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.ComparisonOperator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expressions;
import io.egret.engine.vector.Type;
import io.egret.plan.History;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.FilterNode;
import io.egret.plan.PlanNode.TimeJoinNode;
import io.egret.plan.TimeMatch;
import io.egret.sql.Expr;
import io.egret.sql.From;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Analyzes TIME JOIN and ASOF JOIN. An equality in ON is either a join key, if it compares the two
 * sides, or a filter on the right side.
 */
final class TimeJoins {
  private final Relation left;
  private final Relation right;
  private final Binder binder;
  private final SourceLocation location;
  private final List<Expression> leftKeys = new ArrayList<>();
  private final List<Expression> rightKeys = new ArrayList<>();
  private final List<Expr> rightFilters = new ArrayList<>();

  private TimeJoins(Relation left, Relation right, Analyzer analyzer, SourceLocation location) {
    this.left = left;
    this.right = right;
    this.location = location;
    this.binder = new Binder(analyzer, left.scope().plus(right.scope().timeJoined()));
  }

  static Relation of(From.TimeJoin syntax, Relation left, Relation right, Analyzer analyzer) {
    return new TimeJoins(left, right, analyzer, syntax.location()).timeJoin(syntax);
  }

  static Relation of(From.AsOfJoin syntax, Relation left, Relation right, Analyzer analyzer) {
    return new TimeJoins(left, right, analyzer, syntax.location()).asOfJoin(syntax);
  }

  private Relation timeJoin(From.TimeJoin syntax) {
    for (Expr condition : syntax.on()) {
      if (!condition.isCallOf("=")) {
        throw SqlErrorCode.UNSUPPORTED.at(
            condition.location(),
            "The ON of a time join takes only equalities, as in ON a.x = b.x; it compares the times by itself, and BEFORE or WITHIN 1h changes how. For "
                + condition.location().excerpt()
                + ", use an ASOF JOIN or filter the right side in a derived table");
      }
      add(condition);
    }
    Binder own = new Binder(binder.analyzer(), right.scope());
    List<Expression> order = left.orderBy(timeOf(left));
    List<Expression> series =
        syntax.on().isEmpty()
            ? right.scope().seriesNames(location).stream()
                .map(name -> own.bind(name).expression())
                .toList()
            : List.of();
    String warning =
        "The right side of "
            + location.excerpt()
            + " has several keys, so each event gets the last of whichever key; choose with ON a._key = b._key or ON b._key = 'name' ("
            + location
            + ")";
    String description =
        describe(syntax.on())
            + (syntax.strict() ? ": the last event before" : ": the last event at or before")
            + (syntax.within() == null ? "" : ", within " + syntax.within().location().excerpt());
    TimeMatch match =
        new TimeMatch(
            order,
            leftKeys,
            rightKeys,
            earliest(order.get(0), syntax.within()),
            syntax.strict(),
            series,
            warning,
            description);
    return new Relation(join(timeOf(right), match), binder.scope(), order, true);
  }

  /**
   * Plans an ASOF JOIN as a time join. Values that are not times are mapped to times in the same
   * order, which is reversed if the join looks forward.
   */
  private Relation asOfJoin(From.AsOfJoin syntax) {
    List<Expr> inequalities =
        syntax.on().stream()
            .filter(condition -> !condition.isCallOf("=") && !isOf(right, condition))
            .toList();
    syntax.on().stream().filter(condition -> !inequalities.contains(condition)).forEach(this::add);
    ComparisonOperator written =
        inequalities.size() == 1 && inequalities.get(0) instanceof Expr.Call call
            ? ComparisonOperator.of(call.name()).orElse(null)
            : null;
    if (written == null || written == ComparisonOperator.NOT_EQUAL) {
      throw SqlErrorCode.UNSUPPORTED.at(
          location,
          "The ON of an ASOF JOIN takes equalities and one inequality, as in ON a.k = b.k AND a._time >= b._time");
    }
    Expr inequality = inequalities.get(0);
    ComparisonOperator operator = leftSideOf(inequality) == 0 ? written : written.flipped();
    List<Expression> times =
        keysOf(inequality).stream()
            .map(key -> asTime(key, operator.holds(-1), binder.coercions(inequality)))
            .toList();
    PlanNode plan =
        join(
            times.get(1),
            new TimeMatch(
                left.orderBy(times.get(0)),
                leftKeys,
                rightKeys,
                null,
                !operator.holds(0),
                List.of(),
                "",
                describe(syntax.on())));
    return new Relation(
        syntax.keepsLeft() ? plan : new FilterNode(plan, Expressions.isNotNull(times.get(1))),
        binder.scope(),
        left.order(),
        false);
  }

  private static Expression asTime(Expression key, boolean reversed, Coercions coercions) {
    if (key.type() == Type.TIMESTAMP && !reversed) {
      return key;
    }
    Expression ordinal =
        coercions.call(
            "$ordinal", key.type().isLong() ? key : coercions.as(Type.DOUBLE, Value.of(key)));
    return coercions.call(
        "$to_timestamp",
        reversed ? coercions.call("-", Expressions.constant(-1L), ordinal) : ordinal);
  }

  private PlanNode join(Expression rightTime, TimeMatch match) {
    return new TimeJoinNode(
        left.plan(),
        new History(right.where(rightFilters, binder::condition).plan(), right.orderBy(rightTime)),
        match);
  }

  private void add(Expr condition) {
    if (isOf(right, condition)) {
      rightFilters.add(condition);
    } else {
      List<Expression> keys = keysOf(condition);
      leftKeys.add(keys.get(0));
      rightKeys.add(keys.get(1));
    }
  }

  /** The sides of a comparison, the left table's first. */
  private List<Expression> keysOf(Expr comparison) {
    int first = leftSideOf(comparison);
    return new Comparisons(binder.coercions(comparison))
        .keys(
            binder.bind(comparison.arguments().get(first)),
            binder.bind(comparison.arguments().get(1 - first)));
  }

  private int leftSideOf(Expr comparison) {
    List<Expr> sides = comparison.arguments();
    return IntStream.range(0, 2)
        .filter(side -> isOf(left, sides.get(side)) && isOf(right, sides.get(1 - side)))
        .findFirst()
        .orElseThrow(
            () ->
                SqlErrorCode.UNSUPPORTED.at(
                    comparison.location(),
                    comparison.location().excerpt()
                        + " must compare the left side with the right; name the tables, as in ON a.x = b.x"));
  }

  private boolean isOf(Relation side, Expr expr) {
    return binder.readsOnly(side.scope()::owns, expr);
  }

  private Expression timeOf(Relation side) {
    Expr time = side.scope().time(location);
    return binder.coercions(time).asTime(new Binder(binder.analyzer(), side.scope()).bind(time));
  }

  private @Nullable Expression earliest(Expression time, @Nullable Expr within) {
    if (within == null) {
      return null;
    }
    TimeArithmetic arithmetic = new TimeArithmetic(binder.coercions(within));
    Value width = within.walk().anyMatch(Expr.Name.class::isInstance) ? null : binder.bind(within);
    if (width == null || !(TimeArithmetic.isInterval(width) || width.constantText().isPresent())) {
      throw SqlErrorCode.BAD_VALUE.at(
          within.location(),
          within.location().excerpt() + " is no width; write one like WITHIN 90d");
    }
    return arithmetic.bind("-", Value.of(time), arithmetic.asInterval(width)).expression();
  }

  private static String describe(List<Expr> on) {
    return "time join"
        + (on.isEmpty()
            ? ""
            : on.stream()
                .map(condition -> condition.location().excerpt())
                .collect(Collectors.joining(", ", " on ", "")));
  }
}
