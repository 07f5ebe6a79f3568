package io.egret.plan;

import java.util.ArrayList;
import java.util.stream.IntStream;
import java.util.Map;
import io.egret.row.Row;
import io.egret.row.Slot;
import io.egret.row.SqlType;

import io.egret.function.Value;
import io.egret.row.Rows;
import io.egret.row.Term;
import java.util.List;
import java.util.function.Supplier;

/**
 * A query that is ready to run.
 *
 * @param columns the select list, to be evaluated on each row
 * @param order the terms of event order, or of the nearest thing that the rows have
 * @param steps the lines of EXPLAIN
 */
public record PlannedQuery(
    List<String> labels,
    List<Value> columns,
    Supplier<Rows> rows,
    Supplier<List<Term>> order,
    Supplier<List<String>> steps) {
  /** Rows that are known already. A column without a type is text, and the empty text is NULL. */
  public static PlannedQuery of(List<String> labels, Map<String, SqlType> types, List<? extends List<?>> lines) {
    List<Row> rows = new ArrayList<>();
    for (List<?> line : lines) {
      Row row = new Row();
      IntStream.range(0, line.size()).forEach(i -> row.set(i, "".equals(line.get(i)) ? null : line.get(i)));
      rows.add(row);
    }
    List<Value> columns =
        IntStream.range(0, labels.size())
            .mapToObj(i -> Value.of(new Slot(i, types.getOrDefault(labels.get(i), SqlType.VARCHAR)).term()))
            .toList();
    return new PlannedQuery(labels, columns, () -> Rows.of(rows), List::of, List::of);
  }
}
