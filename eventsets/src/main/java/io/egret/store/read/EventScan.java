package io.egret.store.read;

import io.egret.block.EventBatches;
import io.egret.event.Event;
import io.egret.eventsets.Cursor;
import io.egret.rowkey.Direction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events in a series of replies. */
final class EventScan implements Cursor<Event> {
  private final Cursor<List<byte[]>> replies;
  private final @Nullable Direction order;
  private Iterator<Event> reply = Collections.emptyIterator();
  private @Nullable Event head;

  /** With an order, each batch must be oldest first. Those of one reply come from several runs. */
  EventScan(Cursor<List<byte[]>> replies, @Nullable Direction order) {
    this.replies = replies;
    this.order = order;
  }

  static Comparator<Event> eventOrder(Direction direction) {
    return direction == Direction.FORWARD
        ? (left, right) -> left.id().compareTo(right.id())
        : (left, right) -> right.id().compareTo(left.id());
  }

  /** What {@link #next} will return. */
  @Nullable Event peek() throws IOException {
    while (head == null && !reply.hasNext()) {
      List<byte[]> batches = replies.next();
      if (batches == null) {
        return null;
      }
      reply = eventsOf(batches);
    }
    if (head == null) {
      head = reply.next();
    }
    return head;
  }

  @Override
  public @Nullable Event next() throws IOException {
    Event event = peek();
    head = null;
    return event;
  }

  @Override
  public void close() throws IOException {
    reply = Collections.emptyIterator();
    head = null;
    replies.close();
  }

  private Iterator<Event> eventsOf(List<byte[]> batches) throws IOException {
    if (batches.size() == 1 && order != Direction.BACKWARD) {
      return EventBatches.open(batches.get(0));
    }
    List<Event> events = new ArrayList<>();
    for (byte[] batch : batches) {
      events.addAll(EventBatches.decode(batch));
    }
    if (order != null) {
      events.sort(eventOrder(order));
    }
    return events.iterator();
  }
}
