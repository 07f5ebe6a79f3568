package io.egret.region.write;

import io.egret.block.Block;
import io.egret.block.BlockHeader;
import io.egret.block.BlockWriter;
import io.egret.block.EncodedBlock;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.TimeRange;
import io.egret.region.read.StoredBlock;
import io.egret.region.read.StoredCell;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.table.Families;
import io.egret.table.Run;
import io.egret.table.WriteRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.RegionTooBusyException;

/**
 * Keeps every event in exactly one block. A block enters a span only through here, and loses the
 * events that the span has, which is what makes every retry safe, HBase's own included.
 */
public final class WriteGuard {
  private static final Overlaps.Visitor KEEP_STORED = (run, stored, storedRows, incomingRows) -> {};

  private final Spans spans;
  private final Packer packer;

  public WriteGuard(Spans spans, Packer packer) {
    this.spans = spans;
    this.packer = packer;
  }

  /** Carries out a request, and returns the count that its action defines. */
  public long handle(WriteRequest request) throws IOException {
    RowKey span = spans.rowKeys().spanOf(request.row());
    return switch (request.action()) {
      case PACK -> packer.packNow(span);
      case CLAIM -> write(span, editor -> claim(editor, request.row()));
      case ADD, REPLACE, REMOVE -> {
        EncodedBlock encoded = request.block();
        Block block = Block.of(encoded);
        verify(span, block);
        yield write(span, editor -> apply(request.action(), editor, encoded, block));
      }
    };
  }

  private long write(RowKey span, Spans.Change<Integer> change) throws IOException {
    return spans.change(
        span,
        editor -> {
          try {
            editor.touch();
            int count = change.apply(editor);
            editor.commit();
            return count;
          } finally {
            packer.afterWrite(span, editor.manifest());
          }
        });
  }

  private static int apply(
      WriteRequest.Action action, SpanEditor span, EncodedBlock encoded, Block block)
      throws IOException {
    Overlaps.Visitor onShared =
        switch (action) {
          case REPLACE ->
              (run, stored, storedRows, incomingRows) ->
                  rewrite(span, run, stored, storedRows, block.events(incomingRows, null));
          case REMOVE ->
              (run, stored, storedRows, incomingRows) ->
                  rewrite(span, run, stored, storedRows, List.of());
          default -> KEEP_STORED;
        };
    BitSet fresh = Overlaps.visit(span, block, onShared);
    if (action == WriteRequest.Action.REMOVE) {
      return block.header().count() - fresh.cardinality();
    }
    if (fresh.cardinality() == block.header().count()) {
      span.add(runFor(span, block.header()), encoded);
    } else {
      addRows(span, block, fresh);
    }
    return fresh.cardinality();
  }

  private int claim(SpanEditor span, RowKey payloadRow) throws IOException {
    StoredCell mark = span.reader().cell(Families.SPAN, Families.UNCLAIMED_QUALIFIER, payloadRow);
    if (mark == null) {
      throw new DoNotRetryIOException(
          "The bulk-loaded block " + payloadRow + " was claimed or swept already; load again");
    }
    StoredBlock loaded = new StoredBlock(span.reader(), span.span(), mark);
    verify(span.span(), loaded.block());
    BitSet fresh = Overlaps.visit(span, loaded.block(), KEEP_STORED);
    if (fresh.cardinality() == loaded.header().count()) {
      span.adopt(runFor(span, loaded.header()), loaded);
      span.dropMark(mark);
    } else {
      addRows(span, loaded.block(), fresh);
      span.dropUnclaimed(mark);
    }
    return fresh.cardinality();
  }

  private static void addRows(SpanEditor span, Block block, BitSet rows) throws IOException {
    if (!rows.isEmpty()) {
      for (EncodedBlock rest : BlockWriter.encode(block.events(rows, null))) {
        span.add(runFor(span, rest.header()), rest);
      }
    }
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
      for (EncodedBlock block : BlockWriter.encode(after)) {
        span.add(run, block);
      }
      span.drop(run, stored);
      // One block at a time, since an incoming block may touch any number of them.
      span.commit();
    }
  }

  /** The run that ends closest before the block, which leaves the others for earlier blocks. */
  private static long runFor(SpanEditor span, BlockHeader block) throws IOException {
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

  private void verify(RowKey span, Block block) throws IOException {
    RowKeys rowKeys = spans.rowKeys();
    block.verify(rowKeys.layout().order());
    TimeRange times = block.header().times();
    boolean belongs = times.intersect(TimeRange.ALL).equals(times);
    String key = null;
    for (int row = 0; belongs && row < block.header().count(); row++) {
      EventId id = block.id(row);
      belongs =
          rowKeys.inSameSpan(block.header().first(), id)
              && (id.key().equals(key) || rowKeys.spanOf(id).equals(span));
      key = id.key();
    }
    if (!belongs) {
      throw new DoNotRetryIOException("A block holds an event that is not of its span " + span);
    }
  }
}
