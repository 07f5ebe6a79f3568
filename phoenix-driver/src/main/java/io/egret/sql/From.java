package io.egret.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The syntax tree of a FROM clause. */
public sealed interface From {
  /** Whether it may use the tables on its left. */
  default boolean isLateral() {
    return false;
  }

  /** A table's name in its query, which may be empty, and new names for its first columns. */
  record Alias(String name, List<String> columns) {}

  /** An EventSet, a pattern for several, a view, a query of a WITH clause, or a Phoenix table. */
  record Table(Expr.Name name, Alias alias) implements From {}

  /** A query in parentheses. */
  record Derived(Query query, Alias alias, boolean isLateral) implements From {}

  /** {@code unnest} or {@code generate_series}. */
  record Generated(Expr.Call call, boolean withOrdinality, Alias alias) implements From {
    @Override
    public boolean isLateral() {
      return true;
    }
  }

  /**
   * Each left event with the last right event up to its time.
   *
   * @param strict whether the right event must be earlier
   * @param within how much earlier it may be
   */
  record TimeJoin(
      From left,
      From right,
      List<Expr> on,
      boolean strict,
      @Nullable Expr within,
      SourceLocation location)
      implements From {}

  /** Each left row with the nearest right row by the one inequality of ON. */
  record AsOfJoin(From left, From right, boolean keepsLeft, List<Expr> on, SourceLocation location)
      implements From {}

  /**
   * Each row with the fields that a table function finds in it.
   *
   * @param outer whether a row in which it finds none is kept
   */
  record Apply(From left, Expr.Call function, String alias, boolean outer) implements From {}

  /** A join, which keeps the unmatched rows of neither side, one or both. */
  record Join(
      From left,
      From right,
      boolean keepsLeft,
      boolean keepsRight,
      List<Expr> on,
      List<Expr.Name> using,
      boolean natural,
      SourceLocation location)
      implements From {
    @Override
    public boolean isLateral() {
      return left.isLateral();
    }
  }

  /**
   * A column for each choice of the subject and each call. Without choices, all values are taken.
   */
  record Pivot(
      From input,
      List<Query.Item> calls,
      Expr subject,
      List<Query.Item> choices,
      List<Expr> groupBy,
      Alias alias,
      SourceLocation location)
      implements From {}
}
