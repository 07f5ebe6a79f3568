package io.egret.history;

import static java.util.Objects.requireNonNull;

import io.egret.eventsets.Cursor;
import io.egret.query.Aggregate;
import io.egret.query.Aggregation;
import io.egret.query.Condition;
import io.egret.query.OpenSum;
import io.egret.query.TypedColumn;
import io.egret.store.StoredSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Aggregates in the region servers, {@code delta} and {@code increase} included. */
public final class SeriesAggregation {
  private SeriesAggregation() {}

  /**
   * Does what {@link StoredSet#aggregate} does, in one pass, and gives DELTA and INCREASE as
   * numbers of the type that SUM has: null where no event of a group has a number with one before
   * it.
   *
   * <p>A series is a {@code _key}, whatever the group columns are. Each step counts in the bucket
   * and group of the event that it ends at, so without {@code _key} among the group columns the
   * keys are summed. A series' first step starts from its last number {@linkplain Neighbours before
   * the time range}.
   *
   * @return the rows, which the caller may change
   */
  public static List<List<@Nullable Object>> rows(
      StoredSet set, Condition condition, Aggregation aggregation) throws IOException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (Cursor<List<@Nullable Object>> groups = set.aggregate(condition, aggregation)) {
      for (List<@Nullable Object> row = groups.next(); row != null; row = groups.next()) {
        rows.add(new ArrayList<>(row));
      }
    }
    Neighbours neighbours = new Neighbours(set, condition);
    Map<TypedColumn, Map<String, String>> previous = new HashMap<>();
    int place = (aggregation.buckets() == null ? 0 : 1) + aggregation.groups().size();
    for (Aggregate aggregate : aggregation.aggregates()) {
      if (aggregate.function() instanceof Aggregate.Step) {
        TypedColumn column = requireNonNull(aggregate.column());
        Map<String, String> numbers = previous.get(column);
        if (numbers == null) {
          numbers = lookBack(neighbours, openKeys(rows, place), column);
          previous.put(column, numbers);
        }
        for (List<@Nullable Object> row : rows) {
          row.set(place, sumAt(row, place).close(numbers));
        }
      }
      place++;
    }
    return rows;
  }

  private static List<String> openKeys(List<List<@Nullable Object>> rows, int place) {
    return rows.stream().flatMap(row -> sumAt(row, place).openKeys().stream()).toList();
  }

  private static OpenSum sumAt(List<@Nullable Object> row, int place) {
    return (OpenSum) requireNonNull(row.get(place));
  }

  private static Map<String, String> lookBack(
      Neighbours neighbours, List<String> keys, TypedColumn column) throws IOException {
    Map<String, String> numbers = new HashMap<>();
    neighbours
        .before(keys, Neighbours.hasNumber(column), Set.of(column.name()))
        .forEach((key, event) -> numbers.put(key, requireNonNull(event.get(column.name()))));
    return numbers;
  }
}
