package io.egret.sql;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression, with the values of its parameters filled in. */
public sealed interface Expr {
  Place place();

  /** The operands. Those of a subquery belong to that query, and are not among them. */
  default List<Expr> arguments() {
    return List.of();
  }

  /** This expression and all below it. */
  default Stream<Expr> walk() {
    return Stream.concat(Stream.of(this), arguments().stream().flatMap(Expr::walk));
  }

  default boolean isCallOf(String function) {
    return this instanceof Call call && call.name().equals(function);
  }

  /** The parts that AND joins. */
  static List<Expr> conjuncts(@Nullable Expr condition) {
    if (condition == null) {
      return List.of();
    }
    return condition.isCallOf(Call.AND)
        ? condition.arguments().stream().flatMap(part -> conjuncts(part).stream()).toList()
        : List.of(condition);
  }

  /** A name, whose dots may follow a table's alias or lead into a nested field. */
  record Name(List<String> parts, boolean quoted, Place place) implements Expr {
    public String dotted() {
      return String.join(".", parts);
    }

    public Name withoutFirstPart() {
      return new Name(parts.subList(1, parts.size()), quoted, place);
    }

    public boolean matches(String other) {
      return quoted ? dotted().equals(other) : dotted().equalsIgnoreCase(other);
    }
  }

  /** A value of an SQL type, or a {@link io.egret.time.Width}. */
  record Literal(@Nullable Object value, Place place) implements Expr {}

  /** A function, named in lower case, or an operator, named by its symbol or a constant here. */
  record Call(String name, List<Expr> arguments, Place place) implements Expr {
    public static final String AND = "AND";
    public static final String OR = "OR";
    public static final String NOT = "NOT";
    public static final String IS_NULL = "IS NULL";
    public static final String IN = "IN";

    public static final String EXISTS = "EXISTS";
    public static final String LIKE = "LIKE";
    public static final String ILIKE = "ILIKE";
    public static final String REGEXP_LIKE = "regexp_like";
    public static final String CONTAINS = "contains";
    public static final String ROW = "ROW";
    public static final String COUNT_DISTINCT = "distinct_count";

    /** {@code count(n)} in GROUP BY. */
    public static final String COUNT_WINDOW = "COUNT WINDOW";

    /** The expressions of PARTITION BY, as the last argument of a call that has OVER. */
    public static final String OVER = "OVER";

    /** A value, the symbol of a comparison, and a subquery. IN is {@code = ANY}. */
    public static final String ANY = "ANY";

    /** Conditions and results in turns, then the result for all other cases. */
    public static final String CASE = "CASE";

    /** The value, the type's name, then its precision and scale if given. */
    public static final String CAST = "CAST";
  }

  record Subquery(Query query, Place place) implements Expr {}

  /** All columns in a select list, or all of one table. */
  record Star(@Nullable Name table, Place place) implements Expr {}
}
