package io.egret.store.read;

import io.egret.event.Event;
import io.egret.eventsets.Cursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Merges sorted cursors. It reads on in one only when the next event is asked for. */
final class MergedEvents implements Cursor<Event> {
  private record Head(Event event, Cursor<Event> source) {}

  private final List<? extends Cursor<Event>> sources;
  private final PriorityQueue<Head> heads;
  private final List<Cursor<Event>> toAdvance;

  MergedEvents(List<? extends Cursor<Event>> sources, Comparator<Event> order) {
    this.sources = sources;
    this.heads = new PriorityQueue<>((left, right) -> order.compare(left.event(), right.event()));
    this.toAdvance = new ArrayList<>(sources);
  }

  @Override
  public @Nullable Event next() throws IOException {
    for (Cursor<Event> source : toAdvance) {
      Event event = source.next();
      if (event != null) {
        heads.add(new Head(event, source));
      }
    }
    toAdvance.clear();
    Head head = heads.poll();
    if (head == null) {
      return null;
    }
    toAdvance.add(head.source());
    return head.event();
  }

  @Override
  public void close() throws IOException {
    Cursors.closeAll(sources);
  }
}
