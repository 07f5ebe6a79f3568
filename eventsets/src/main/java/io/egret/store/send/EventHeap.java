package io.egret.store.send;

import io.egret.block.BlockWriter;
import io.egret.block.batch.EventBatch;
import io.egret.event.Event;
import io.egret.eventsets.Cursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Estimates what events take on the heap, for the buffers that must stay bounded. */
public final class EventHeap {
  private static final int EVENT_OVERHEAD_BYTES = 160;
  private static final int FIELD_OVERHEAD_BYTES = 96;

  /**
   * One batch of stored events that are written again: enough to fill several blocks in each salt
   * bucket.
   */
  public static final long BATCH_BYTES = Math.min(96 << 20, Runtime.getRuntime().maxMemory() / 8);

  private EventHeap() {}

  /** The next events, until they have this many bytes. None at the cursor's end. */
  public static List<Event> take(Cursor<Event> events, long bytes) throws IOException {
    List<Event> taken = new ArrayList<>();
    long left = bytes;
    while (left > 0) {
      Event event = events.next();
      if (event == null) {
        break;
      }
      taken.add(event);
      left -= bytesOf(event);
    }
    return taken;
  }

  /** Hands out all of a cursor in batches, and returns the sum of what they give. */
  public static long sumOverBatches(Cursor<Event> events, BatchTask task) throws IOException {
    long sum = 0;
    for (List<Event> batch = take(events, BATCH_BYTES);
        !batch.isEmpty();
        batch = take(events, BATCH_BYTES)) {
      sum += task.run(batch);
    }
    return sum;
  }

  /** Work on a batch that gives a count. */
  public interface BatchTask {
    long run(List<Event> batch) throws IOException;
  }

  /** What the rows would take as {@link Event}s. */
  public static long bytesOf(EventBatch batch) {
    long bytes =
        (long) EVENT_OVERHEAD_BYTES * batch.size()
            + (long) FIELD_OVERHEAD_BYTES * batch.firstValue(batch.size());
    for (int row = 0; row < batch.size(); row++) {
      bytes += batch.rawBytes(row);
    }
    return bytes;
  }

  public static long bytesOf(Event event) {
    return BlockWriter.rawBytes(event)
        + EVENT_OVERHEAD_BYTES
        + (long) FIELD_OVERHEAD_BYTES * event.fields().size();
  }
}
