package io.egret.region.write;

import io.egret.block.Block;
import io.egret.block.BlockHeader;
import io.egret.block.BlockWriter;
import io.egret.block.EncodedBlock;
import io.egret.event.Event;
import io.egret.region.read.StoredBlock;
import io.egret.rowkey.RowKey;
import io.egret.table.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.RegionTooBusyException;

/** What an incoming block does to the blocks of a locked span, and which run it joins. */
final class Admission {
  private Admission() {}

  /** The rows whose identities the span lacks. If replacing, the others overwrite the stored. */
  static BitSet freshRows(SpanEditor span, Block incoming, boolean replacing) throws IOException {
    return Overlaps.visit(
        span,
        incoming,
        (run, stored, storedRows, incomingRows) -> {
          if (replacing) {
            rewrite(span, run, stored, storedRows, incoming.events(incomingRows, null));
          }
        });
  }

  /** Deletes the events with this block's identities, and counts them. */
  static int remove(SpanEditor span, Block identities) throws IOException {
    BitSet absent =
        Overlaps.visit(
            span,
            identities,
            (run, stored, storedRows, incomingRows) ->
                rewrite(span, run, stored, storedRows, List.of()));
    return identities.header().count() - absent.cardinality();
  }

  static void addRows(SpanEditor span, Block block, BitSet rows) throws IOException {
    if (!rows.isEmpty()) {
      for (EncodedBlock rest : BlockWriter.encode(block.events(rows, null))) {
        span.add(runFor(span, rest.header()), rest);
      }
    }
  }

  /** The run that ends closest before the block, which leaves the others for earlier blocks. */
  static long runFor(SpanEditor span, BlockHeader block) throws IOException {
    RowKey firstRow = span.rowsOf(block).start();
    Optional<Run> best =
        span.manifest().runsWith(Run.Role.FREE).stream()
            .filter(run -> run.lastRow().isBefore(firstRow))
            .filter(run -> block.isFull() || run.looseBlocks() < WriteLimits.MAX_LOOSE_BLOCKS)
            .max(Comparator.comparing(Run::lastRow));
    if (best.isPresent()) {
      return best.get().id();
    }
    if (span.manifest().runs().size() >= WriteLimits.MAX_RUNS) {
      throw new RegionTooBusyException("A span has its most runs, and waits for the packer");
    }
    return span.newRun(Run.Role.FREE);
  }

  /** Swaps a block for one in which these rows are the given events, or are gone if none are. */
  private static void rewrite(
      SpanEditor span, long run, StoredBlock stored, BitSet rows, List<Event> replacements)
      throws IOException {
    List<Event> before = stored.block().events();
    List<Event> after = new ArrayList<>(before.size());
    Iterator<Event> replacement = replacements.iterator();
    for (int row = 0; row < before.size(); row++) {
      if (!rows.get(row)) {
        after.add(before.get(row));
      } else if (replacement.hasNext()) {
        after.add(replacement.next());
      }
    }
    if (!after.equals(before)) {
      span.drop(run, stored);
      for (EncodedBlock block : BlockWriter.encode(after)) {
        span.add(run, block);
      }
      // One block at a time, since an incoming block may touch any number of them.
      span.commit();
    }
  }
}
