package io.egret.region.write;

import io.egret.block.BlockHeader;
import io.egret.block.EncodedBlock;
import io.egret.block.PartFamily;
import io.egret.region.read.RegionReader;
import io.egret.region.read.RunCursor;
import io.egret.region.read.StoredBlock;
import io.egret.region.read.StoredCell;
import io.egret.rowkey.Direction;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowRange;
import io.egret.table.BlockId;
import io.egret.table.Families;
import io.egret.table.Manifest;
import io.egret.table.Run;
import io.egret.table.StoredRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.regionserver.Region;
import org.apache.hadoop.hbase.util.EnvironmentEdgeManager;

/**
 * Gathers changes to the blocks of a locked span, and commits them with its manifest in one atomic
 * mutation. Its reads show the span as it was when the lock was taken.
 *
 * <p>Clocks differ between servers, so whatever must hide a cell is stamped no earlier than it.
 */
final class SpanEditor {
  private final Region region;
  private final RegionReader reader;
  private final RowKey span;
  private final long now = EnvironmentEdgeManager.currentTime();
  private final long manifestTimestamp;
  private final Map<Long, Run> runs = new TreeMap<>();
  private final List<Mutation> pending = new ArrayList<>();
  private List<Run> committedRuns;
  private long nextRunId;
  private long lastWriteMillis;

  SpanEditor(Region region, RegionReader reader, RowKey span) throws IOException {
    this.region = region;
    this.reader = reader;
    this.span = span;
    StoredCell stored = reader.cell(Families.SPAN, Families.MANIFEST_QUALIFIER, span);
    Manifest manifest = stored == null ? Manifest.EMPTY : Manifest.decode(stored.value());
    // Of two cells with one timestamp, HBase shows the one written later.
    this.manifestTimestamp = stored == null ? now : Math.max(now, stored.timestamp());
    this.committedRuns = manifest.runs();
    this.nextRunId = manifest.nextRunId();
    this.lastWriteMillis = manifest.lastWriteMillis();
    manifest.runs().forEach(run -> runs.put(run.id(), run));
  }

  RowKey span() {
    return span;
  }

  RegionReader reader() {
    return reader;
  }

  /** The manifest with the changes so far. A run without blocks is no longer in it. */
  Manifest manifest() {
    return new Manifest(
        nextRunId,
        lastWriteMillis,
        runs.values().stream().filter(run -> run.blocks() > 0).toList());
  }

  RunCursor blocksOf(Run run, RowRange rows) {
    return new RunCursor(reader, span, run.id(), rows, Direction.FORWARD);
  }

  RowRange rowsOf(BlockHeader header) {
    return RowRange.closed(reader.rowKeys().rowOf(span, header.first()), lastRowOf(header));
  }

  long newRun(Run.Role role) {
    runs.put(nextRunId, Run.empty(nextRunId, role));
    return nextRunId++;
  }

  void setRole(long run, Run.Role role) {
    runs.put(run, runOf(run).as(role));
  }

  void add(long run, EncodedBlock block) throws IOException {
    BlockId id = BlockId.fresh();
    if (!block.parts().isEmpty()) {
      Put payload = OwnMutations.put(StoredRows.payload(span, id), now);
      block
          .parts()
          .forEach(
              (part, bytes) ->
                  payload.addColumn(Families.of(part.family()), Families.qualifierOf(part), bytes));
      pending.add(payload);
    }
    putHeader(run, block.header(), id, now);
  }

  /** Makes a run hold a block whose payload is stored already. Its old header must be dropped. */
  void adopt(long run, StoredBlock block) throws IOException {
    putHeader(run, block.header(), block.id(), Math.max(now, block.headerCell().timestamp()));
  }

  void dropHeader(long run, StoredBlock block) {
    pending.add(deleteOf(block.headerCell()).addFamily(Families.HEADER));
    runs.put(run, runOf(run).without(block.header()));
  }

  void drop(long run, StoredBlock block) {
    dropHeader(run, block);
    dropPayload(StoredRows.payload(span, block.id()), block.headerCell());
  }

  /** Drops the mark of a bulk-loaded payload. */
  void dropMark(StoredCell mark) {
    pending.add(deleteOf(mark).addFamily(Families.SPAN));
  }

  /** Drops a bulk-loaded payload that will not become a block, with its mark. */
  void dropUnclaimed(StoredCell mark) {
    dropMark(mark);
    dropPayload(mark.row(), mark);
  }

  /** Records that a client changed the span, so it is not quiet. */
  void touch() {
    lastWriteMillis = now;
  }

  /** Makes the changes durable and visible, all or none. */
  void commit() throws IOException {
    if (pending.isEmpty() && manifest().runs().equals(committedRuns)) {
      return;
    }
    pending.add(
        OwnMutations.put(span, manifestTimestamp)
            .addColumn(Families.SPAN, Families.MANIFEST_QUALIFIER, manifest().toBytes()));
    // No client can change these rows, so the manifest's row lock stands for all of them.
    region.mutateRowsWithLocks(pending, List.of(span.bytes()), 0, 0);
    pending.clear();
    committedRuns = manifest().runs();
  }

  private void putHeader(long run, BlockHeader header, BlockId id, long timestamp)
      throws IOException {
    RowKey lastRow = lastRowOf(header);
    pending.add(
        OwnMutations.put(StoredRows.header(span, run, lastRow, id), timestamp)
            .addColumn(Families.HEADER, Families.HEADER_QUALIFIER, header.toBytes()));
    runs.put(run, runOf(run).with(header, lastRow));
  }

  private void dropPayload(RowKey payloadRow, StoredCell header) {
    Delete delete = OwnMutations.delete(payloadRow, timestampHiding(header));
    for (PartFamily family : PartFamily.values()) {
      delete.addFamily(Families.of(family));
    }
    pending.add(delete);
  }

  private Delete deleteOf(StoredCell cell) {
    return OwnMutations.delete(cell.row(), timestampHiding(cell));
  }

  private long timestampHiding(StoredCell cell) {
    return Math.max(now, cell.timestamp() + 1);
  }

  private RowKey lastRowOf(BlockHeader header) {
    return reader.rowKeys().rowOf(span, header.last());
  }

  private Run runOf(long id) {
    return Objects.requireNonNull(runs.get(id));
  }
}
