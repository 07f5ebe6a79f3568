package io.egret.store.read;

import io.egret.event.Event;
import io.egret.eventsets.Cursor;
import io.egret.store.write.EventHeap;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Sorts events in bounded memory, through temporary files where the first n do not fit. */
final class EventSorter implements Closeable {
  static final long DEFAULT_MEMORY_BYTES = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 8);

  private final Comparator<Event> order;
  private final long limit;
  private final long memoryBytes;
  private final List<Event> buffer = new ArrayList<>();
  private final List<Cursor<Event>> spilled = new ArrayList<>();
  private long bufferBytes;

  /** Only the first {@code limit} events of the result are sure to be right. */
  EventSorter(Comparator<Event> order, long limit, long memoryBytes) {
    this.order = order;
    this.limit = limit;
    this.memoryBytes = memoryBytes;
  }

  /** Reads all of a cursor and closes it. */
  static Cursor<Event> sort(Cursor<Event> events, Comparator<Event> order, long limit)
      throws IOException {
    try (events;
        EventSorter sorter = new EventSorter(order, limit, DEFAULT_MEMORY_BYTES)) {
      for (Event event = events.next(); event != null; event = events.next()) {
        sorter.add(event);
      }
      return sorter.finish();
    }
  }

  void add(Event event) throws IOException {
    buffer.add(event);
    bufferBytes += EventHeap.bytesOf(event);
    if (bufferBytes < memoryBytes) {
      return;
    }
    sortBuffer();
    bufferBytes = buffer.stream().mapToLong(EventHeap::bytesOf).sum();
    if (bufferBytes > memoryBytes / 2) {
      spilled.add(SpillFile.holdBack(Cursors.over(buffer)));
      buffer.clear();
      bufferBytes = 0;
    }
  }

  /** The sorted events. The cursor takes over the temporary files. */
  Cursor<Event> finish() {
    sortBuffer();
    List<Cursor<Event>> parts = new ArrayList<>(spilled);
    parts.add(Cursors.over(buffer));
    spilled.clear();
    return new MergedEvents(parts, order);
  }

  @Override
  public void close() throws IOException {
    Cursors.closeAll(spilled);
  }

  private void sortBuffer() {
    buffer.sort(order);
    buffer.subList((int) Math.min(limit, buffer.size()), buffer.size()).clear();
  }
}
