package io.egret.store.read;

import io.egret.block.EventBatches;
import io.egret.event.Event;
import io.egret.eventsets.Cursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events in a series of replies. */
final class EventScan implements Cursor<Event> {
  private final Cursor<List<byte[]>> replies;
  private final @Nullable Comparator<Event> order;
  private final List<Event> reply = new ArrayList<>();
  private int position;

  /** With an order, sorts the events of each reply, which come from several runs. */
  EventScan(Cursor<List<byte[]>> replies, @Nullable Comparator<Event> order) {
    this.replies = replies;
    this.order = order;
  }

  /** What {@link #next} will return. */
  @Nullable Event peek() throws IOException {
    while (position == reply.size()) {
      List<byte[]> batches = replies.next();
      if (batches == null) {
        return null;
      }
      reply.clear();
      position = 0;
      for (byte[] batch : batches) {
        reply.addAll(EventBatches.decode(batch));
      }
      if (order != null) {
        reply.sort(order);
      }
    }
    return reply.get(position);
  }

  @Override
  public @Nullable Event next() throws IOException {
    return peek() == null ? null : reply.get(position++);
  }

  @Override
  public void close() throws IOException {
    reply.clear();
    position = 0;
    replies.close();
  }
}
