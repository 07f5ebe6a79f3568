package io.egret.eventsets;

import io.egret.event.TimeRange;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which events to read, and in which direction. Immutable. */
public final class Read {
  private final boolean newestFirst;
  private final TimeRange times;
  private final @Nullable Set<String> keys;
  private final long limit;

  private Read(boolean newestFirst, TimeRange times, @Nullable Set<String> keys, long limit) {
    this.newestFirst = newestFirst;
    this.times = times;
    this.keys = keys;
    this.limit = limit;
  }

  public static Read oldestFirst() {
    return new Read(false, TimeRange.ALL, null, Long.MAX_VALUE);
  }

  public static Read newestFirst() {
    return new Read(true, TimeRange.ALL, null, Long.MAX_VALUE);
  }

  public Read during(TimeRange range) {
    return new Read(newestFirst, range, keys, limit);
  }

  public Read ofKeys(Collection<String> series) {
    return new Read(newestFirst, times, Set.copyOf(series), limit);
  }

  /** Stops after this many events, which lets the store read less. */
  public Read limitedTo(long events) {
    if (events < 0) {
      throw new IllegalArgumentException("A limit cannot be negative: " + events);
    }
    return new Read(newestFirst, times, keys, events);
  }

  public boolean isNewestFirst() {
    return newestFirst;
  }

  public TimeRange times() {
    return times;
  }

  public Optional<Set<String>> keys() {
    return Optional.ofNullable(keys);
  }

  public long limit() {
    return limit;
  }
}
