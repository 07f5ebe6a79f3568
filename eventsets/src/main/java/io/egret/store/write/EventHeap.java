package io.egret.store.write;

import io.egret.block.BlockWriter;
import io.egret.event.Event;
import java.util.ArrayList;
import java.util.List;

/** Estimates what events take on the heap, for the buffers that must stay bounded. */
public final class EventHeap {
  private static final int EVENT_OVERHEAD_BYTES = 160;
  private static final int FIELD_OVERHEAD_BYTES = 96;

  private EventHeap() {}

  public static long bytesOf(Event event) {
    return BlockWriter.rawBytes(event)
        + EVENT_OVERHEAD_BYTES
        + (long) FIELD_OVERHEAD_BYTES * event.fields().size();
  }

  /** Cuts a list into consecutive views, each of which ends once it has this many bytes. */
  public static List<List<Event>> cut(List<Event> events, long pieceBytes) {
    List<List<Event>> pieces = new ArrayList<>();
    int from = 0;
    long bytes = 0;
    for (int to = 1; to <= events.size(); to++) {
      bytes += bytesOf(events.get(to - 1));
      if (bytes >= pieceBytes || to == events.size()) {
        pieces.add(events.subList(from, to));
        from = to;
        bytes = 0;
      }
    }
    return pieces;
  }
}
