package io.egret.analyzer;

import static java.util.Objects.requireNonNull;

import io.egret.analyzer.scalar.Buckets;
import io.egret.analyzer.scope.Relation;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.vector.Type;
import io.egret.plan.AggregateExpression;
import io.egret.plan.Ordering;
import io.egret.plan.PlanNode.AggregateNode;
import io.egret.sql.Expr;
import io.egret.sql.SqlErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Builds the aggregation of a SELECT, and tracks the keys and aggregates that expressions above it
 * may use.
 */
final class Grouping {
  private final Map<Object, Value> values = new HashMap<>();
  private final Map<Reference, Expression> keys = new LinkedHashMap<>();
  private final Map<Reference, AggregateExpression> calls = new LinkedHashMap<>();
  private final List<GroupKey> syntax = new ArrayList<>();
  private final Relation input;
  private final Binder binder;
  private final GroupingSets sets;
  private final Reference setNumber;
  private final AggregateNode node;

  Grouping(
      Relation input,
      Binder binder,
      List<GroupKey> groupKeys,
      GroupingSets sets,
      List<Expr.Call> aggregates) {
    this.input = input;
    this.binder = binder;
    this.sets = sets;
    this.setNumber = binder.analyzer().symbols().add("grouping set", Type.BIGINT);
    groupKeys.forEach(this::addKey);
    aggregates.forEach(this::addAggregate);
    AggregateNode plain = new AggregateNode(input.plan(), keys, calls);
    this.node =
        sets.sets().size() == 1
            ? plain
            : sets.expand(plain, syntax.stream().map(GroupKey::expr).toList(), setNumber, binder);
  }

  Binder binder() {
    return binder.overGroups(values);
  }

  List<Reference> keys() {
    return List.copyOf(keys.keySet());
  }

  AggregateNode node() {
    return node;
  }

  /** Groups come in the order of their keys. */
  Relation rows() {
    return new Relation(node(), input.scope(), List.copyOf(node.keys().keySet()), true);
  }

  /**
   * A predicate that at least one of a group's events must pass for this value to be non-NULL. A
   * look-back uses it to skip events.
   */
  Expression neededFor(Expression value) {
    Set<Reference> read = Expressions.references(value);
    AggregateExpression call = read.size() == 1 ? calls.get(read.iterator().next()) : null;
    boolean isPlain =
        value instanceof Reference
            || (value instanceof Expression.Call conversion
                && conversion.function().name().startsWith("$to_")
                && conversion.children().get(0) instanceof Reference);
    return call == null || call.isCount() || !isPlain
        ? Expression.TRUE
        : Expressions.isNotNull(call.arguments().get(0));
  }

  private void addKey(GroupKey key) {
    if (!values.containsKey(binder.meaning(key.expr()))) {
      Reference column =
          binder
              .analyzer()
              .symbols()
              .add(
                  key.expr() instanceof Expr.Name name
                      ? name.dotted()
                      : key.expr().location().excerpt(),
                  key.value().type());
      keys.put(column, key.value().expression());
      syntax.add(key);
      key.spellings()
          .forEach(spelling -> values.put(binder.meaning(spelling), key.value().in(column)));
    }
  }

  private Value addAggregate(Expr.Call call) {
    Value value = values.get(binder.meaning(call));
    if (value == null) {
      value =
          call.isCallOf(AggregateCalls.BUCKET_RATE)
              ? perSecond(call, addAggregate((Expr.Call) call.arguments().get(0)))
              : aggregate(call);
      values.put(binder.meaning(call), value);
    }
    return value;
  }

  private Value aggregate(Expr.Call call) {
    if (call.isCallOf(AggregateCalls.GROUPING)) {
      return Value.of(sets.grouping(call, setNumber, binder));
    }
    if (binder.readsOnlyOuterRow(call)) {
      // The standard gives such an aggregate to the outer query.
      throw SqlErrorCode.UNSUPPORTED.at(
          call.location(),
          call.location().excerpt()
              + " aggregates only the outer query's columns; compute it there, in a derived table");
    }
    AggregateCalls.Bound bound =
        AggregateCalls.bind(
            call,
            binder,
            new AggregateCalls.Orders() {
              @Override
              public List<Expression> ofEvents() {
                return input.order().isEmpty()
                    ? List.of(binder.bind(input.scope().time(call.location())).expression())
                    : input.order();
              }

              @Override
              public List<Ordering> breakingTies(List<Ordering> terms) {
                return input.breakingTies(terms);
              }
            });
    Reference column =
        binder.analyzer().symbols().add(call.location().excerpt(), bound.call().type());
    calls.put(column, bound.call());
    return bound.result().apply(column);
  }

  private Value perSecond(Expr call, Value amount) {
    Coercions coercions = binder.coercions(call);
    return Value.of(
        coercions.call(
            "/",
            coercions.as(Type.DOUBLE, amount),
            Buckets.secondsOf(requireNonNull(syntax.get(0).buckets()), keys().get(0), coercions)));
  }
}
