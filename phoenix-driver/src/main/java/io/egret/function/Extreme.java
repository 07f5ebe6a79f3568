package io.egret.function;

import io.egret.phoenix.Operators;
import io.egret.row.Fold;
import io.egret.row.Row;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The value that ranks lowest or highest, skipping NULLs. */
final class Extreme implements Fold.State {
  private final Term value;
  private final Function<Row, byte[][]> rank;
  private final int direction;
  private byte[][] bestRank = {};
  private @Nullable Object best;

  private Extreme(Term value, List<Term> order, boolean highest) {
    this.value = value;
    this.rank = Operators.sortBytes(order);
    this.direction = highest ? 1 : -1;
  }

  /** {@code first} and {@code last}. */
  static Fold by(List<Term> order, Term value, boolean highest) {
    return new Fold(value.type(), () -> new Extreme(value, order, highest));
  }

  /** {@code min} and {@code max} of mixed text, which take the numbers if there are any. */
  static Fold ofMixed(Term text, boolean highest) {
    Term preferred =
        text.map(SqlType.BOOLEAN, value -> (Values.number((String) value) != null) == highest);
    return by(List.of(preferred, new Value(text, null, true).sortable()), text, highest);
  }

  @Override
  public void add(Row row) {
    Object candidate = value.evaluate(row);
    if (candidate == null) {
      return;
    }
    byte[][] candidateRank = rank.apply(row);
    if (best == null
        || direction * Arrays.compare(candidateRank, bestRank, Arrays::compareUnsigned) > 0) {
      best = candidate;
      bestRank = candidateRank;
    }
  }

  @Override
  public @Nullable Object result() {
    return best;
  }
}
