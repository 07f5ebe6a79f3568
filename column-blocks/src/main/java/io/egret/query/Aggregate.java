package io.egret.query;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate of a query. All but {@code count(*)} skip NULLs, and all but the counts are NULL
 * over no values.
 *
 * @param column null only for {@code count(*)}
 * @param parameter the fraction of APPROX_PERCENTILE or the tolerance of INCREASE, else zero
 */
public record Aggregate(Kind function, @Nullable TypedColumn column, double parameter) {
  /** What is computed. Each constant tells the Java type of its result. */
  public sealed interface Kind {
    String name();

    static List<Kind> all() {
      return Stream.<Kind[]>of(Function.values(), Distribution.values(), Step.values())
          .flatMap(Stream::of)
          .toList();
    }
  }

  /** The aggregates that keep a value or a few numbers for each group. */
  public enum Function implements Kind {
    /** A {@link Long}: the events whose column, read as its type, is not NULL. */
    COUNT,
    /**
     * Of the values that are numbers. For a BIGINT column an exact {@link java.math.BigDecimal},
     * which cannot overflow. For a DOUBLE column a {@link Double}. For a VARCHAR column a {@code
     * BigDecimal} in which the integers are added exactly.
     */
    SUM,
    /** A {@link Double}, of the values that are numbers; likewise the two deviations. */
    AVG,
    STDDEV_POP,
    STDDEV_SAMP,
    /**
     * A value of the column's type. In a VARCHAR field it is the text of the least number, or the
     * least text if there is no number. Reserved text columns compare by code point alone.
     */
    MIN,
    MAX,
    /** A value of the column's type: the first that is not NULL, in event order. */
    FIRST,
    LAST
  }

  /** The aggregates that keep a group's values, or a sketch of them. */
  public enum Distribution implements Kind {
    /** A {@link Long}: how many different values the column has, read as its type. */
    COUNT_DISTINCT,
    /** The same in bounded memory, as {@link io.egret.block.aggregate.ApproxDistinct} counts. */
    APPROX_COUNT_DISTINCT,
    /** A {@link Double}, as {@link io.egret.block.aggregate.Percentile} finds among the numbers. */
    APPROX_PERCENTILE
  }

  /** The aggregates that compare each event with the one before it in its series. */
  public enum Step implements Kind {
    /**
     * An {@link OpenSum}, never null. It adds up, for each number in the group, that number minus
     * the one before it with the same {@code _key}, in whichever group that one lies.
     */
    DELTA,
    /** Like DELTA, but a number that {@linkplain Counters#restarts restarts} adds itself. */
    INCREASE
  }

  /** An aggregate that takes no parameter. */
  public Aggregate(Kind function, @Nullable TypedColumn column) {
    this(function, column, 0);
  }

  public Aggregate {
    if (column == null && function != Function.COUNT) {
      throw new IllegalArgumentException(function + " needs a column");
    }
    if (function == Distribution.APPROX_PERCENTILE) {
      checkFraction(parameter);
    } else if (function == Step.INCREASE) {
      Counters.checkTolerance(parameter);
    } else if (parameter != 0) {
      throw new IllegalArgumentException(function + " takes no parameter");
    }
  }

  /** Throws an {@link IllegalArgumentException} unless a percentile can have this fraction. */
  public static void checkFraction(double fraction) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new IllegalArgumentException(
          "A percentile is a fraction from 0 to 1, such as 0.99; found " + fraction);
    }
  }
}
