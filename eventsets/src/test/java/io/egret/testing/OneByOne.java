package io.egret.testing;

import io.egret.block.batch.EventBatch;
import io.egret.event.Event;
import io.egret.eventsets.Cursor;
import io.egret.store.client.AccessDenials;
import io.egret.store.read.Cursors;
import java.util.List;

/** Hands a statement's changes to the store in batches of one. */
public final class OneByOne {
  private OneByOne() {}

  public static AccessDenials.Call<Cursor<EventBatch>> of(
      AccessDenials.Call<Cursor<Event>> changes) {
    return () -> {
      Cursor<Event> events = changes.run();
      return Cursors.of(
          () -> {
            Event event = events.next();
            return event == null ? null : EventBatch.of(List.of(event));
          },
          events);
    };
  }
}
