package io.egret.store.read;

import io.egret.event.Event;
import io.egret.event.Partition;
import io.egret.event.TimeRange;
import io.egret.eventsets.Cursor;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the scans of PKT into event order, reading no more partitions than the caller consumes. */
final class SortedEvents implements Cursor<Event> {
  private final List<EventScan> scans;
  private final Comparator<Event> order;
  private final Partition partitioning;
  private long wanted;
  private Cursor<Event> partition = Cursors.over(List.of());

  /** Each scan must finish a partition before it begins the next. */
  SortedEvents(List<EventScan> scans, Comparator<Event> order, Partition partitioning, long limit) {
    this.scans = scans;
    this.order = order;
    this.partitioning = partitioning;
    this.wanted = limit;
  }

  @Override
  public @Nullable Event next() throws IOException {
    Event event = partition.next();
    if (event == null) {
      partition.close();
      partition = sortNextPartition();
      event = partition.next();
    }
    wanted--;
    return event;
  }

  @Override
  public void close() throws IOException {
    try {
      partition.close();
    } finally {
      Cursors.closeAll(scans);
    }
  }

  private Cursor<Event> sortNextPartition() throws IOException {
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
    TimeRange times = partitioning.rangeOf(first.time());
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
