package io.egret.plan;

import static java.util.Objects.requireNonNull;

import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import io.egret.function.Domain;
import io.egret.function.Numbers;
import io.egret.function.Patterns;
import io.egret.query.Comparison;
import io.egret.query.Condition;
import io.egret.query.TypedColumn;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.Expr.Call;
import io.egret.time.Micros;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Turns SQL that tests one source's columns against constants into a {@link Condition}. */
final class PushConditions {
  private static final Instant BEFORE_ALL = Micros.toInstant(TimeRange.ALL.start() - 1);
  private static final Instant AFTER_ALL = Micros.toInstant(TimeRange.ALL.end());

  private final Function<Expr, Optional<TypedColumn>> columns;
  private final Binder binder;

  PushConditions(Plan source, Binder binder) {
    this(expr -> binder.columnIn(source, expr), binder);
  }

  PushConditions(Function<Expr, Optional<TypedColumn>> columns, Binder binder) {
    this.columns = columns;
    this.binder = binder;
  }

  /** A condition that is true, false and unknown just where the SQL is, if there is one. */
  Optional<Condition> translate(Expr expr) {
    if (expr instanceof Expr.Literal literal && literal.value() instanceof Boolean truth) {
      return Optional.of(truth ? Condition.TRUE : Condition.FALSE);
    }
    if (!(expr instanceof Call call)) {
      return Optional.empty();
    }
    List<Expr> operands = call.arguments();
    if (Patterns.isPattern(call)) {
      return matches(call);
    }
    return switch (call.name()) {
      case Call.AND -> all(operands, this::translate).map(Condition.And::new);
      case Call.OR -> all(operands, this::translate).map(Condition.Or::new);
      case Call.NOT -> translate(operands.get(0)).map(Condition.Not::new);
      case Call.IS_NULL -> columns.apply(operands.get(0)).map(Condition.IsNull::new);
      case Call.IN ->
          all(
                  operands.subList(1, operands.size()),
                  item -> compare(operands.get(0), Comparison.EQUAL, item))
              .map(PushConditions::anyOf);
      default ->
          Domain.comparison(call.name())
              .flatMap(
                  comparison ->
                      compare(operands.get(0), comparison, operands.get(1))
                          .or(
                              () ->
                                  compare(operands.get(1), mirrored(comparison), operands.get(0))));
    };
  }

  /** The text of a time is not the one that the store has. */
  private Optional<Condition> matches(Call call) {
    if (call.arguments().size() < 2
        || call.arguments().stream().skip(1).anyMatch(part -> binder.constant(part).isEmpty())) {
      return Optional.empty();
    }
    Optional<TypedColumn> subject =
        columns
            .apply(call.arguments().get(0))
            .filter(column -> !column.name().equals(Reserved.TIME));
    // A stand-in for the subject keeps the column from being read just for this.
    List<Expr> arguments = new ArrayList<>(call.arguments());
    arguments.set(0, new Expr.Literal(null, call.place()));
    return subject.flatMap(
        column ->
            Patterns.constantOf(binder.invocation(new Call(call.name(), arguments, call.place())))
                .map(pattern -> new Condition.Matches(column.name(), pattern)));
  }

  private Optional<Condition> compare(Expr subject, Comparison comparison, Expr other) {
    boolean inMicros = subject.isCallOf("epoch_us") && subject.arguments().size() == 1;
    Optional<TypedColumn> column = columns.apply(inMicros ? subject.arguments().get(0) : subject);
    Object constant = column.flatMap(any -> binder.constant(other)).map(Term::value).orElse(null);
    if (constant == null) {
      return Optional.empty();
    }
    String name = column.orElseThrow().name();
    if (name.equals(Reserved.TIME) && (!inMicros || constant instanceof Long)) {
      Term time = binder.use(other).asTime(binder.bind(other));
      return Optional.of(during(comparison, (Instant) requireNonNull(time.value())));
    }
    if (inMicros) {
      return Optional.empty();
    }
    if (constant instanceof Number number) {
      return Optional.ofNullable(Numbers.asField(number))
          .map(value -> new Condition.CompareNumber(name, comparison, value));
    }
    // Mixed text, such as the maximum of a field, compares with a field in the fields' own order.
    boolean asText =
        !binder.bind(other).mixed() && !name.equals(Reserved.STREAM) && !name.equals(Reserved.SEQ);
    return constant instanceof String text && asText
        ? Optional.of(compareText(name, comparison, text))
        : Optional.empty();
  }

  private static Condition compareText(String column, Comparison comparison, String text) {
    return switch (comparison) {
      case EQUAL -> new Condition.TextIn(column, Set.of(text));
      case NOT_EQUAL -> new Condition.Not(compareText(column, Comparison.EQUAL, text));
      default -> new Condition.CompareText(column, comparison, text);
    };
  }

  private static Condition during(Comparison comparison, Instant instant) {
    long time =
        Micros.of(
            instant.isBefore(BEFORE_ALL)
                ? BEFORE_ALL
                : instant.isAfter(AFTER_ALL) ? AFTER_ALL : instant);
    long start =
        comparison.holds(-1) ? TimeRange.ALL.start() : comparison.holds(0) ? time : time + 1;
    long end = comparison.holds(1) ? TimeRange.ALL.end() : comparison.holds(0) ? time + 1 : time;
    return comparison == Comparison.NOT_EQUAL
        ? new Condition.Not(during(Comparison.EQUAL, instant))
        : new Condition.During(new TimeRange(start, end).intersect(TimeRange.ALL));
  }

  /** The equalities of an IN list, with those of text as one. */
  private static Condition anyOf(List<Condition> equalities) {
    List<Condition> parts = new ArrayList<>();
    Map<String, Set<String>> texts = new HashMap<>();
    for (Condition equality : equalities) {
      if (equality instanceof Condition.TextIn in) {
        texts.computeIfAbsent(in.column(), column -> new HashSet<>()).addAll(in.values());
      } else {
        parts.add(equality);
      }
    }
    texts.forEach((column, values) -> parts.add(new Condition.TextIn(column, values)));
    return parts.size() == 1 ? parts.get(0) : new Condition.Or(parts);
  }

  private static Comparison mirrored(Comparison comparison) {
    return switch (comparison) {
      case LESS -> Comparison.GREATER;
      case LESS_OR_EQUAL -> Comparison.GREATER_OR_EQUAL;
      case GREATER -> Comparison.LESS;
      case GREATER_OR_EQUAL -> Comparison.LESS_OR_EQUAL;
      case EQUAL, NOT_EQUAL -> comparison;
    };
  }

  /** What each item translates to, if all do. */
  static <T, R> Optional<List<R>> all(List<T> items, Function<T, Optional<R>> translation) {
    List<R> translated = items.stream().flatMap(item -> translation.apply(item).stream()).toList();
    return translated.size() == items.size() ? Optional.of(translated) : Optional.empty();
  }
}
