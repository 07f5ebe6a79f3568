package io.egret.query;

import io.egret.time.TimeBuckets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A grouping and what to compute for each group.
 *
 * <p>A result row holds the bucket's label as a {@link Long} (if there are buckets), then the group
 * columns, then the aggregates. With neither buckets nor group columns there is exactly one row.
 */
public record Aggregation(
    @Nullable TimeBuckets buckets, List<TypedColumn> groups, List<Aggregate> aggregates) {
  public Aggregation {
    groups = List.copyOf(groups);
    aggregates = List.copyOf(aggregates);
  }

  /** The names of the columns that it groups by or aggregates. */
  public List<String> columns() {
    return Stream.concat(
            groups.stream(), aggregates.stream().flatMap(each -> Stream.ofNullable(each.column())))
        .map(TypedColumn::name)
        .toList();
  }
}
