package io.egret.analyzer;

import static java.util.Objects.requireNonNull;

import io.egret.analyzer.scalar.Buckets;
import io.egret.analyzer.scalar.CatalogCalls;
import io.egret.analyzer.scalar.EpochBuckets;
import io.egret.analyzer.scalar.Invocation;
import io.egret.analyzer.scalar.Placeholders;
import io.egret.analyzer.scalar.ScalarCalls;
import io.egret.analyzer.scalar.SpecialFunctions;
import io.egret.analyzer.scalar.TimeArithmetic;
import io.egret.analyzer.scope.NamedColumn;
import io.egret.analyzer.scope.Scope;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Constant;
import io.egret.engine.function.Interval;
import io.egret.plan.Ordering;
import io.egret.postgres.PgType;
import io.egret.sql.Expr;
import io.egret.sql.Expr.Call;
import io.egret.sql.Placeholder;
import io.egret.sql.Query;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlErrorCode;
import io.egret.time.Width;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds SQL expressions: resolves their names and types, and returns engine expressions over the
 * rows of a {@link Scope} or over groups of those rows.
 */
final class Binder implements EpochBuckets.Input {
  private static final ScalarCalls SCALAR_CALLS = new ScalarCalls(FunctionCatalog::unknown);

  /**
   * Replaces each expression of a call's modifiers in its {@link #meaning}, so that only their
   * structure is compared.
   */
  private static final Expr BLANK = new Expr.Literal(null, SourceLocation.NOWHERE);

  private final Analyzer analyzer;
  private final Scope scope;
  private final Map<Object, Value> computed;
  private final boolean grouped;
  // A subquery runs once, however often its condition is looked at.
  private final Map<Expr, Subqueries> subqueries;

  Binder(Analyzer analyzer, Scope scope) {
    this(analyzer, scope, Map.of(), false, new IdentityHashMap<>());
  }

  private Binder(
      Analyzer analyzer,
      Scope scope,
      Map<Object, Value> computed,
      boolean grouped,
      Map<Expr, Subqueries> subqueries) {
    this.subqueries = subqueries;
    this.computed = computed;
    this.analyzer = analyzer;
    this.scope = scope;
    this.grouped = grouped;
  }

  /** A binder for groups, which have only these keys and aggregates, by their {@link #meaning}. */
  Binder overGroups(Map<Object, Value> values) {
    return new Binder(analyzer, scope, values, true, new IdentityHashMap<>());
  }

  /**
   * Returns a binder that binds this expression to a value that an earlier plan node has computed.
   */
  Binder with(Expr expr, Value value) {
    Map<Object, Value> values = new HashMap<>(computed);
    values.put(meaning(expr), value);
    return new Binder(analyzer, scope, values, grouped, subqueries);
  }

  Analyzer analyzer() {
    return analyzer;
  }

  Scope scope() {
    return scope;
  }

  Coercions coercions(Expr expr) {
    return analyzer.coercions(expr.location());
  }

  Value bind(Expr expr) {
    Value known = computed.isEmpty() ? null : computed.get(meaning(expr));
    if (known != null) {
      return known;
    }
    if (expr instanceof Expr.Literal literal) {
      return valueOf(literal.value());
    }
    if (expr instanceof Expr.Name name) {
      return column(name);
    }
    if (expr instanceof Expr.Subquery scalar) {
      return subquery(scalar).scalar();
    }
    if (expr instanceof Call call) {
      return call(call);
    }
    throw SqlErrorCode.SYNTAX.at(expr.location(), expr.location().excerpt() + " cannot stand here");
  }

  Expression condition(Expr expr) {
    Placeholder.suggest(expr, PgType.BOOL);
    return coercions(expr).asBoolean(bind(expr));
  }

  List<Ordering> order(List<Query.SortItem> items) {
    return items.stream()
        .map(
            item ->
                new Ordering(bind(item.expr()).expression(), item.descending(), item.nullsLast()))
        .toList();
  }

  Invocation invocation(Call call) {
    List<Value> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      arguments.add(bind(argument));
    }
    Placeholders.infer(call, arguments);
    for (int i = 0; i < arguments.size(); i++) {
      if (ScalarCalls.takesWidth(call.name()) && TimeArithmetic.isInterval(arguments.get(i))) {
        arguments.set(
            i, Value.constant(widthOf(call.arguments().get(i), arguments.get(i)).toString()));
      }
    }
    return new Invocation(call, arguments, coercions(call));
  }

  /**
   * Whether the name resolves to a known column here or in an outer query. If so, it is neither a
   * select alias nor a missing field.
   */
  boolean knows(Expr.Name name) {
    return scope.knows(name) || isOuter(name);
  }

  /** A name as it was typed, without its table's alias. */
  String label(Expr.Name name) {
    NamedColumn column = resolve(name);
    boolean qualified =
        (scope.qualifies(name) || isOuter(name))
            && name.parts().size() > 1
            && !column.label().equalsIgnoreCase(name.dotted());
    return (qualified ? name.withoutFirstPart() : name).dotted();
  }

  /** The expression's value, if it is the same for all rows. */
  Optional<Constant> constant(Expr expr) {
    return expr.walk().noneMatch(Expr.Name.class::isInstance)
            && bind(expr).expression() instanceof Constant constant
        ? Optional.of(constant)
        : Optional.empty();
  }

  /** The column of these rows that the expression merely names. */
  Optional<NamedColumn> plainColumn(Expr expr) {
    return !grouped && expr instanceof Expr.Name name
        ? Optional.of(resolve(name)).filter(scope::owns)
        : Optional.empty();
  }

  @Override
  public boolean namesTime(Expr expr) {
    return expr instanceof Expr.Name name && resolve(name).value().type().isDatetime();
  }

  @Override
  public boolean isComputed(Expr expr) {
    return !computed.isEmpty() && computed.containsKey(meaning(expr));
  }

  /** Whether all columns that the expression reads, through its subqueries too, pass the test. */
  boolean readsOnly(Predicate<NamedColumn> test, Expr expr) {
    return expr.walk()
        .allMatch(
            part ->
                part instanceof Expr.Subquery subquery
                    ? subquery(subquery).outerNames().stream()
                        .allMatch(side -> readsOnly(test, side))
                    : plainColumn(part).map(test::test).orElse(true));
  }

  /** Whether the expression names columns, and all of them are of a query around this one. */
  boolean readsOnlyOuterRow(Expr expr) {
    List<Expr> leaves =
        expr.walk()
            .filter(part -> part instanceof Expr.Name || part instanceof Expr.Subquery)
            .toList();
    return !leaves.isEmpty()
        && leaves.stream().allMatch(leaf -> leaf instanceof Expr.Name name && isOuter(name));
  }

  /**
   * Returns a key that is equal for different spellings of one expression, such as {@code t.x} and
   * {@code x}.
   */
  Object meaning(Expr expr) {
    if (expr instanceof Expr.Name name) {
      return resolve(name);
    }
    if (expr instanceof Call call) {
      Optional<Expr.Name> field = flattened(call);
      return field.isPresent()
          ? resolve(field.get())
          : List.of(
              call.name(),
              call.modifiers().map(any -> BLANK),
              call.children().stream().map(this::meaning).toList());
    }
    return expr instanceof Expr.Literal literal ? Optional.ofNullable(literal.value()) : expr;
  }

  /**
   * Resolves a name in each scope from the innermost outwards. Only if none has it is it treated as
   * a missing field.
   */
  private NamedColumn resolve(Expr.Name name) {
    if (scope.knows(name)) {
      return scope.resolve(name);
    }
    if (isOuter(name)) {
      return requireNonNull(analyzer.outer()).resolve(name);
    }
    return SpecialFunctions.keyword(name, coercions(name))
        .or(() -> catalogCalls(name).keyword(name, scope.isSchemaless()))
        .map(value -> scope.remember(value, () -> NamedColumn.of(name.dotted(), value)))
        .or(() -> member(name))
        .orElseGet(() -> scope.resolve(name));
  }

  private boolean isOuter(Expr.Name name) {
    OuterScope outer = analyzer.outer();
    return outer != null && !scope.knows(name) && !scope.qualifies(name) && outer.knows(name);
  }

  /**
   * In {@code span.name}, where {@code span} is JSON text that is no stored field, the rest is a
   * path.
   */
  private Optional<NamedColumn> member(Expr.Name name) {
    for (int length = name.parts().size() - 1; length > 0; length--) {
      Expr.Name start =
          new Expr.Name(name.parts().subList(0, length), name.quoted(), name.location());
      NamedColumn json = scope.knows(start) ? scope.resolve(start) : null;
      if (json != null && json.origin().isEmpty() && json.value().type().isText()) {
        String path = String.join(".", name.parts().subList(length, name.parts().size()));
        List<Value> arguments = List.of(json.value(), Value.constant("$." + path));
        return Optional.of(
            scope.remember(
                List.of(json, path),
                () ->
                    NamedColumn.of(
                        path,
                        SCALAR_CALLS.bind(
                            new Invocation(
                                Call.of(Call.JSON_EXTRACT, name.location()),
                                arguments,
                                coercions(name))))));
      }
    }
    return Optional.empty();
  }

  /**
   * The flattened field that a JSON path refers to, if any. The loader flattens nested objects, so
   * {@code user ->> 'id'} is the field {@code user.id}.
   */
  private Optional<Expr.Name> flattened(Call call) {
    if (call.isCallOf(Call.JSON_EXTRACT)
        && call.arguments().size() == 2
        && call.arguments().get(0) instanceof Expr.Name object
        && !knows(object)
        && call.arguments().get(1) instanceof Expr.Literal path
        && path.value() instanceof String text
        && text.startsWith("$.")) {
      return Optional.of(
          new Expr.Name(
              Stream.concat(object.parts().stream(), Stream.of(text.substring(2))).toList(),
              object.quoted(),
              call.location()));
    }
    return Optional.empty();
  }

  private Subqueries subquery(Expr.Subquery syntax) {
    Subqueries subquery = subqueries.get(syntax);
    if (subquery == null) {
      subquery = new Subqueries(syntax, this);
      subqueries.put(syntax, subquery);
    }
    return subquery;
  }

  private static Value valueOf(@Nullable Object literal) {
    if (literal instanceof Placeholder placeholder) {
      return Placeholders.standIn(placeholder);
    }
    if (literal instanceof Interval interval) {
      return TimeArithmetic.constant(interval);
    }
    return literal instanceof Width width
        ? TimeArithmetic.constant(Interval.of(width))
        : Value.constant(literal);
  }

  private static Width widthOf(Expr argument, Value interval) {
    if (argument instanceof Expr.Literal literal && literal.value() instanceof Width width) {
      return width;
    }
    return SqlErrorCode.BAD_VALUE.guard(
        argument.location(),
        () ->
            TimeArithmetic.constantOf(interval)
                .flatMap(Interval::toWidth)
                .orElseThrow(
                    () ->
                        new IllegalArgumentException(
                            argument.location().excerpt()
                                + " is no width; write a constant one above zero, such as 5m or INTERVAL '1 day'")));
  }

  private Value column(Expr.Name name) {
    NamedColumn column = resolve(name);
    if (grouped && !isOuter(name) && !(column.value().expression() instanceof Constant)) {
      throw SqlErrorCode.GROUPING.at(
          name.location(),
          name.dotted()
              + " is neither grouped nor aggregated; add it to GROUP BY, or use one such as last("
              + name.dotted()
              + ")");
    }
    return column.value();
  }

  private Value call(Call call) {
    MisplacedCallErrors.refuse(call);
    List<Expr> arguments = call.arguments();
    if (!arguments.isEmpty()
        && arguments.get(arguments.size() - 1) instanceof Expr.Subquery rows
        && rows.isList()) {
      return subquery(rows).bind(call, this);
    }
    Optional<Expr.Name> field = flattened(call);
    if (field.isPresent()) {
      return bind(field.get());
    }
    Optional<Expr> bucket = EpochBuckets.spellOut(call, this);
    if (bucket.isPresent()) {
      return bind(bucket.get());
    }
    Invocation bound =
        invocation(
            call.isCallOf(Buckets.GROUPING)
                ? Buckets.spellOut(call, scope.time(call.location()))
                : call);
    return catalogCalls(call).bind(bound).orElseGet(() -> SCALAR_CALLS.bind(bound));
  }

  private CatalogCalls catalogCalls(Expr expr) {
    return new CatalogCalls(analyzer.catalog(), coercions(expr));
  }
}
