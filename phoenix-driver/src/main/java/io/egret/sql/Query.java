package io.egret.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query with its WITH clause, its order and its limit. */
public record Query(
    List<CommonTable> with,
    QueryBody body,
    List<SortItem> orderBy,
    @Nullable Expr limit,
    @Nullable Expr offset)
    implements Command, QueryBody {
  public static Query of(QueryBody body) {
    return body instanceof Query query ? query : new Query(List.of(), body, List.of(), null, null);
  }

  @Override
  public SourceLocation location() {
    return body.location();
  }

  /**
   * A query of a WITH clause.
   *
   * @param uses how often its name stands for a table outside its own text
   */
  public record CommonTable(
      Expr.Name name, List<String> columns, Query query, boolean recursive, long uses) {}

  /** From SELECT to QUALIFY. Conditions are held as the parts that AND joins. */
  public record Select(
      boolean distinct,
      List<Expr> distinctOn,
      List<Item> items,
      @Nullable From from,
      List<Expr> where,
      List<Expr> groupBy,
      boolean closedRight,
      @Nullable Fill fill,
      List<Expr> having,
      List<Expr> qualify,
      SourceLocation location)
      implements QueryBody {
    public static Select of(
        List<Item> items,
        @Nullable From from,
        List<Expr> where,
        List<Expr> groupBy,
        SourceLocation location) {
      return new Select(
          false, List.of(), items, from, where, groupBy, false, null, List.of(), List.of(),
          location);
    }
  }

  /** How the rows of two queries are combined. */
  public enum SetOperator {
    UNION,
    EXCEPT,
    INTERSECT
  }

  /** Only a UNION has more than two operands. */
  public record SetOperation(
      SetOperator operator, boolean all, List<QueryBody> operands, SourceLocation location)
      implements QueryBody {}

  /** VALUES. Each row is a call of {@link Expr.Call#ROW}. */
  public record RowList(List<Expr.Call> rows, SourceLocation location) implements QueryBody {}

  /** {@code FILL(with) [ALL KEYS]}. */
  public record Fill(Expr with, boolean allKeys, SourceLocation location) {}

  public record Item(Expr expr, @Nullable String alias) {}

  public record SortItem(Expr expr, boolean descending, boolean nullsLast) {}
}
