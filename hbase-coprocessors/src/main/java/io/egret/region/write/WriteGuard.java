package io.egret.region.write;

import io.egret.block.Block;
import io.egret.block.EncodedBlock;
import io.egret.block.ExtractionRules;
import io.egret.event.EventId;
import io.egret.event.TimeRange;
import io.egret.region.read.StoredBlock;
import io.egret.region.read.StoredCell;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.table.Families;
import io.egret.table.Manifest;
import io.egret.table.Run;
import io.egret.table.WriteRequest;
import io.egret.table.WriteRequest.Action;
import java.io.IOException;
import java.util.BitSet;
import org.apache.hadoop.hbase.DoNotRetryIOException;

/**
 * Applies write requests to a region and drops duplicate events, so that each event is stored
 * exactly once and every write can be retried.
 *
 * <p>Clients send encoded blocks, and a block enters a span only through this class. The guard
 * validates the block and locks its span. It looks up the block's event identities among the stored
 * events and the tombstones, and drops the events that it finds, unless the request's action
 * replaces them. It appends the remaining events to a run, and commits them with the span's
 * manifest in one atomic mutation.
 *
 * <p>For example, a client sends events 1 to 100, and the reply is lost. Event 7 is then deleted,
 * and the client sends events 1 to 150. The guard finds 99 stored events and the tombstone of event
 * 7, stores only events 101 to 150, and returns 50. HBase's own retries are safe for the same
 * reason, and readers never need to remove duplicates.
 *
 * <p>{@code docs/storage.md} has the details under "The write guard".
 */
public final class WriteGuard {
  private interface BlockChange {
    int apply(SpanEditor span, Block block) throws IOException;
  }

  private record Written(int count, Manifest manifest) {}

  private final SpanLocks spans;
  private final Packer packer;
  private final ArrivalLog arrivals;

  public WriteGuard(SpanLocks spans, Packer packer, ArrivalLog arrivals) {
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
      case UPGRADE -> {
        ExtractionRules rules = request.rules();
        packer.planSweep();
        yield spans.change(span, editor -> SpanUpgrade.step(editor, rules) ? 0L : 1L);
      }
      case CLAIM, CLAIM_REPLACING, CLAIM_OVERWRITING ->
          write(span, editor -> claim(editor, request.row(), action));
      case EXPIRE -> {
        packer.planSweep();
        yield spans.change(span, editor -> SpanExpiry.step(editor, request.expiresBefore()));
      }
      case REBUILD -> {
        packer.planSweep();
        yield spans.rebuild(span, editor -> ManifestRebuild.run(editor, request.droppedBlocks()));
      }
      case ADD, REPLACE, OVERWRITE -> {
        EncodedBlock encoded = request.block();
        Block block = verified(span, Block.of(encoded));
        yield write(span, editor -> add(editor, encoded, block, request));
      }
      case REMOVE, REMOVE_UNCHANGED ->
          write(
              span,
              request,
              (editor, block) ->
                  BlockRewriter.remove(
                      editor, Run.Kind.EVENTS, block, action == Action.REMOVE_UNCHANGED));
      case PREPARE -> {
        Block block = Block.of(request.block());
        yield spans.change(
            span,
            editor -> {
              StatementApplier.prepare(editor, block, request.statement());
              return 0L;
            });
      }
      case UPDATE ->
          write(
              span,
              request,
              (editor, block) -> StatementApplier.update(editor, block, request.statement()));
      case DELETE ->
          write(
              span,
              request,
              (editor, block) -> StatementApplier.delete(editor, block, request.statement()));
      case ADD_TOMBSTONES -> write(span, request, Tombstones::add);
      case REMOVE_TOMBSTONES ->
          write(
              span,
              request,
              (editor, block) ->
                  BlockRewriter.remove(
                      editor, Run.Kind.TOMBSTONES, block, /* onlyIfEqual= */ false));
      case REPLAY -> throw new DoNotRetryIOException("Only a standby replays a log");
      case UNNUMBERED_UPDATE ->
          throw new DoNotRetryIOException("UPDATE needs a newer Egret client; upgrade this one");
    };
  }

  private long write(RowKey span, WriteRequest request, BlockChange change) throws IOException {
    Block block = verified(span, Block.of(request.block()));
    return write(span, editor -> change.apply(editor, block));
  }

  private long write(RowKey span, SpanLocks.Change<Integer> change) throws IOException {
    Written written =
        spans.change(
            span,
            editor -> {
              try {
                editor.touch();
                return new Written(change.apply(editor), editor.manifest());
              } finally {
                // Also after a failure, since a write rejected for too many runs needs a merge.
                packer.afterWrite(span, editor.manifest());
              }
            });
    packer.throttle(span, written.manifest());
    return written.count();
  }

  private int add(SpanEditor span, EncodedBlock encoded, Block block, WriteRequest request)
      throws IOException {
    BitSet replaced = new BitSet();
    BitSet fresh = Admission.freshRows(span, block, request.action(), replaced);
    request.noteAdded(fresh);
    if (fresh.cardinality() == block.header().count()) {
      span.add(Admission.runFor(span, Run.Kind.EVENTS, block.header()), encoded);
    } else {
      Admission.addRows(span, Run.Kind.EVENTS, block, fresh);
    }
    return commit(span, block, fresh, replaced);
  }

  private int claim(SpanEditor span, RowKey payloadRow, Action action) throws IOException {
    StoredCell mark = span.reader().cell(Families.SPAN, Families.UNCLAIMED_QUALIFIER, payloadRow);
    if (mark == null) {
      // Either the claim is a retry, or the payload's lease has expired. The loader detects expiry
      // by its own clock.
      return 0;
    }
    StoredBlock loaded = new StoredBlock(span.reader(), span.span(), mark);
    Block block = verified(span.span(), loaded.block());
    BitSet replaced = new BitSet();
    BitSet fresh = Admission.freshRows(span, block, action, replaced);
    // A standby gets only what is in the log, so a replicated table writes the payload again.
    if (fresh.cardinality() == block.header().count() && !span.isReplicated()) {
      span.claim(Admission.runFor(span, Run.Kind.EVENTS, block.header()), loaded);
    } else {
      Admission.addRows(span, Run.Kind.EVENTS, block, fresh);
      span.dropUnclaimed(mark);
      if (span.manifest().runs().stream().anyMatch(run -> run.kind() == Run.Kind.TOMBSTONES)) {
        // The payload may have brought deleted events back to the disk.
        span.markForPurge();
      }
    }
    return commit(span, block, fresh, replaced);
  }

  private int commit(SpanEditor span, Block block, BitSet fresh, BitSet replaced)
      throws IOException {
    span.commit();
    arrivals.add(block, fresh);
    arrivals.add(block, replaced);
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
