package io.egret.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The clauses of a call besides its arguments.
 *
 * @param order the ORDER BY among the arguments, or that of WITHIN GROUP
 */
public record Modifiers(
    boolean distinct,
    List<Query.SortItem> order,
    @Nullable Expr filter,
    boolean ignoreNulls,
    @Nullable Over over) {
  public static final Modifiers NONE = new Modifiers(false, List.of(), null, false, null);

  /** A window, with all that it takes from a named one. */
  public record Over(
      List<Expr> partition, List<Query.SortItem> order, @Nullable FrameClause frame) {}

  /** What a frame's offsets count. */
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  public record FrameClause(Unit unit, Bound start, Bound end) {}

  /**
   * One end of a frame.
   *
   * @param direction -1 for PRECEDING, 0 for CURRENT ROW and 1 for FOLLOWING
   * @param offset null for UNBOUNDED and CURRENT ROW
   */
  public record Bound(int direction, @Nullable Expr offset) {
    private Bound map(UnaryOperator<Expr> mapping) {
      return offset == null ? this : new Bound(direction, mapping.apply(offset));
    }
  }

  public Modifiers withOver(@Nullable Over other) {
    return new Modifiers(distinct, order, filter, ignoreNulls, other);
  }

  /** The same clauses for only the rows that also pass this condition. */
  public Modifiers filteredBy(@Nullable Expr condition) {
    Expr both =
        filter == null || condition == null
            ? (filter == null ? condition : filter)
            : new Expr.Call(Expr.Call.AND, List.of(filter, condition), condition.location());
    return new Modifiers(distinct, order, both, ignoreNulls, over);
  }

  public Modifiers map(UnaryOperator<Expr> mapping) {
    if (equals(NONE)) {
      return this;
    }
    FrameClause frame = over == null ? null : over.frame();
    return new Modifiers(
        distinct,
        map(order, mapping),
        filter == null ? null : mapping.apply(filter),
        ignoreNulls,
        over == null
            ? null
            : new Over(
                over.partition().stream().map(mapping).toList(),
                map(over.order(), mapping),
                frame == null
                    ? null
                    : new FrameClause(
                        frame.unit(), frame.start().map(mapping), frame.end().map(mapping))));
  }

  List<Expr> expressions() {
    List<Expr> all = new ArrayList<>();
    Modifiers unused =
        map(
            expr -> {
              all.add(expr);
              return expr;
            });
    return all;
  }

  private static List<Query.SortItem> map(List<Query.SortItem> items, UnaryOperator<Expr> mapping) {
    return items.stream()
        .map(
            item ->
                new Query.SortItem(mapping.apply(item.expr()), item.descending(), item.nullsLast()))
        .toList();
  }
}
