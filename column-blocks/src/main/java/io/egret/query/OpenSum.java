package io.egret.query;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A group's sum of {@code delta} or {@code increase}, without the step up to the first number that
 * was read of each series. What comes before that number is outside the read. For one thread.
 */
public interface OpenSum {
  /** The keys whose first number lies in this group. A series without a key has the empty one. */
  Set<String> openKeys();

  /**
   * Adds the steps that were left open, and returns the sum in the type that {@link
   * Aggregate.Function#SUM} has. It is null if no number in the group has one before it.
   *
   * @param previous for each key that has one, the text of its last number before the read
   */
  @Nullable Number close(Map<String, String> previous);
}
