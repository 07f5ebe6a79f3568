package io.egret.sql;

import java.util.Iterator;

/** The limits on a statement's size and complexity, each with its reason. */
public final class SqlLimits {
  /** Each token becomes several objects. */
  static final int MAX_TOKENS = 1_000_000;

  /** The parser recurses, and looks ahead past whatever is in brackets. */
  static final int MAX_NESTING = 100;

  /** The analyzer recurses too, also along a chain such as {@code a + b + c}. */
  static final int MAX_EXPRESSION_DEPTH = 1_000;

  /** In the parser's tree, where a level of nesting takes several rules. */
  static final int MAX_TREE_DEPTH = MAX_EXPRESSION_DEPTH + 2 * MAX_NESTING;

  /** An alias or an argument may be written out several times, and so double with each level. */
  static final int MAX_EXPRESSION_NODES = 1_000_000;

  /** A view or a WITH query is analyzed for each use, which can also double with each level. */
  public static final int MAX_SELECTS = 5_000;

  /** Finding an order for joins takes time cubic in their number. */
  public static final int MAX_TABLES = 100;

  /** A correlated subquery may copy the plan around it. */
  public static final int MAX_PLAN_NODES = 20_000;

  /** Each set makes a copy of every row. */
  public static final int MAX_GROUPING_SETS = 256;

  /** Each value is an aggregate, with a pass over every batch. */
  public static final int MAX_PIVOT_VALUES = 1_000;

  /** More rounds than this come from a recursion that has no end. */
  public static final int MAX_RECURSION_ROUNDS = 100_000;

  private SqlLimits() {}

  /** Returns the expression, unless it is too large or too deep. */
  public static Expr checked(Expr expr) {
    if (budgetAfter(expr, MAX_EXPRESSION_NODES, 0) < 0) {
      throw SqlErrorCode.TOO_COMPLEX.at(
          expr.location(),
          "With its aliases and functions written out, an expression may be %d levels deep and have %d parts"
              .formatted(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_NODES));
    }
    return expr;
  }

  private static int budgetAfter(Expr expr, int budget, int depth) {
    int left = depth > MAX_EXPRESSION_DEPTH ? -1 : budget - 1;
    for (Iterator<Expr> children = expr.children().iterator(); left >= 0 && children.hasNext(); ) {
      left = budgetAfter(children.next(), left, depth + 1);
    }
    return left;
  }
}
