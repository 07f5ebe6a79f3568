package io.egret.sql;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The syntax tree of an expression, with the values of its parameters filled in. */
public sealed interface Expr {
  SourceLocation location();

  /** The operands. Those of a subquery belong to that query, and are not among them. */
  default List<Expr> arguments() {
    return List.of();
  }

  /** The operands, and the expressions of a call's {@link Modifiers}. */
  default List<Expr> children() {
    return arguments();
  }

  /** The same with other {@link #children}. */
  default Expr map(UnaryOperator<Expr> mapping) {
    return this;
  }

  /** This expression and all below it. */
  default Stream<Expr> walk() {
    return Stream.concat(Stream.of(this), children().stream().flatMap(Expr::walk));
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
  record Name(List<String> parts, boolean quoted, SourceLocation location) implements Expr {
    public String dotted() {
      return String.join(".", parts);
    }

    public Name withoutFirstPart() {
      return new Name(parts.subList(1, parts.size()), quoted, location);
    }

    public boolean matches(String other) {
      return quoted ? dotted().equals(other) : dotted().equalsIgnoreCase(other);
    }
  }

  /** A value of an SQL type, or a {@link io.egret.time.Width}. */
  record Literal(@Nullable Object value, SourceLocation location) implements Expr {}

  /** A function, named in lower case, or an operator, named by its symbol or a constant here. */
  record Call(String name, List<Expr> arguments, Modifiers modifiers, SourceLocation location)
      implements Expr {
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
    public static final String NOT_DISTINCT = "IS NOT DISTINCT FROM";
    public static final String GROUPING_SETS = "GROUPING SETS";
    public static final String ARRAY = "ARRAY";
    public static final String ELEMENT = "ELEMENT";
    public static final String JSON_EXTRACT = "json_extract";

    /** {@code ARRAY(SELECT ...)}. */
    public static final String ARRAY_OF_ROWS = "ARRAY OF ROWS";

    /** {@code count(n)} in GROUP BY. */
    public static final String COUNT_WINDOW = "COUNT WINDOW";

    /** A value, the symbol of a comparison, and a subquery or an array. IN is {@code = ANY}. */
    public static final String ANY = "ANY";

    /** Conditions and results in turns, then the result for all other cases. */
    public static final String CASE = "CASE";

    /** The value, the type's name, then its precision and scale if given. */
    public static final String CAST = "CAST";

    public static final String TRY_CAST = "TRY_CAST";

    public Call(String name, List<Expr> arguments, SourceLocation location) {
      this(name, arguments, Modifiers.NONE, location);
    }

    public static Call of(String name, SourceLocation location, Expr... arguments) {
      return new Call(name, List.of(arguments), location);
    }

    public Call with(Modifiers other) {
      return new Call(name, arguments, other, location);
    }

    @Override
    public List<Expr> children() {
      return modifiers.equals(Modifiers.NONE)
          ? arguments
          : Stream.concat(arguments.stream(), modifiers.expressions().stream()).toList();
    }

    @Override
    public Call map(UnaryOperator<Expr> mapping) {
      return new Call(
          name, arguments.stream().map(mapping).toList(), modifiers.map(mapping), location);
    }
  }

  /** With {@code isList} it stands for all its rows, as after IN, and else for one value. */
  record Subquery(Query query, boolean isList, SourceLocation location) implements Expr {}

  /** All columns in a select list, or all of one table. In GROUP BY and ORDER BY it is ALL. */
  record Star(
      @Nullable Name table, List<Name> except, List<Query.Item> replace, SourceLocation location)
      implements Expr {
    public Star(SourceLocation location) {
      this(null, List.of(), List.of(), location);
    }
  }
}
