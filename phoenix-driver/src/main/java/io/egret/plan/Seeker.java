package io.egret.plan;

import io.egret.event.Layout;
import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import io.egret.function.Domain;
import io.egret.function.Numbers;
import io.egret.function.SeriesFunctions;
import io.egret.function.Use;
import io.egret.function.Value;
import io.egret.query.Comparison;
import io.egret.query.Condition;
import io.egret.query.TypedColumn;
import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.store.Select;
import io.egret.table.Extent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads any stretch of rows that are still the single events of one set, in either direction. */
final class Seeker {
  /** A search asks for one event, and this many times more whenever all of them were of no use. */
  private static final int GROWTH = 32;

  private final Relation rows;
  private final EventScan scan;

  private Seeker(Relation rows, EventScan scan) {
    this.rows = rows;
    this.scan = scan;
  }

  /** Empty unless the rows are such events, and the time is theirs. */
  static Optional<Seeker> of(Relation rows, Expr time, Binder binder) {
    return Optional.ofNullable(rows.scan())
        .filter(scan -> binder.isTimeOf(scan, time))
        .map(scan -> new Seeker(rows, scan));
  }

  Rows read(Stretch stretch, Select.Order order) {
    return rows.plan().over(scan.select(stretch, order, Long.MAX_VALUE));
  }

  List<String> explain(Stretch stretch, Select.Order order) {
    List<String> steps = rows.plan().explain();
    return Stream.concat(
            scan.explain(stretch, order).stream(), steps.stream().skip(scan.explain().size()))
        .toList();
  }

  /** The part of a stretch that the conditions of the read leave. */
  TimeRange extent(Stretch stretch) {
    return Extent.of(scan.condition(stretch), Reserved.KEY).times();
  }

  /** The first row in this order that passes the test. It reads little more than up to there. */
  Optional<Row> first(Stretch stretch, Select.Order order, Predicate<Row> test) {
    List<Row> hits = new ArrayList<>();
    boolean readAll = stretch.times().isEmpty();
    for (long limit = 1; hits.isEmpty() && !readAll; limit *= GROWTH) {
      readAll = visit(stretch, order, limit, row -> !(test.test(row) && hits.add(row)));
    }
    return hits.stream().findFirst();
  }

  /** Shows the rows of so many events to a visitor while it wants more. True if it saw the last. */
  boolean visit(Stretch stretch, Select.Order order, long limit, Predicate<Row> wantsMore) {
    long[] read = {0};
    try (Rows stops =
        rows.plan()
            .over(scan.select(stretch, order, limit).peek(event -> read[0]++))
            .filter(wantsMore.negate())) {
      return stops.next() == null && read[0] < limit;
    }
  }

  /** Whether the newest events of all keys can be read without the older ones. */
  boolean keepsTimesTogether() {
    return scan.set().options().layouts().stream().anyMatch(layout -> layout != Layout.KT);
  }

  /** Whether these rows alone give the expression's value. */
  boolean covers(Expr expr, Binder user) {
    return expr.walk().noneMatch(SeriesFunctions::isSeries)
        && user.readsOnly(rows.scope()::owns, expr);
  }

  /** A hint that the expression is not NULL. */
  Condition present(Expr expr, Binder user) {
    return user.columnIn(scan, expr)
        .<Condition>map(column -> new Condition.Not(new Condition.IsNull(column)))
        .orElse(Condition.TRUE);
  }

  /** For a row, a hint that the expression equals the wanted value there, or is NULL like it. */
  Function<Row, Condition> equalTo(Expr expr, Binder user, Value wanted) {
    TypedColumn column = user.columnIn(scan, expr).orElse(null);
    if (column == null) {
      return row -> Condition.TRUE;
    }
    Use use = user.use(expr);
    Term value =
        switch (Domain.of(user.bind(expr), wanted)) {
          case TEXT, MIXED -> use.asText(wanted);
          case INTEGER, NUMBER -> wanted.type().isNumber() ? wanted.term() : use.asNumber(wanted);
          default -> Term.constant(SqlType.BOOLEAN, true);
        };
    return row -> equalTo(column, value.evaluate(row));
  }

  private static Condition equalTo(TypedColumn column, @Nullable Object value) {
    if (value instanceof String text) {
      return new Condition.TextIn(column.name(), Set.of(text));
    }
    // A DOUBLE field reads different integers past 2^53 as one value, which the store tells apart.
    if (value instanceof Number number
        && (number instanceof Long || Math.abs(number.doubleValue()) < 0x1p53)) {
      Number stored = Numbers.asField(number);
      return stored == null
          ? Condition.TRUE
          : new Condition.CompareNumber(column.name(), Comparison.EQUAL, stored);
    }
    return value == null ? new Condition.IsNull(column) : Condition.TRUE;
  }
}
