package io.egret.region.write;

import io.egret.block.Block;
import io.egret.block.EncodedBlock;
import io.egret.event.EventId;
import io.egret.event.TimeRange;
import io.egret.region.read.StoredBlock;
import io.egret.region.read.StoredCell;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.table.Families;
import io.egret.table.WriteRequest;
import io.egret.table.WriteRequest.Action;
import java.io.IOException;
import java.util.BitSet;
import org.apache.hadoop.hbase.DoNotRetryIOException;

/**
 * Keeps every event in exactly one block. A block enters a span only through here, and loses the
 * events that the span has, which is what makes every retry safe, HBase's own included.
 */
public final class WriteGuard {
  private final Spans spans;
  private final Packer packer;
  private final ArrivalLog arrivals;

  public WriteGuard(Spans spans, Packer packer, ArrivalLog arrivals) {
    this.spans = spans;
    this.packer = packer;
    this.arrivals = arrivals;
  }

  /** Carries out a request, and returns the count that its action defines. */
  public long handle(WriteRequest request) throws IOException {
    RowKey span = spans.rowKeys().spanOf(request.row());
    Action action = request.action();
    return switch (action) {
      case PACK -> packer.packNow(span);
      case CLAIM, CLAIM_REPLACING ->
          write(span, editor -> claim(editor, request.row(), action == Action.CLAIM_REPLACING));
      case EXPIRE -> {
        packer.planSweep();
        yield spans.change(span, editor -> Expiry.step(editor, request.expiresBefore()));
      }
      case REBUILD -> spans.rebuild(span, editor -> Rebuild.run(editor, request.droppedBlocks()));
      case REMOVE, REMOVE_UNCHANGED -> {
        Block block = verified(span, Block.of(request.block()));
        yield write(span, editor -> Rewrites.remove(editor, block, action == Action.REMOVE_UNCHANGED));
      }
      case UPDATE -> {
        Block block = verified(span, Block.of(request.block()));
        yield write(span, editor -> Rewrites.update(editor, block, request.updatedColumns()));
      }
      case ADD, REPLACE -> {
        EncodedBlock encoded = request.block();
        Block block = verified(span, Block.of(encoded));
        yield write(span, editor -> add(editor, encoded, block, action == Action.REPLACE));
      }
    };
  }

  private long write(RowKey span, Spans.Change<Integer> change) throws IOException {
    return spans.change(
        span,
        editor -> {
          try {
            editor.touch();
            return change.apply(editor);
          } finally {
            // A writer that was turned away needs the packer most of all.
            packer.afterWrite(span, editor.manifest());
          }
        });
  }

  private int add(SpanEditor span, EncodedBlock encoded, Block block, boolean replacing)
      throws IOException {
    BitSet fresh = Admission.freshRows(span, block, replacing);
    if (fresh.cardinality() == block.header().count()) {
      span.add(Admission.runFor(span, block.header()), encoded);
    } else {
      Admission.addRows(span, block, fresh);
    }
    return commit(span, block, fresh);
  }

  private int claim(SpanEditor span, RowKey payloadRow, boolean replacing) throws IOException {
    StoredCell mark = span.reader().cell(Families.SPAN, Families.UNCLAIMED_QUALIFIER, payloadRow);
    if (mark == null) {
      // A retry of a claim, or a claim after the lease, which the loader knows by its clock.
      return 0;
    }
    StoredBlock loaded = new StoredBlock(span.reader(), span.span(), mark);
    Block block = verified(span.span(), loaded.block());
    BitSet fresh = Admission.freshRows(span, block, replacing);
    if (fresh.cardinality() == block.header().count()) {
      span.adopt(Admission.runFor(span, block.header()), loaded);
      span.dropMark(mark);
    } else {
      Admission.addRows(span, block, fresh);
      span.dropUnclaimed(mark);
    }
    return commit(span, block, fresh);
  }

  private int commit(SpanEditor span, Block block, BitSet fresh) throws IOException {
    span.commit();
    arrivals.add(block, fresh);
    return fresh.cardinality();
  }

  private Block verified(RowKey span, Block block) throws IOException {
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
    return block;
  }
}
