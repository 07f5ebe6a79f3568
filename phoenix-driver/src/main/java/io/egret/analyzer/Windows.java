package io.egret.analyzer;

import static java.util.Objects.requireNonNull;

import io.egret.analyzer.scope.Relation;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Constant;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.vector.Type;
import io.egret.plan.AnalyticExpression;
import io.egret.plan.Ordering;
import io.egret.plan.PlanNode;
import io.egret.plan.PlanNode.AnalyticNode;
import io.egret.plan.PlanNode.SortNode;
import io.egret.plan.Projection;
import io.egret.plan.Symbols;
import io.egret.sql.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Plans the window functions over a relation. Calls with the same partition and order share a sort.
 */
final class Windows {
  /** The calls of one sort. */
  private static final class Group {
    final List<Expression> partition;
    final List<Ordering> order;
    final Map<Reference, AnalyticExpression> calls = new LinkedHashMap<>();
    boolean tellsPeersApart;

    Group(List<Expression> partition, List<Ordering> order) {
      this.partition = partition;
      this.order = order;
    }
  }

  private final Relation rows;
  private final Symbols symbols;
  private final Reference position;
  private final List<Group> groups = new ArrayList<>();

  /** The rows' own order breaks the ties of a window's. */
  Windows(Relation rows, Symbols symbols) {
    this.rows = rows;
    this.symbols = symbols;
    this.position = symbols.add("position", Type.BIGINT);
  }

  static boolean isWindow(Expr expr) {
    return expr instanceof Expr.Call call
        && call.modifiers().over() != null
        && !SeriesCall.isSeries(call);
  }

  /**
   * Binds the calls in some expressions, inner ones first, and returns a binder that has their
   * results.
   */
  Binder bind(List<Expr> expressions, Binder given) {
    Binder binder = given;
    for (Expr expr : expressions) {
      if (expr.walk().anyMatch(Windows::isWindow) && !binder.isComputed(expr)) {
        binder = bind(expr.children(), binder);
        binder = isWindow(expr) ? binder.with(expr, add((Expr.Call) expr, binder)) : binder;
      }
    }
    return binder;
  }

  PlanNode over(PlanNode input) {
    PlanNode plan = input;
    for (Group group : groups) {
      // What is computed before the sort can be computed in the region servers.
      Projection inputs = new Projection(symbols);
      UnaryOperator<Expression> column = inputs::addUnlessConstant;
      List<Expression> partition = group.partition.stream().map(column).toList();
      List<Ordering> sorted =
          Stream.concat(
                  Ordering.of(group.partition, false).stream(),
                  (group.tellsPeersApart ? rows.breakingTies(group.order) : group.order).stream())
              .map(term -> term.map(column))
              .filter(term -> !(term.expression() instanceof Constant))
              .distinct()
              .toList();
      Map<Reference, AnalyticExpression> calls = new LinkedHashMap<>();
      group.calls.forEach((result, call) -> calls.put(result, call.map(column)));
      List<Ordering> order = group.order.stream().map(term -> term.map(column)).toList();
      plan =
          new AnalyticNode(
              SortNode.of(inputs.over(plan), sorted), partition, order, position, calls);
    }
    return plan;
  }

  private Value add(Expr.Call call, Binder binder) {
    List<Expression> partition =
        requireNonNull(call.modifiers().over()).partition().stream()
            .map(key -> binder.bind(key).expression())
            .distinct()
            .toList();
    WindowCalls.Bound bound = new WindowCalls(call, binder, position).bind();
    Group group = groupFor(partition, bound);
    Reference result = symbols.add(call.location().excerpt(), bound.type());
    group.calls.put(result, bound.expression());
    group.tellsPeersApart |= bound.tellsPeersApart();
    return bound.result().apply(result);
  }

  /** A call can join a group only after all those whose results it uses. */
  private Group groupFor(List<Expression> partition, WindowCalls.Bound call) {
    Set<Reference> read = Expressions.references(call.expression().inputs());
    for (int i = groups.size() - 1;
        i >= 0 && Collections.disjoint(read, groups.get(i).calls.keySet());
        i--) {
      if (groups.get(i).partition.equals(partition) && groups.get(i).order.equals(call.order())) {
        return groups.get(i);
      }
    }
    groups.add(new Group(partition, call.order()));
    return groups.get(groups.size() - 1);
  }
}
