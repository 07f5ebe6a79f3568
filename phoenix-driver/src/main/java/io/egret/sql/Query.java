package io.egret.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One SELECT, or several under UNION ALL, with their order and limit. */
public record Query(
    List<Block> blocks, List<SortItem> orderBy, @Nullable Expr limit, @Nullable Expr offset)
    implements Command {
  /** From SELECT to HAVING. WHERE and HAVING are held as the parts that AND joins. */
  public record Block(
      boolean distinct,
      List<Item> items,
      @Nullable From from,
      List<Expr> where,
      List<Expr> groupBy,
      boolean closedRight,
      @Nullable Fill fill,
      List<Expr> having,
      Place place) {
    public Block with(List<Item> newItems, List<Expr> newWhere, List<Expr> newGroupBy) {
      return new Block(
          distinct,
          newItems,
          from,
          newWhere,
          newGroupBy,
          closedRight,
          newGroupBy.isEmpty() ? null : fill,
          having,
          place);
    }
  }

  /** {@code FILL(with) [ALL KEYS]}. */
  public record Fill(Expr with, boolean allKeys, Place place) {}

  public record Item(Expr expr, @Nullable String alias) {}

  public record SortItem(Expr expr, boolean descending, boolean nullsLast) {}
}
