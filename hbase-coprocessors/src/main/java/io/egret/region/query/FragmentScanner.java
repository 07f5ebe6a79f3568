package io.egret.region.query;

import io.egret.engine.FailedConversions;
import io.egret.engine.MemoryPool;
import io.egret.engine.OperatorStats;
import io.egret.engine.QueryContext;
import io.egret.engine.QueryException;
import io.egret.engine.fragment.FragmentRunner;
import io.egret.engine.fragment.FragmentWorker;
import io.egret.engine.fragment.ScanOrder;
import io.egret.event.Layout;
import io.egret.event.TimeRange;
import io.egret.match.WorkLimit;
import io.egret.region.read.BlockSlice;
import io.egret.region.read.BlockWalk;
import io.egret.region.read.Deadline;
import io.egret.region.read.RegionReader;
import io.egret.region.read.RegionScannerBase;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.table.ReadCost;
import io.egret.table.ReadReply;
import io.egret.table.ReadRequest;
import io.egret.table.SaltProbe;
import io.egret.table.Scans;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.regionserver.Region;
import org.apache.hadoop.hbase.regionserver.RegionScanner;
import org.jspecify.annotations.Nullable;

/**
 * Runs a query fragment (the part of a plan that is pushed down to the server) over a region's
 * blocks. It works in time slices, called turns, and sends one reply after each.
 *
 * <p>The RPC handler's thread does the work. While the server has idle cores, helper threads take
 * blocks from the same {@link BlockWalk}, so one large region can use all cores. The helpers stop
 * before the reply is built.
 */
public final class FragmentScanner extends RegionScannerBase {
  /**
   * Short enough that a cancelled query stops soon, long enough that few partial results are sent.
   */
  private static final Duration TURN = Duration.ofMillis(400);

  /** The first reply is small, since its reader may want only a few rows. Later ones grow. */
  private static final int FIRST_REPLY_BYTES = 128 << 10;

  private static final int LARGEST_REPLY_BYTES = 4 << 20;

  /**
   * A helper thread is worth starting only for many blocks, so at most one is added per this many
   * blocks.
   */
  private static final int BLOCKS_PER_HELPER = 8;

  private final ReadRequest request;
  private final RowKey firstRow;
  private final Layout layout;
  private final Consumer<ReadCost> costs;
  private final ServerResources resources;
  private final MemoryPool memory;
  private final RegionReader reader;
  private final BlockWalk walk;
  private final List<ScanWorker> workers = new ArrayList<>();
  private final ScanSegments segments = new ScanSegments();
  private final FailedConversions failedConversions = new FailedConversions();
  private @Nullable FragmentRunner runner;
  private List<ReadReply.Work> reported = List.of();
  private int replyBytes = FIRST_REPLY_BYTES;
  private boolean owesEmptySalts;
  private boolean failed;

  // Guards the state that a turn's threads share. The scanner itself cannot be the lock, because
  // HBase holds its monitor throughout a call.
  private final Object lock = new Object();
  private Deadline turn = Deadline.after(TURN);
  private boolean turnIsOver;
  private boolean more = true;
  private @Nullable RowKey covered;

  public FragmentScanner(
      RegionScanner replaced,
      Region region,
      RowKeys rowKeys,
      Scan scan,
      ReadRequest request,
      ServerResources resources,
      Consumer<ReadCost> costs)
      throws IOException {
    super(replaced);
    this.request = request;
    this.firstRow = RowKey.max(Scans.rangeOf(scan).start(), RowKey.MIN.next());
    this.layout = rowKeys.layout();
    this.owesEmptySalts = scan.getAttribute(SaltProbe.ATTRIBUTE) != null;
    this.costs = costs;
    this.resources = resources;
    this.memory = resources.newScanMemory();
    RequestScope scope =
        new RequestScope(
            rowKeys,
            request.bounds(),
            request.kind(),
            this::timesWanted,
            ScanWorker.skipperFor(request));
    this.reader = new RegionReader(region, rowKeys, resources.cache());
    this.walk = new BlockWalk(reader, Scans.rangeOf(scan), Scans.directionOf(scan), scope);
  }

  @Override
  protected boolean nextRow(List<Cell> cells, boolean mayPause) throws IOException {
    // After a failure the workers hold the results of an incomplete turn, which must never be sent.
    if (failed) {
      throw new DoNotRetryIOException("The scan has failed; start it again");
    }
    failed = true;
    try {
      FragmentRunner fragment = start();
      takeTurn(fragment);
      if (covered != null) {
        cells.add(cellOf(covered, reply(fragment).toBytes()));
      }
      failed = false;
      return more;
    } catch (QueryException e) {
      cells.add(cellOf(firstRow, ReadReply.ofFailure(e)));
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    memory.close();
    try (reader;
        walk) {
      super.close();
      workers.forEach(ScanWorker::close);
    } finally {
      if (runner != null) {
        runner.close();
      }
    }
  }

  private FragmentRunner start() {
    if (runner == null) {
      QueryContext context =
          new QueryContext(
              request.fragment().zone(),
              memory,
              () -> {},
              WorkLimit.SERVER_TIME,
              new OperatorStats(),
              failedConversions);
      runner = new FragmentRunner(request.fragment(), layout != Layout.TK, context);
      workers.add(new ScanWorker(request, runner));
    }
    return runner;
  }

  private void takeTurn(FragmentRunner fragment) throws IOException {
    turn = Deadline.after(TURN);
    turnIsOver = false;
    covered = null;
    ScanWorker own = workers.get(0);
    List<CompletableFuture<Void>> helpers = new ArrayList<>();
    try {
      resources.run(
          () -> {
            for (int tasks = 1; work(own, fragment); tasks++) {
              if ((fragment.hasSeries() || tasks % BLOCKS_PER_HELPER == 0)
                  && fragment.mayRunInParallel()
                  && !isTurnOver()
                  && resources.hasIdleCore()) {
                helpers.add(startHelper(helpers.size() + 1, fragment));
              }
            }
          });
      synchronized (lock) {
        RowKey last = walk.cut(slice -> own.add(List.of(slice)));
        covered = last == null ? covered : last;
      }
      own.fragment().flush();
    } finally {
      endTurn();
      await(helpers);
    }
    more &= !own.fragment().isSatisfied();
  }

  private CompletableFuture<Void> startHelper(int number, FragmentRunner fragment) {
    if (number == workers.size()) {
      workers.add(new ScanWorker(request, fragment));
    }
    ScanWorker helper = workers.get(number);
    return resources.start(
        () -> {
          try {
            boolean goesOn = true;
            while (goesOn) {
              goesOn = work(helper, fragment);
            }
            helper.fragment().flush();
          } finally {
            endTurn();
          }
        });
  }

  /**
   * Processes the next block, window of overlapping blocks, or segment of windows. Returns false
   * once the turn is over.
   */
  private boolean work(ScanWorker worker, FragmentRunner fragment) {
    List<List<BlockSlice>> windows = new ArrayList<>();
    int segment;
    synchronized (lock) {
      int wanted = fragment.hasSeries() ? segments.windows() : 1;
      while (!turnIsOver && windows.size() < wanted) {
        windows.add(step(fragment.needsWindows()));
      }
      if (windows.isEmpty()) {
        return false;
      }
      segment = fragment.hasSeries() ? segments.begin() : -1;
    }
    windows.forEach(worker::add);
    if (segment >= 0) {
      segments.end(segment, worker.fragment().drainBoundaries());
    }
    if (worker.fragment().isSatisfied()
        || worker.fragment().resultBytes() + segments.bytes() >= replyBytes) {
      endTurn();
    }
    return true;
  }

  /** The caller holds the lock. */
  private List<BlockSlice> step(boolean wholeWindow) {
    List<BlockSlice> window = new ArrayList<>();
    try {
      more = walk.step(window::add);
      RowKey last = wholeWindow ? walk.cut(window::add) : null;
      covered = last == null ? covered : last;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    turnIsOver = !more || turn.hasPassed();
    return window;
  }

  private boolean isTurnOver() {
    synchronized (lock) {
      return turnIsOver;
    }
  }

  private void endTurn() {
    synchronized (lock) {
      turnIsOver = true;
    }
  }

  /**
   * The time range that can still affect the result. Only a single-threaded, ordered scan narrows
   * it.
   */
  private TimeRange timesWanted() {
    return request.fragment().order() == ScanOrder.ANY
        ? TimeRange.ALL
        : workers.get(0).fragment().timesWanted();
  }

  private ReadReply reply(FragmentRunner fragment) throws IOException {
    BitSet emptySalts = owesEmptySalts ? reader.emptySalts() : null;
    owesEmptySalts = false;
    List<byte[]> pieces =
        workers.stream().flatMap(worker -> worker.fragment().drain().stream()).toList();
    List<ReadReply.Work> totals =
        fragment.stats().stream()
            .map(stats -> new ReadReply.Work(stats.rows(), stats.nanos(), stats.peakMemory()))
            .toList();
    List<ReadReply.Work> work =
        IntStream.range(0, totals.size())
            .mapToObj(
                i -> reported.isEmpty() ? totals.get(i) : totals.get(i).since(reported.get(i)))
            .toList();
    reported = totals;
    replyBytes = Math.min(LARGEST_REPLY_BYTES, 4 * replyBytes);
    ReadCost cost = reader.takeCost(work.get(0).rows());
    costs.accept(cost);
    FragmentWorker own = workers.get(0).fragment();
    // A span lies in one region. So where spans are time partitions, all events of the next region
    // rank after those found here.
    boolean satisfied =
        own.isSatisfied() || (!more && layout != Layout.KT && !timesWanted().equals(TimeRange.ALL));
    return new ReadReply(
        cost,
        work,
        workers.stream().flatMap(worker -> worker.takeMisfits().stream()).distinct().toList(),
        failedConversions.drain(),
        satisfied,
        emptySalts,
        segments.drain(),
        pieces);
  }

  private static void await(List<CompletableFuture<Void>> helpers) {
    try {
      CompletableFuture.allOf(helpers.toArray(CompletableFuture<?>[]::new)).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
