package io.egret.plan;

import io.egret.event.Reserved;
import io.egret.function.Aggregates;
import io.egret.function.Buckets;
import io.egret.function.Functions;
import io.egret.function.Invocation;
import io.egret.function.Use;
import io.egret.function.Value;
import io.egret.query.TypedColumn;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.Expr.Call;
import io.egret.sql.Problem;
import io.egret.time.Width;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Turns expressions into terms over a scope's rows, or over groups of those. */
final class Binder {
  private final Planner planner;
  private final Scope scope;
  private final Map<Object, Value> computed;
  private final boolean grouped;
  // A subquery runs once, however often its condition is looked at.
  private final IdentityHashMap<Expr, Value> subqueries = new IdentityHashMap<>();

  Binder(Planner planner, Scope scope) {
    this(planner, scope, Map.of(), false);
  }

  private Binder(Planner planner, Scope scope, Map<Object, Value> computed, boolean grouped) {
    this.computed = computed;
    this.planner = planner;
    this.scope = scope;
    this.grouped = grouped;
  }

  /** A binder for groups, which have only these keys and aggregates, by their {@link #meaning}. */
  Binder overGroups(Map<Object, Value> values) {
    return new Binder(planner, scope, values, true);
  }

  /** A binder for rows into which a step has computed this expression. */
  Binder with(Expr expr, Value value) {
    Map<Object, Value> values = new HashMap<>(computed);
    values.put(meaning(expr), value);
    return new Binder(planner, scope, values, grouped);
  }

  Execution execution() {
    return planner.execution();
  }

  Scope scope() {
    return scope;
  }

  Use use(Expr expr) {
    return planner.execution().use(expr.place());
  }

  Value bind(Expr expr) {
    Value known = computed.isEmpty() ? null : computed.get(meaning(expr));
    if (known != null) {
      return known;
    }
    if (expr instanceof Expr.Literal literal) {
      if (literal.value() instanceof Width) {
        throw Problem.TYPE_MISMATCH.at(
            expr.place(),
            expr.place().text() + " is a width, for use as in time(5m) or now() - 5m");
      }
      return Value.constant(literal.value());
    }
    if (expr instanceof Expr.Name name) {
      return column(name);
    }
    if (expr instanceof Call call && !call.isCallOf(Call.EXISTS) && !call.isCallOf(Call.ANY)) {
      return call(call);
    }
    return subqueries.computeIfAbsent(expr, test -> SubqueryLookup.bind(test, this, planner));
  }

  Term condition(Expr expr) {
    return use(expr).asBoolean(bind(expr));
  }

  Invocation invocation(Call call) {
    List<Value> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      if (argument.isCallOf(Call.OVER)) {
        throw Misplaced.over(call);
      }
      if (Functions.takesWidth(call.name())
          && argument instanceof Expr.Literal literal
          && literal.value() instanceof Width) {
        arguments.add(Value.of(Term.constant(Functions.WIDTH, literal.value())));
      } else {
        arguments.add(bind(argument));
      }
    }
    Session session = planner.execution().session();
    return new Invocation(
        call, arguments, session.zone(), planner.execution().now(), session.engine().functions());
  }

  /** The expression's term, if it is the same for all rows. */
  Optional<Term> constant(Expr expr) {
    return expr.walk().anyMatch(Expr.Name.class::isInstance)
        ? Optional.empty()
        : Optional.of(bind(expr).term()).filter(Term::isConstant);
  }

  /** The column that the expression merely names. */
  Optional<Column> plainColumn(Expr expr) {
    return !grouped && expr instanceof Expr.Name name
        ? Optional.of(resolve(name))
        : Optional.empty();
  }

  /** The same, as a source knows it, if it is that source's. */
  Optional<TypedColumn> columnIn(Plan source, Expr expr) {
    return plainColumn(expr).flatMap(column -> column.in(source));
  }

  /** Whether the expression is just the {@code _time} of that source. */
  boolean isTimeOf(Plan source, Expr expr) {
    return columnIn(source, expr).filter(column -> column.name().equals(Reserved.TIME)).isPresent();
  }

  /** Whether the rows hold the expression already, as groups do their keys and aggregates. */
  boolean isComputed(Expr expr) {
    return !computed.isEmpty() && computed.containsKey(meaning(expr));
  }

  /** Whether all columns that the expression reads, through its subqueries too, pass the test. */
  boolean readsOnly(Predicate<Column> test, Expr expr) {
    return expr.walk()
        .allMatch(
            part ->
                part instanceof Expr.Subquery subquery
                    ? Correlation.of(subquery.query(), scope).outerSides().stream()
                        .allMatch(side -> readsOnly(test, side))
                    : plainColumn(part).map(test::test).orElse(true));
  }

  /** Something that is equal for two spellings of one expression. */
  Object meaning(Expr expr) {
    if (expr instanceof Expr.Name name) {
      return resolve(name);
    }
    if (expr instanceof Call call) {
      return List.of(call.name(), call.arguments().stream().map(this::meaning).toList());
    }
    return expr instanceof Expr.Literal literal ? Optional.ofNullable(literal.value()) : expr;
  }

  private Column resolve(Expr.Name name) {
    if (planner.isOfEnclosingQuery(name)
        && !Scope.isQualified(name, scope.aliases())
        && !scope.knows(name)) {
      throw SubqueryLookup.unsupported(name);
    }
    return scope.resolve(name);
  }

  private Value column(Expr.Name name) {
    if (grouped) {
      throw Problem.GROUPING.at(
          name.place(),
          name.dotted()
              + " is neither grouped nor aggregated; add it to GROUP BY, or use one such as last("
              + name.dotted()
              + ")");
    }
    return resolve(name).value();
  }

  private Value call(Call call) {
    if (call.isCallOf(Call.ROW)) {
      throw Problem.UNSUPPORTED.at(
          call.place(),
          call.place().excerpt()
              + " is a list where one value is needed; lists compare only with lists, as in (a, b) = (1, 2)");
    }
    Misplaced.refuse(call);
    if (Aggregates.isAggregate(call)) {
      throw Problem.GROUPING.at(
          call.place(),
          call.place().excerpt()
              + " is an aggregate and cannot stand here; use it in the select list or in HAVING");
    }
    return Functions.bind(
        invocation(
            call.isCallOf(Buckets.GROUPING)
                ? Buckets.spellOut(call, scope.time(call.place()))
                : call));
  }
}
