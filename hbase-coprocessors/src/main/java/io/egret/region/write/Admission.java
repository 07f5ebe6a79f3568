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
            Rewrites.replace(span, run, stored, storedRows, incoming.events(incomingRows, null));
          }
        });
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

  
}
