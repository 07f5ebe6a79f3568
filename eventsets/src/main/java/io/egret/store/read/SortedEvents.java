package io.egret.store.read;

import io.egret.event.Event;
import io.egret.event.TimeRange;
import io.egret.eventsets.Cursor;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Puts scans that are not in event order into it, one stretch of time after another. In PKT a
 * stretch is a partition, so no more partitions are read than the caller consumes.
 */
final class SortedEvents implements Cursor<Event> {
  private final List<EventScan> scans;
  private final Comparator<Event> order;
  private final LongFunction<TimeRange> stretchOf;
  private long wanted;
  private Cursor<Event> stretch = Cursors.over(List.of());

  /** Each scan must finish a stretch before it begins the next. */
  SortedEvents(
      List<EventScan> scans,
      Comparator<Event> order,
      LongFunction<TimeRange> stretchOf,
      long limit) {
    this.scans = scans;
    this.order = order;
    this.stretchOf = stretchOf;
    this.wanted = limit;
  }

  @Override
  public @Nullable Event next() throws IOException {
    Event event = stretch.next();
    if (event == null) {
      stretch.close();
      stretch = sortNextStretch();
      event = stretch.next();
    }
    wanted--;
    return event;
  }

  @Override
  public void close() throws IOException {
    try {
      stretch.close();
    } finally {
      Cursors.closeAll(scans);
    }
  }

  private Cursor<Event> sortNextStretch() throws IOException {
    Event first = null;
    for (EventScan scan : scans) {
      Event head = scan.peek();
      if (head != null && (first == null || order.compare(head, first) < 0)) {
        first = head;
      }
    }
    if (first == null) {
      return Cursors.over(List.of());
    }
    TimeRange times = stretchOf.apply(first.time());
    try (EventSorter sorter = new EventSorter(order, wanted, EventSorter.DEFAULT_MEMORY_BYTES)) {
      for (EventScan scan : scans) {
        for (Event head = scan.peek();
            head != null && times.contains(head.time());
            head = scan.peek()) {
          sorter.add(head);
          scan.next();
        }
      }
      return sorter.finish();
    }
  }
}
