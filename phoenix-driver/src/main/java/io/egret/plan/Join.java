package io.egret.plan;

import io.egret.function.Domain;
import io.egret.phoenix.Engine;
import io.egret.phoenix.JoinSide;
import io.egret.phoenix.Operators;
import io.egret.row.Rows;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.From;
import io.egret.sql.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Sorts the conditions of a join into keys and filters of either side, for Phoenix's merge join.
 */
final class Join implements Plan, FilterTarget {
  private final Engine engine;
  private final Side left;
  private final Side right;
  private final List<Expr> matchedOn = new ArrayList<>();

  private static final class Side {
    private final boolean kept;
    private final List<Term> keys = new ArrayList<>();
    private Relation rows;

    Side(Relation rows, boolean kept) {
      this.rows = rows;
      this.kept = kept;
    }

    boolean covers(Expr expr, Binder binder) {
      return binder.readsOnly(rows.scope()::owns, expr);
    }

    JoinSide input() {
      return new JoinSide(rows.plan()::open, Operators.matchKey(keys), kept);
    }
  }

  private Join(Engine engine, Side left, Side right) {
    this.engine = engine;
    this.left = left;
    this.right = right;
  }

  static Relation of(From.Join syntax, Relation left, Relation right, Planner planner) {
    Join join =
        new Join(
            planner.execution().session().engine(),
            new Side(left, syntax.keepsLeft()),
            new Side(right, syntax.keepsRight()));
    Scope scope = left.scope().plus(right.scope());
    Binder binder = new Binder(planner, scope);
    Relation joined =
        new Relation(
            join,
            scope,
            () -> Stream.concat(left.order().get().stream(), right.order().get().stream()).toList(),
            join,
            null);
    if (join.isInner()) {
      return joined.where(syntax.on(), binder);
    }
    syntax.on().forEach(condition -> join.matchOn(condition, binder));
    return joined;
  }

  /** A side's rows can go early unless the join would put NULLs in their place. */
  @Override
  public boolean absorb(Expr condition, Binder binder) {
    return (!right.kept && filter(left, condition, binder))
        || (!left.kept && filter(right, condition, binder))
        || (isInner() && addKey(condition, binder));
  }

  @Override
  public Rows open() {
    return engine.join(left.input(), right.input());
  }

  @Override
  public List<String> explain() {
    String kind =
        isInner() ? "" : left.kept == right.kept ? "full " : left.kept ? "left " : "right ";
    return Plan.explain(
        "client " + kind + "merge join: " + Plan.list(matchedOn.stream()),
        List.of(left.rows.plan(), right.rows.plan()));
  }

  private boolean isInner() {
    return !left.kept && !right.kept;
  }

  /** Takes a part of an outer join's ON. */
  private void matchOn(Expr condition, Binder binder) {
    if ((!left.kept && filter(left, condition, binder))
        || (!right.kept && filter(right, condition, binder))
        || addKey(condition, binder)) {
      return;
    }
    Side tested = left.covers(condition, binder) ? left : right;
    if (!tested.covers(condition, binder)) {
      throw Problem.UNSUPPORTED.at(
          condition.place(),
          "An outer join compares its two sides only by equality, as in ON a.x = b.x; move "
              + condition.place().excerpt()
              + " to WHERE");
    }
    // A kept row that fails the test must match nothing, so the test's result becomes a key.
    tested.keys.add(binder.condition(condition));
    (tested.equals(left) ? right : left).keys.add(Term.constant(SqlType.BOOLEAN, true));
    matchedOn.add(condition);
  }

  private static boolean filter(Side side, Expr condition, Binder binder) {
    boolean covered = side.covers(condition, binder);
    if (covered) {
      side.rows = side.rows.where(List.of(condition), binder);
    }
    return covered;
  }

  private boolean addKey(Expr condition, Binder binder) {
    for (int first = 0; first < 2 && condition.isCallOf("="); first++) {
      Expr ofLeft = condition.arguments().get(first);
      Expr ofRight = condition.arguments().get(1 - first);
      if (left.covers(ofLeft, binder) && right.covers(ofRight, binder)) {
        List<Term> keys =
            Domain.keys(binder.bind(ofLeft), binder.bind(ofRight), binder.use(condition));
        left.keys.add(keys.get(0));
        right.keys.add(keys.get(1));
        matchedOn.add(condition);
        return true;
      }
    }
    return false;
  }
}
