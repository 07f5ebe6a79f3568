package io.egret.row;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A compiled expression.
 *
 * @param isConstant whether the value is the same for any row
 */
public record Term(SqlType type, Evaluator evaluator, boolean isConstant) {
  /** Gives a value of the term's type, or null. */
  public interface Evaluator {
    @Nullable Object evaluate(Row row);
  }

  /** A function of one value that is not null. */
  public interface Unary {
    @Nullable Object apply(Object value);
  }

  /** A function of two values that are not null. */
  public interface Binary {
    @Nullable Object apply(Object left, Object right);
  }

  public static Term constant(SqlType type, @Nullable Object value) {
    return new Term(type, row -> value, true);
  }

  /** A function of these inputs, computed at once if they are all constant. */
  public static Term over(List<Term> inputs, SqlType type, Evaluator evaluator) {
    return inputs.stream().allMatch(Term::isConstant)
        ? constant(type, evaluator.evaluate(new Row()))
        : new Term(type, evaluator, false);
  }

  public @Nullable Object evaluate(Row row) {
    return evaluator.evaluate(row);
  }

  /** The value of a constant. */
  public @Nullable Object value() {
    return evaluate(new Row());
  }

  /** A function of this term that is NULL where the term is. */
  public Term map(SqlType result, Unary function) {
    return over(
        List.of(this),
        result,
        row -> {
          Object value = evaluate(row);
          return value == null ? null : function.apply(value);
        });
  }

  /** A function of two terms that is NULL where either is. */
  public Term combine(Term other, SqlType result, Binary function) {
    return over(
        List.of(this, other),
        result,
        row -> {
          Object left = evaluate(row);
          Object right = left == null ? null : other.evaluate(row);
          return left == null || right == null ? null : function.apply(left, right);
        });
  }

  public boolean holds(Row row) {
    return evaluate(row) instanceof Boolean truth && truth;
  }
}
