package io.egret.ingest.bulk;

import io.egret.event.Event;
import io.egret.event.EventId;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Merges one span's sorted batches, which come in order of their first events. It holds only the
 * batches that overlap, so a span of any size passes through.
 */
final class BatchMerge {
  private record Position(ShuffledBatch batch, int row) {
    Event event() {
      return batch.events().get(row);
    }
  }

  private final Comparator<EventId> order;
  private final PriorityQueue<Position> open;

  /** Of the events with one identity, the first in the input is kept, or else the last. */
  BatchMerge(Comparator<EventId> order, boolean lastWins) {
    Comparator<Position> inInput =
        Comparator.<Position>comparingInt(position -> position.batch().file())
            .thenComparingLong(position -> position.batch().offset());
    this.order = order;
    this.open =
        new PriorityQueue<>(
            Comparator.<Position, EventId>comparing(position -> position.event().id(), order)
                .thenComparing(lastWins ? inInput.reversed() : inInput));
  }

  void add(ShuffledBatch batch) {
    open.add(new Position(batch, 0));
  }

  /**
   * The next event if it is before the bound, which no batch still to come may be; null is none.
   */
  @Nullable Event nextBefore(@Nullable EventId bound) {
    if (open.isEmpty()
        || (bound != null && order.compare(open.element().event().id(), bound) >= 0)) {
      return null;
    }
    Event winner = open.element().event();
    while (!open.isEmpty() && open.element().event().id().equals(winner.id())) {
      Position taken = open.remove();
      if (taken.row() + 1 < taken.batch().events().size()) {
        open.add(new Position(taken.batch(), taken.row() + 1));
      }
    }
    return winner;
  }
}
