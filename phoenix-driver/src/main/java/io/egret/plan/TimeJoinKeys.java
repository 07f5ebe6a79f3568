package io.egret.plan;

import io.egret.function.Domain;
import io.egret.function.Value;
import io.egret.phoenix.Operators;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.Problem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The ON of a time join.
 *
 * @param rightFilters the equalities that read only the right side, and so choose its events
 */
record TimeJoinKeys(List<Pair> pairs, List<Expr> rightFilters) {
  /** Two things that must be equal, and the terms that compare as they do. */
  record Pair(Value left, Expr right, List<Term> keys) {}

  static TimeJoinKeys of(List<Expr> on, Scope left, Scope right, Binder binder) {
    List<Pair> pairs = new ArrayList<>();
    List<Expr> rightFilters = new ArrayList<>();
    for (Expr condition : on) {
      if (!condition.isCallOf("=")) {
        throw Problem.UNSUPPORTED.at(
            condition.place(),
            "The ON of a time join takes only equalities, as in ON a.x = b.x; it compares the times by itself, and BEFORE or WITHIN 1h changes how. Move "
                + condition.place().excerpt()
                + " to WHERE");
      }
      if (binder.readsOnly(right::owns, condition)) {
        rightFilters.add(condition);
      } else {
        pairs.add(pair(condition, left, right, binder));
      }
    }
    return new TimeJoinKeys(pairs, rightFilters);
  }

  Term leftKey() {
    return key(0);
  }

  Term rightKey() {
    return key(1);
  }

  Term leftHashKey() {
    return hashKey(0);
  }

  Term rightHashKey() {
    return hashKey(1);
  }

  /** A text from a block's dictionary knows its hash already, which its bytes would not. */
  private Term hashKey(int side) {
    return pairs.size() == 1 && pairs.get(0).keys().get(side).type().equals(SqlType.VARCHAR)
        ? pairs.get(0).keys().get(side)
        : key(side).map(SqlType.VARBINARY, bytes -> ByteBuffer.wrap((byte[]) bytes));
  }

  private Term key(int side) {
    return Operators.matchKey(pairs.stream().map(pair -> pair.keys().get(side)).toList());
  }

  private static Pair pair(Expr equality, Scope left, Scope right, Binder binder) {
    List<Expr> sides = equality.arguments();
    int first =
        binder.readsOnly(left::owns, sides.get(0)) && binder.readsOnly(right::owns, sides.get(1))
            ? 0
            : 1;
    Expr ofLeft = sides.get(first);
    Expr ofRight = sides.get(1 - first);
    if (!binder.readsOnly(left::owns, ofLeft) || !binder.readsOnly(right::owns, ofRight)) {
      throw Problem.UNSUPPORTED.at(
          equality.place(),
          equality.place().excerpt()
              + " must compare the left side with the right; name the tables, as in ON a.x = b.x");
    }
    Value value = binder.bind(ofLeft);
    return new Pair(value, ofRight, Domain.keys(value, binder.bind(ofRight), binder.use(equality)));
  }
}
