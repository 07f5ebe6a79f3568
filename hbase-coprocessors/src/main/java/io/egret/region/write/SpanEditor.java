package io.egret.region.write;

import io.egret.block.BlockHeader;
import io.egret.block.BlockPatch;
import io.egret.block.EncodedBlock;
import io.egret.block.part.PartFamily;
import io.egret.block.part.PartName;
import io.egret.event.TimeRange;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.hadoop.hbase.regionserver.Region;
import org.apache.hadoop.hbase.util.EnvironmentEdgeManager;

/**
 * Buffers changes to the blocks of a locked span, and commits them with its manifest in one atomic
 * mutation. Its reads see the span as it was when the lock was taken.
 */
final class SpanEditor {
  private final Region region;
  private final RegionReader reader;
  private final RowKey span;

  private final Map<Long, Run> runs = new TreeMap<>();
  private final CommitBuffer commits;
  private List<Run> committedRuns;

  private long lastStatement;
  private long unpurgedDeletes;
  private long nextRunId;
  private long lastWriteMillis;

  SpanEditor(Region region, RegionReader reader, RowKey span, boolean readsManifest)
      throws IOException {
    this.region = region;
    this.reader = reader;
    this.span = span;
    StoredCell stored = reader.manifestCell(span);
    Manifest manifest =
        stored == null || !readsManifest ? Manifest.EMPTY : Manifest.decode(stored.value());
    this.commits = new CommitBuffer(region, span, stored);
    this.committedRuns = manifest.runs();
    this.lastStatement = manifest.lastStatement();
    this.unpurgedDeletes = manifest.unpurgedDeletes();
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

  CommitBuffer commits() {
    return commits;
  }

  boolean isReplicated() {
    return region.getTableDescriptor().hasGlobalReplicationScope();
  }

  /** The manifest with the changes so far. A run without blocks is no longer in it. */
  Manifest manifest() {
    return new Manifest(
        nextRunId,
        lastWriteMillis,
        lastStatement,
        unpurgedDeletes,
        runs.values().stream().filter(run -> run.blocks() > 0).toList());
  }

  RunCursor blocksOf(Run run, RowRange rows) {
    return new RunCursor(reader, span, run.id(), rows, Direction.FORWARD);
  }

  RowRange rowsOf(BlockHeader header) {
    return RowRange.closed(reader.rowKeys().rowOf(span, header.first()), lastRowOf(header));
  }

  long newRun(Run.Kind kind, Run.Role role) {
    long id = kind.runId(nextRunId++);
    runs.put(id, Run.empty(id, role));
    return id;
  }

  void setRole(long run, Run.Role role) {
    runs.put(run, runOf(run).as(role));
  }

  void narrow(long run, TimeRange times) {
    runs.put(run, runOf(run).within(times));
  }

  /** Enters in the manifest a block that is stored in this run already. */
  void list(long run, BlockHeader header) {
    runs.putIfAbsent(run, Run.empty(run, Run.Role.FREE));
    runs.put(run, runOf(run).with(header, lastRowOf(header)));
    nextRunId = Math.max(nextRunId, runOf(run).number() + 1);
  }

  void add(long run, EncodedBlock block) throws IOException {
    BlockId id = BlockId.fresh();
    putParts(id, block.parts());
    putHeader(run, block.header(), id);
  }

  /** Overwrites a block's header and some of its parts, and leaves the others where they are. */
  void patch(long run, StoredBlock block, BlockPatch patch) throws IOException {
    if (patch.header().equals(block.header())) {
      return;
    }
    commits.follow(block.headerCell());
    putParts(block.id(), patch.written());
    for (PartName part : patch.removed()) {
      commits.delete(
          StoredRows.payload(span, block.id()),
          delete -> delete.addColumns(Families.of(part.family()), Families.qualifierOf(part)));
    }
    Run before = runOf(run);
    putHeader(run, patch.header(), block.id());
    runs.put(run, before.grownBy(patch.header().rawBytes() - block.header().rawBytes()));
  }

  /** Makes a run hold a block whose payload is stored already. Its old header must be dropped. */
  void adopt(long run, StoredBlock block) throws IOException {
    commits.follow(block.headerCell());
    putHeader(run, block.header(), block.id());
  }

  /** Makes a run hold a bulk-loaded payload, and drops the payload's mark. */
  void claim(long run, StoredBlock loaded) throws IOException {
    adopt(run, loaded);
    dropCell(loaded.headerCell(), Families.SPAN);
    commits.noteBulkLoad();
  }

  void dropHeader(long run, StoredBlock block) {
    dropCell(block.headerCell(), Families.HEADER);
    runs.put(run, runOf(run).without(block.header()));
  }

  void drop(long run, StoredBlock block) {
    dropHeader(run, block);
    dropPayload(StoredRows.payload(span, block.id()));
  }

  /** Drops a block that is not in the manifest, and whose header need not be readable. */
  void dropUnlisted(StoredCell header) {
    dropCell(header, Families.HEADER);
    dropOrphan(BlockId.atEndOf(header.row().bytes()));
  }

  void dropOrphan(BlockId id) {
    dropPayload(StoredRows.payload(span, id));
  }

  /**
   * Deletes the manifest of a span that has long been empty. The delete marker takes the manifest's
   * old timestamp, so it cannot hide a later manifest.
   */
  void dropManifest(StoredCell manifest) throws IOException {
    commits.write(
        List.of(OwnMutations.delete(span, manifest.timestamp()).addFamily(Families.SPAN)));
  }

  /** Drops a bulk-loaded payload that will not become a block, with its mark. */
  void dropUnclaimed(StoredCell mark) {
    dropCell(mark, Families.SPAN);
    dropPayload(mark.row());
  }

  /** Records that a client changed the span, so it is not quiet. */
  void touch() {
    lastWriteMillis = EnvironmentEdgeManager.currentTime();
  }

  /**
   * Records the number of the UPDATE or DELETE that makes these changes. Returns false if a later
   * statement has already changed the span.
   */
  boolean beginStatement(long number) {
    boolean isLatest = number >= lastStatement;
    lastStatement = Math.max(lastStatement, number);
    return isLatest;
  }

  /** Records that the changes leave deleted bytes in the region's files, for the {@link Purger}. */
  void markForPurge() {
    unpurgedDeletes++;
  }

  void markPurged() {
    unpurgedDeletes = 0;
  }

  /** Makes the changes durable and visible, all or none. */
  void commit() throws IOException {
    if (!commits.isEmpty() || !manifest().runs().equals(committedRuns)) {
      commitManifest();
    }
  }

  /** Like {@link #commit}, also where nothing has changed. */
  void commitManifest() throws IOException {
    Manifest manifest = manifest();
    commits.commit(manifest);
    committedRuns = manifest.runs();
  }

  private void putParts(BlockId id, Map<PartName, byte[]> parts) {
    if (!parts.isEmpty()) {
      commits.put(
          StoredRows.payload(span, id),
          put -> {
            parts.forEach(
                (part, bytes) ->
                    put.addColumn(Families.of(part.family()), Families.qualifierOf(part), bytes));
            return put;
          });
    }
  }

  private void putHeader(long run, BlockHeader header, BlockId id) throws IOException {
    RowKey lastRow = lastRowOf(header);
    byte[] bytes = header.toBytes();
    commits.put(
        StoredRows.header(span, run, lastRow, id),
        put -> put.addColumn(Families.HEADER, Families.HEADER_QUALIFIER, bytes));
    runs.put(run, runOf(run).with(header, lastRow));
  }

  private void dropPayload(RowKey payloadRow) {
    commits.delete(
        payloadRow,
        delete -> {
          for (PartFamily family : PartFamily.values()) {
            delete.addFamily(Families.of(family));
          }
          return delete;
        });
  }

  private void dropCell(StoredCell cell, byte[] family) {
    commits.follow(cell);
    commits.delete(cell.row(), delete -> delete.addFamily(family));
  }

  private RowKey lastRowOf(BlockHeader header) {
    return reader.rowKeys().rowOf(span, header.last());
  }

  private Run runOf(long id) {
    return Objects.requireNonNull(runs.get(id));
  }
}
