package io.egret.region.write;

import java.util.ArrayList;
import java.util.BitSet;
import io.egret.block.Block;
import io.egret.block.BlockPatch;
import io.egret.block.BlockWriter;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import io.egret.block.EncodedBlock;
import io.egret.event.Event;
import io.egret.event.EventLimits;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import io.egret.event.Reserved;
import java.util.Set;
import io.egret.region.read.StoredBlock;

/**
 * Changes stored events. Each block is committed by itself, since an incoming block may touch any
 * number of them.
 */
final class Rewrites {
  private static final Set<String> IDENTITY = Set.of(Reserved.TIME, Reserved.STREAM, Reserved.SEQ, Reserved.KEY);

  private Rewrites() {}

  /** Deletes the events with this block's identities, and counts them. */
  static int remove(SpanEditor span, Block incoming, boolean onlyIfEqual) throws IOException {
    int[] removed = {0};
    Overlaps.visit(
        span,
        incoming,
        (run, stored, storedRows, incomingRows) -> {
          if (onlyIfEqual) {
            keepEqual(storedRows, stored.block().events(storedRows, null), incoming.events(incomingRows, null));
          }
          removed[0] += storedRows.cardinality();
          removeRows(span, run, stored, storedRows);
          span.commit();
        });
    return removed[0];
  }

  /** Gives the stored events this block's values of some columns, and counts them. */
  static int update(SpanEditor span, Block values, Set<String> columns) throws IOException {
    if (columns.stream().anyMatch(IDENTITY::contains)) {
      throw new DoNotRetryIOException("An event's identity cannot be updated");
    }
    BitSet absent =
        Overlaps.visit(
            span,
            values,
            (run, stored, storedRows, valueRows) -> {
              Optional<BlockPatch> patch = BlockPatch.of(stored.block(), storedRows, values, valueRows, columns);
              if (patch.isPresent()) {
                span.patch(run, stored, patch.get());
              } else {
                List<Event> events = BlockPatch.patchedEvents(stored.block(), storedRows, values, valueRows, columns);
                events.forEach(EventLimits::check);
                swap(span, run, stored, events);
              }
              span.commit();
            });
    return values.header().count() - absent.cardinality();
  }

  /** Puts these events in place of these rows. */
  static void replace(SpanEditor span, long run, StoredBlock stored, BitSet rows, List<Event> replacements) throws IOException {
    List<Event> before = stored.block().events();
    List<Event> after = new ArrayList<>(before);
    Iterator<Event> replacement = replacements.iterator();
    rows.stream().forEach(row -> after.set(row, replacement.next()));
    if (!after.equals(before)) {
      swap(span, run, stored, after);
      span.commit();
    }
  }

  /** Reads nothing if they are all the block's rows. It does not commit. */
  static void removeRows(SpanEditor span, long run, StoredBlock stored, BitSet rows) throws IOException {
    if (!rows.isEmpty()) {
      BitSet kept = (BitSet) rows.clone();
      kept.flip(0, stored.header().count());
      swap(span, run, stored, stored.block().events(kept, null));
    }
  }

  private static void swap(SpanEditor span, long run, StoredBlock stored, List<Event> events) throws IOException {
    span.drop(run, stored);
    for (EncodedBlock block : BlockWriter.encode(events)) {
      span.add(run, block);
    }
  }

  private static void keepEqual(BitSet rows, List<Event> stored, List<Event> expected) {
    int[] numbers = rows.stream().toArray();
    for (int i = 0; i < numbers.length; i++) {
      rows.set(numbers[i], stored.get(i).equals(expected.get(i)));
    }
  }
}
