package io.egret.store.read;

import io.egret.engine.fragment.Fragment;
import io.egret.engine.fragment.ScanOrder;
import io.egret.engine.prune.ScanBounds;
import io.egret.engine.prune.ScanFilter;
import io.egret.event.Event;
import io.egret.event.Partition;
import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import io.egret.eventsets.Cursor;
import io.egret.rowkey.Direction;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.rowkey.RowRange;
import io.egret.store.catalog.KnownSet;
import io.egret.store.client.Workers;
import io.egret.table.LayoutTable;
import io.egret.table.ReadCost;
import io.egret.table.ReadReply;
import io.egret.table.ReadRequest;
import io.egret.table.Run;
import io.egret.table.SaltProbe;
import io.egret.table.Scans;
import io.egret.table.Usage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.hadoop.hbase.HRegionLocation;
import org.apache.hadoop.hbase.client.RegionLocator;
import org.apache.hadoop.hbase.client.Table;
import org.jspecify.annotations.Nullable;

/** Reads one layout of a set. Thread-safe. */
public final class LayoutReader {

  private final KnownSet set;
  private final Run.Kind kind;
  private final LayoutTable table;
  private final String keyColumn;
  private final ReadContext context;

  public LayoutReader(KnownSet set, LayoutTable table, String keyColumn, ReadContext context) {
    this(set, Run.Kind.EVENTS, table, keyColumn, context);
  }

  private LayoutReader(
      KnownSet set, Run.Kind kind, LayoutTable table, String keyColumn, ReadContext context) {
    this.set = set;
    this.kind = kind;
    this.table = table;
    this.keyColumn = keyColumn;
    this.context = context;
  }

  /** Reads what is stored, also in a layout that is fenced off from queries. */
  public static LayoutReader forMaintenance(KnownSet set, LayoutTable table) {
    return new LayoutReader(set, table.pastAnyFence(), Reserved.KEY, ReadContext.plain());
  }

  /** A reader of the events, or of the tombstones. */
  public LayoutReader of(Run.Kind otherKind) {
    return new LayoutReader(set, otherKind, table, keyColumn, context);
  }

  public SetScan scan(ScanFilter filter, ScanOrder order) {
    return new SetScan(this, filter, order);
  }

  public Cursor<Event> select(Select select) {
    return new EventCursor(this, select, context.checkpoint());
  }

  /** What the events of these times take, by the start of each partition that has any. */
  public NavigableMap<Long, Usage> usages(TimeRange times, Partition partition) throws IOException {
    ScanFilter filter = ScanFilter.during(times);
    NavigableMap<Long, Usage> usages = new TreeMap<>();
    for (Usage usage :
        usagesOf(
            ScanPlan.of(rowKeys(), filter, ScanBounds.of(filter, keyColumn), false).parts(),
            partition)) {
      usages.merge(partition.rangeOf(usage.times().start()).start(), usage, Usage::plus);
    }
    return usages;
  }

  Usage usageOf(RowRange rows) throws IOException {
    return usagesOf(List.of(new ScanPlan.Part(rows, ScanFilter.ALL)), Partition.YEAR).stream()
        .reduce(Usage.NONE, Usage::plus);
  }

  RowKeys rowKeys() {
    return table.rowKeys();
  }

  String keyColumn() {
    return keyColumn;
  }

  Workers workers() {
    return set.workers();
  }

  HRegionLocation locate(RowKey row) throws IOException {
    try (RegionLocator regions = set.connection().getRegionLocator(table.name())) {
      return regions.getRegionLocation(row.bytes());
    }
  }

  EmptySalts emptySaltsAmong(List<ScanPlan.Part> parts) {
    return new EmptySalts(this, parts, context.emptySalts());
  }

  /** The empty salt buckets of the region that has this row. */
  BitSet probeSaltsAt(RowKey row) throws IOException {
    try (Table layout = set.connection().getTable(table.name())) {
      return SaltProbe.emptySaltsIn(layout.get(SaltProbe.at(row)));
    }
  }

  // Only for parallelism, so from the client's cache: boundaries that have gone stale still cover
  // every row once.
  List<ScanPlan.Part> byRegion(List<ScanPlan.Part> parts) {
    List<ScanPlan.Part> pieces = new ArrayList<>();
    try (RegionLocator regions = set.connection().getRegionLocator(table.name())) {
      for (ScanPlan.Part part : parts) {
        RowRange rest = part.rows();
        while (!rest.isEmpty()) {
          byte[] regionEnd =
              regions.getRegionLocation(rest.start().bytes()).getRegion().getEndKey();
          RowKey end =
              regionEnd.length == 0 ? rest.end() : RowKey.min(RowKey.of(regionEnd), rest.end());
          pieces.add(new ScanPlan.Part(new RowRange(rest.start(), end), part.filter()));
          rest = new RowRange(end, rest.end());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return pieces;
  }

  /** A call takes one reply, so that the server stops soon after the client does. */
  ReplyCursor replies(
      RowRange rows, Direction direction, Fragment fragment, @Nullable Partition usagePartition) {
    ReadRequest request =
        new ReadRequest(
            table.version(), keyColumn, kind, context.extraction(), fragment, usagePartition);
    return new ReplyCursor(
        set,
        table.name(),
        () ->
            Scans.over(rows, direction)
                .setAttribute(ReadRequest.ATTRIBUTE, request.toBytes())
                .setCaching(1),
        this::inspect);
  }

  Collection<Usage> usagesOf(List<ScanPlan.Part> parts, Partition partition) throws IOException {
    Queue<Usage> usages = new ConcurrentLinkedQueue<>();
    try {
      set.workers()
          .forEach(
              byRegion(parts),
              SetScan.THREADS,
              part -> {
                Fragment fragment =
                    new Fragment(
                        List.of(), part.filter(), ScanOrder.ANY, ZoneOffset.UTC, List.of());
                try (ReplyCursor replies =
                    replies(part.rows(), Direction.FORWARD, fragment, partition)) {
                  for (ReadReply reply = replies.next(); reply != null; reply = replies.next()) {
                    context.checkpoint().run();
                    for (byte[] piece : reply.pieces()) {
                      usages.add(Usage.decode(piece));
                    }
                  }
                }
              });
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return usages;
  }

  private void inspect(ReadReply reply) throws IOException {
    context.cost().accumulateAndGet(reply.cost(), ReadCost::plus);
    if (!reply.misfits().isEmpty()) {
      context.onMisfits().run(reply.misfits());
    }
  }
}
