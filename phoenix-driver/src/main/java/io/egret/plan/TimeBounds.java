package io.egret.plan;

import io.egret.event.FieldType;
import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import io.egret.query.Condition;
import io.egret.query.TypedColumn;
import io.egret.row.SqlType;
import io.egret.sql.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * WHERE's parts, sorted into those that bound the time and the others.
 *
 * @param range the times that pass all the bounds
 */
record TimeBounds(TimeRange range, List<Expr> bounds, List<Expr> others) {
  private static final TypedColumn TIME = new TypedColumn(Reserved.TIME, FieldType.BIGINT);

  static TimeBounds of(List<Expr> where, Expr time, Binder binder) {
    Optional<Column> column =
        binder.plainColumn(time).filter(found -> found.value().is(SqlType.TIMESTAMP));
    PushConditions translation =
        new PushConditions(
            expr -> column.filter(any -> binder.plainColumn(expr).equals(column)).map(any -> TIME),
            binder);
    TimeRange range = TimeRange.ALL;
    List<Expr> bounds = new ArrayList<>();
    List<Expr> others = new ArrayList<>();
    for (Expr condition : where) {
      if (translation.translate(condition).orElse(null) instanceof Condition.During during) {
        range = range.intersect(during.range());
        bounds.add(condition);
      } else {
        others.add(condition);
      }
    }
    return new TimeBounds(range, bounds, others);
  }
}
