package io.egret.block.aggregate;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bucket's label, if there are buckets, and the values of the group columns. It is comparable so
 * that a hash map stays quick when many keys have one hash; {@link GroupKeys} has the result's
 * order.
 */
final class GroupKey implements Comparable<GroupKey> {
  private static final Comparator<Object> PLAIN_ORDER =
      Comparator.nullsFirst(TypedValues::comparePlainly);

  private final @Nullable Object[] values;

  GroupKey(@Nullable Object[] values) {
    this.values = values;
  }

  List<@Nullable Object> values() {
    return Arrays.asList(values);
  }

  long estimatedBytes() {
    long bytes = 0;
    for (Object value : values) {
      bytes += TypedValues.estimatedBytes(value);
    }
    return bytes;
  }

  @Override
  public int compareTo(GroupKey other) {
    return Arrays.compare(values, other.values, PLAIN_ORDER);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof GroupKey that && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }
}
