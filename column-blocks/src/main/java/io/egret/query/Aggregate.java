package io.egret.query;

import org.jspecify.annotations.Nullable;

/**
 * One aggregate of a query. All but {@code count(*)} skip NULLs, and all but {@code count} are NULL
 * over no values.
 *
 * @param column null only for {@code count(*)}
 */
public record Aggregate(Function function, @Nullable TypedColumn column) {
  /** What is computed, and the Java type of the result. */
  public enum Function {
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

  public Aggregate {
    if (column == null && function != Function.COUNT) {
      throw new IllegalArgumentException(function + " needs a column");
    }
  }
}
