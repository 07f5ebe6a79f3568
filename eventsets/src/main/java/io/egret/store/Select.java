package io.egret.store;

import io.egret.query.Condition;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A read of events.
 *
 * @param columns the fields and reserved columns to fill in, or null for all; an event's identity
 *     always comes
 * @param limit the most events to return; {@link Long#MAX_VALUE} for no limit
 */
public record Select(Condition condition, @Nullable Set<String> columns, Order order, long limit) {
  /** Event order, its reverse, or whatever is cheapest. */
  public enum Order {
    ANY,
    OLDEST_FIRST,
    NEWEST_FIRST
  }
}
