package io.egret.table;

import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import io.egret.query.Comparison;
import io.egret.query.Condition;
import io.egret.text.Utf8;
import java.util.Collection;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The times and keys outside which no event passes a condition: the part of it that row keys can
 * serve.
 *
 * @param keys in row order, or null for any key
 */
public record Extent(TimeRange times, @Nullable NavigableSet<String> keys) {
  private static final Extent ALL = new Extent(TimeRange.ALL, null);
  private static final Extent NONE = new Extent(new TimeRange(0, 0), null);

  /**
   * The extent of a condition.
   *
   * @param keyColumn a column whose text is the key, such as {@code _host} in a set keyed by it
   */
  public static Extent of(Condition condition, String keyColumn) {
    if (condition instanceof Condition.And and) {
      return and.parts().stream().map(part -> of(part, keyColumn)).reduce(ALL, Extent::intersect);
    }
    if (condition instanceof Condition.Or or) {
      return or.parts().stream().map(part -> of(part, keyColumn)).reduce(NONE, Extent::union);
    }
    if (condition instanceof Condition.During during) {
      return new Extent(during.range().intersect(TimeRange.ALL), null);
    }
    if (condition instanceof Condition.TextIn in && isKey(in.column(), keyColumn)) {
      return ofKeys(in.values());
    }
    if (condition instanceof Condition.CompareText compare
        && compare.comparison() == Comparison.EQUAL
        && isKey(compare.column(), keyColumn)) {
      return ofKeys(Set.of(compare.value()));
    }
    return ALL;
  }

  public static Extent ofKeys(Collection<String> keys) {
    return new Extent(TimeRange.ALL, sorted(keys));
  }

  public boolean isEmpty() {
    return times.isEmpty() || (keys != null && keys.isEmpty());
  }

  public Extent intersect(Extent other) {
    NavigableSet<String> both = keys == null ? other.keys : keys;
    if (keys != null && other.keys != null) {
      both = sorted(keys);
      both.retainAll(other.keys);
    }
    return new Extent(times.intersect(other.times), both);
  }

  private Extent union(Extent other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    NavigableSet<String> either = null;
    if (keys != null && other.keys != null) {
      either = sorted(keys);
      either.addAll(other.keys);
    }
    return new Extent(
        times.cover(other.times),
        either);
  }

  private static boolean isKey(String column, String keyColumn) {
    return column.equals(Reserved.KEY) || column.equals(keyColumn);
  }

  private static NavigableSet<String> sorted(Collection<String> keys) {
    NavigableSet<String> sorted = new TreeSet<>(Utf8::compare);
    sorted.addAll(keys);
    return sorted;
  }
}
