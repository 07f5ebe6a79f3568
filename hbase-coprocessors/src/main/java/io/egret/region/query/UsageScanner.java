package io.egret.region.query;

import static java.util.Objects.requireNonNull;

import io.egret.block.BlockHeader;
import io.egret.event.Partition;
import io.egret.event.TimeRange;
import io.egret.region.read.BlockSlice;
import io.egret.region.read.BlockWalk;
import io.egret.region.read.BloomSkipper;
import io.egret.region.read.Deadline;
import io.egret.region.read.RegionReader;
import io.egret.region.read.RegionScannerBase;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.table.ReadCost;
import io.egret.table.ReadReply;
import io.egret.table.ReadRequest;
import io.egret.table.Scans;
import io.egret.table.Usage;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.regionserver.Region;
import org.apache.hadoop.hbase.regionserver.RegionScanner;

/**
 * Sums event counts and stored bytes by time partition. It reads only headers, except for a block
 * that crosses a partition boundary or an end of the range.
 */
public final class UsageScanner extends RegionScannerBase {
  private static final Duration TURN = Duration.ofMillis(400);
  private static final int MAX_PARTITIONS = 10_000;

  private final Partition partition;
  private final TimeRange wanted;
  private final Consumer<ReadCost> costs;
  private final RegionReader reader;
  private final BlockWalk walk;
  private final Map<TimeRange, Usage> usages = new HashMap<>();

  public UsageScanner(
      RegionScanner replaced,
      Region region,
      RowKeys rowKeys,
      Scan scan,
      ReadRequest request,
      Consumer<ReadCost> costs)
      throws IOException {
    super(replaced);
    this.partition = requireNonNull(request.usagePartition());
    this.wanted = request.bounds().times();
    this.costs = costs;
    this.reader = new RegionReader(region, rowKeys);
    this.walk =
        new BlockWalk(
            reader,
            Scans.rangeOf(scan),
            Scans.directionOf(scan),
            new RequestScope(
                rowKeys,
                request.bounds(),
                request.kind(),
                () -> TimeRange.ALL,
                BloomSkipper.none()));
  }

  @Override
  protected boolean nextRow(List<Cell> cells, boolean mayPause) throws IOException {
    Deadline turn = Deadline.after(TURN);
    boolean more;
    do {
      more = walk.step(this::add);
    } while (more && usages.size() < MAX_PARTITIONS && !turn.hasPassed());
    RowKey covered = walk.cut(this::add);
    if (covered != null) {
      List<byte[]> pieces = new ArrayList<>();
      for (Usage usage : usages.values()) {
        pieces.add(usage.toBytes());
      }
      ReadCost cost = reader.takeCost(usages.values().stream().mapToLong(Usage::events).sum());
      costs.accept(cost);
      usages.clear();
      cells.add(
          cellOf(
              covered,
              new ReadReply(cost, List.of(), List.of(), List.of(), false, null, List.of(), pieces)
                  .toBytes()));
    }
    return more;
  }

  @Override
  public void close() throws IOException {
    try (reader;
        walk) {
      super.close();
    }
  }

  private void add(BlockSlice slice) throws IOException {
    BlockHeader header = slice.stored().header();
    if (header.times().intersect(wanted).isEmpty()) {
      return;
    }
    long bytes = header.payloadBytes() + header.toBytes().length;
    TimeRange first = partition.rangeOf(header.times().start());
    int from = slice.from();
    int to = slice.to();
    if (to - from == header.count()
        && header.times().intersect(first).intersect(wanted).equals(header.times())) {
      usages.merge(first, new Usage(header.count(), bytes, header.times()), Usage::plus);
      return;
    }
    long[] times = slice.stored().block().times();
    for (int row = from; row < to; row++) {
      if (wanted.contains(times[row])) {
        // Rounded so that the rows' shares add up to the block's size, however the block is sliced.
        long share = bytes * (row + 1) / header.count() - bytes * row / header.count();
        usages.merge(
            partition.rangeOf(times[row]),
            new Usage(1, share, new TimeRange(times[row], times[row] + 1)),
            Usage::plus);
      }
    }
  }
}
