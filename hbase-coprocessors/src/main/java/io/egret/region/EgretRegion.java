package io.egret.region;

import io.egret.region.query.ArrivalScanner;
import io.egret.region.query.FragmentScanner;
import io.egret.region.query.ServerResources;
import io.egret.region.query.UsageScanner;
import io.egret.region.read.RegionReader;
import io.egret.region.view.RowViewScanner;
import io.egret.region.write.ArrivalLog;
import io.egret.region.write.LogReplay;
import io.egret.region.write.Packer;
import io.egret.region.write.Purger;
import io.egret.region.write.SpanLocks;
import io.egret.region.write.WriteGuard;
import io.egret.table.ArrivalPoll;
import io.egret.table.Families;
import io.egret.table.Fence;
import io.egret.table.LayoutTable;
import io.egret.table.ReadRequest;
import io.egret.table.SaltProbe;
import io.egret.table.SetVersion;
import io.egret.table.StandbyException;
import io.egret.table.StandbyState;
import io.egret.table.WriteRequest;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.regionserver.Region;
import org.apache.hadoop.hbase.regionserver.RegionScanner;

/** One region of a layout's table: decides what each read and write means, and refuses the rest. */
final class EgretRegion {
  private final Region region;
  private final LayoutTable table;
  private final Fence fence;
  private final RegionMetrics metrics;
  private final ServerResources resources;
  private final ArrivalLog arrivals = new ArrivalLog();
  private final Packer packer;
  private final WriteGuard guard;
  private final StandbyState standby;
  private final LogReplay replay;

  EgretRegion(
      Region region, Configuration configuration, ServerResources resources, RegionMetrics metrics)
      throws IOException {
    this.metrics = metrics;
    this.resources = resources;
    this.fence = Fence.of(region.getTableDescriptor());
    this.region = region;
    this.table = LayoutTable.of(region.getTableDescriptor());
    SpanLocks spans = new SpanLocks(region, table.rowKeys(), resources.cache());
    this.packer =
        new Packer(
            spans,
            new Purger(region, spans, Purger.intervalIn(configuration)),
            resources.packerThreads(),
            metrics::countMergeStep);
    this.guard = new WriteGuard(spans, packer, arrivals);
    this.standby = StandbyState.of(region.getTableDescriptor());
    this.replay = new LogReplay(region, spans);
    if (standby.isStandby()) {
      // A standby's blocks must stay those that the source's next commit names.
      packer.stop();
    }
  }

  Packer packer() {
    return packer;
  }

  long write(WriteRequest request) throws IOException {
    requireKnown(request.version(), fence.writeEpoch());
    if (!standby.isStandby()) {
      return metrics.timeWrite(request, () -> guard.handle(request));
    }
    if (standby == StandbyState.COPYING || request.action() != WriteRequest.Action.REPLAY) {
      throw StandbyException.of(table.name());
    }
    return replay.catchUp(table.rowKeys().spanOf(request.row()));
  }

  /**
   * Takes a put or delete of stored cells, if this is a standby. Returns false if HBase should
   * write it as it is.
   */
  boolean plainWrite(Mutation mutation, boolean isFromLog) throws IOException {
    if (standby == StandbyState.PROMOTED && LogSenders.isReplicated(mutation)) {
      return true;
    }
    if (!standby.isStandby()) {
      throw plainWriteRefused();
    }
    if (!isFromLog) {
      throw StandbyException.of(table.name());
    }
    if (mutation.getAttribute(StandbyState.COPY_ATTRIBUTE) != null) {
      if (standby != StandbyState.COPYING) {
        throw StandbyException.of(table.name());
      }
      return false;
    }
    replay.stage(mutation);
    // Also if nothing was new, since the sender repeats a call that failed after the staging.
    if (standby == StandbyState.FOLLOWING) {
      replay.applyAfter(mutation);
    }
    return true;
  }

  /** Checks a scan before HBase opens its own scanner for it. */
  void beforeScan(Scan scan) throws IOException {
    if (isForStoredRows(scan)
        || scan.getAttribute(ReadRequest.ATTRIBUTE) != null
        || scan.getAttribute(ArrivalPoll.ATTRIBUTE) != null) {
      requireUnrestricted(scan);
    }
    if (!isForStoredRows(scan)) {
      requireNoTimestamps(scan);
      // HBase's scanner will not be read. This keeps it from loading a payload to seek.
      for (byte[] family : Families.all()) {
        scan.setColumnFamilyTimeRange(family, 0, 0);
      }
    }
  }

  RegionScanner scanner(Scan scan, RegionScanner stored) throws IOException {
    if (isForStoredRows(scan)) {
      return stored;
    }
    byte[] poll = scan.getAttribute(ArrivalPoll.ATTRIBUTE);
    if (poll != null) {
      return new ArrivalScanner(stored, scan, arrivals.answer(ArrivalPoll.decode(poll)));
    }
    byte[] attribute = scan.getAttribute(ReadRequest.ATTRIBUTE);
    if (attribute == null) {
      requireComplete();
      metrics.countRowScan();
      return new RowViewScanner(stored, region, table.rowKeys(), scan);
    }
    ReadRequest request = ReadRequest.decode(attribute);
    requireKnown(request.version(), fence.readEpoch());
    return request.usagePartition() == null
        ? new FragmentScanner(
            stored, region, table.rowKeys(), scan, request, resources, metrics::countRead)
        : new UsageScanner(stored, region, table.rowKeys(), scan, request, metrics::countRead);
  }

  /** Adds the cells of an event's row, and says whether HBase should return just those. */
  boolean get(Get get, List<Cell> cells) throws IOException {
    Scan scan = new Scan(get);
    if (get.getAttribute(SaltProbe.ATTRIBUTE) != null) {
      requireUnrestricted(scan);
      try (RegionReader reader = new RegionReader(region, table.rowKeys())) {
        cells.add(SaltProbe.answer(get, reader.emptySalts()));
      }
      return true;
    }
    if (isForStoredRows(scan)) {
      requireUnrestricted(scan);
      return false;
    }
    requireNoTimestamps(scan);
    requireComplete();
    try (RegionScanner view =
        new RowViewScanner(RegionReader.emptyScanner(region), region, table.rowKeys(), scan)) {
      view.next(cells);
    }
    return true;
  }

  IOException plainWriteRefused() {
    return new DoNotRetryIOException(
        table.name()
            + " stores events in blocks and takes no plain writes. Use INSERT through jdbc:egret:,"
            + " `egret load`, or io.egret.eventsets.EventWriter. Replication and WALPlayer need a"
            + " standby; see `egret replicate` and `egret standby`.");
  }

  private void requireKnown(SetVersion client, long leastEpoch) throws IOException {
    if (!client.id().equals(table.version().id())) {
      throw new DoNotRetryIOException(
          "The EventSet of " + table.name() + " was dropped and created again; open it again");
    }
    if (client.epoch() < leastEpoch) {
      throw new DoNotRetryIOException(
          "The layouts of " + table.name() + "'s EventSet have changed; try again");
    }
  }

  private void requireComplete() throws IOException {
    if (fence.isFilling() || standby == StandbyState.COPYING) {
      throw new DoNotRetryIOException(table.name() + " is still being filled; read another layout");
    }
  }

  private static boolean isForStoredRows(Scan scan) {
    return scan.getAttribute(ReadRequest.STORED_ATTRIBUTE) != null;
  }

  // HBase's AccessController checks only the families named, and may add a filter instead of
  // refusing. A request reads every family whatever the scan names, and ignores any filter.
  private static void requireUnrestricted(Scan scan) throws IOException {
    boolean coversAll =
        !scan.hasFamilies()
            || Arrays.stream(Families.all())
                .allMatch(
                    family ->
                        scan.getFamilyMap().containsKey(family)
                            && scan.getFamilyMap().get(family) == null);
    if (scan.hasFilter() || !(coversAll || isForStoredRows(scan))) {
      throw new DoNotRetryIOException(
          "A read of Egret's blocks takes no filter, and needs READ on the whole table");
    }
  }

  private static void requireNoTimestamps(Scan scan) throws IOException {
    if (scan.getTimeRange().getMin() > 0 || !scan.getColumnFamilyTimeRange().isEmpty()) {
      throw new DoNotRetryIOException(
          "Events have no cell timestamps to select by; their time is in the row key");
    }
  }
}
