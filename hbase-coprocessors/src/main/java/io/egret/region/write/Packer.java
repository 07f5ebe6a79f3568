package io.egret.region.write;

import io.egret.region.read.CellCursor;
import io.egret.region.read.HookGuard;
import io.egret.region.read.RegionReader;
import io.egret.region.read.StoredCell;
import io.egret.rowkey.Direction;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowRange;
import io.egret.table.Families;
import io.egret.table.Manifest;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongConsumer;
import org.apache.hadoop.hbase.NotServingRegionException;
import org.apache.hadoop.hbase.util.EnvironmentEdgeManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Merges the sorted runs of a region's spans in the background, much as HBase compacts store files.
 *
 * <p>A block that cannot be appended to an existing run starts a new one, and a read has to merge
 * all the runs of a span. The packer keeps their number low. {@link MergePolicy} picks the runs,
 * and {@link SpanMerger} merges them in small atomic steps. The manifest records the progress, so a
 * merge resumes after a crash or a region move.
 *
 * <p>For example, four loads each write 1,000 events for the same hour into one span, which leaves
 * four overlapping runs. They are of similar size, so the packer merges them into one run of 4,000
 * events. A fifth load of 10 events for that hour starts a second run. Once the span has had no
 * write for about a minute, the packer merges those two as well.
 *
 * <p>A periodic sweep of the manifests finds all pending work, so no queue has to survive a crash.
 * Being notified of writes only lets the packer start sooner, and lets an idle region stop
 * sweeping. {@code docs/storage.md} has the thresholds under "The packer".
 */
public final class Packer {
  private static final Logger LOG = LoggerFactory.getLogger(Packer.class);

  private final SpanLocks spans;
  private final Purger purger;
  private final PackerThreads threads;
  private final SpanMerger merger;
  private final Set<RowKey> queued = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean sweepPlanned = new AtomicBoolean();
  private volatile boolean stopped;

  /**
   * Creates a packer that tells {@code stepTimes} for how many nanoseconds each merge step held its
   * span's lock.
   */
  public Packer(SpanLocks spans, Purger purger, PackerThreads threads, LongConsumer stepTimes) {
    this.threads = threads;
    this.purger = purger;
    this.merger = new SpanMerger(spans, stepTimes);
    this.spans = spans;
  }

  /** Schedules a sweep, unless one is scheduled already. */
  public void planSweep() {
    if (!stopped && sweepPlanned.compareAndSet(false, true)) {
      threads.runAfter(WriteLimits.SWEEP_INTERVAL, () -> inBackground(this::sweep));
    }
  }

  public void stop() {
    stopped = true;
  }

  /**
   * Queues the spans that are due for a merge, drops bulk-loaded payloads whose lease has expired,
   * and advances the purge of deleted events.
   *
   * @return whether anything is left for a later sweep
   */
  public boolean sweep() throws IOException {
    sweepPlanned.set(false);
    boolean unfinished = false;
    Map<RowKey, Long> unpurged = new HashMap<>();
    long readPoint;
    try (RegionReader reader = spans.reader();
        CellCursor manifests = spanColumn(reader, Families.MANIFEST_QUALIFIER);
        CellCursor marks = spanColumn(reader, Families.UNCLAIMED_QUALIFIER)) {
      readPoint = reader.readPoint();
      for (StoredCell cell = manifests.next(); cell != null; cell = manifests.next()) {
        Manifest manifest = Manifest.decode(cell.value());
        unfinished |= hasWork(manifest);
        if (manifest.unpurgedDeletes() > 0) {
          unpurged.put(cell.row(), manifest.unpurgedDeletes());
        }
        dropIfLongEmpty(cell, manifest);
        queueIfDue(cell.row(), manifest);
      }
      for (StoredCell mark = marks.next(); mark != null; mark = marks.next()) {
        unfinished = true;
        dropIfExpired(mark);
      }
    }
    purger.advance(unpurged, readPoint);
    if (unfinished) {
      planSweep();
    }
    return unfinished;
  }

  void afterWrite(RowKey span, Manifest manifest) {
    if (hasWork(manifest)) {
      planSweep();
      queueIfDue(span, manifest);
    }
  }

  /** See {@link SpanMerger#packNow}. */
  long packNow(RowKey span) throws IOException {
    return merger.packNow(span);
  }

  /** See {@link SpanMerger#throttle}. */
  void throttle(RowKey span, Manifest manifest) {
    merger.throttle(span, manifest);
  }

  private void queueIfDue(RowKey span, Manifest manifest) {
    if (SpanMerger.isDue(manifest)) {
      queue(span);
    }
  }

  private void queue(RowKey span) {
    if (queued.add(span)) {
      threads.run(() -> inBackground(() -> step(span)));
    }
  }

  // One step, then to the back of the queue, so that a long merge delays no other span.
  private boolean step(RowKey span) throws IOException {
    boolean finished;
    try {
      finished = merger.step(span);
    } finally {
      queued.remove(span);
    }
    if (merger.isDue(span)) {
      queue(span);
    }
    return finished;
  }

  private void dropIfLongEmpty(StoredCell cell, Manifest manifest) throws IOException {
    long age = EnvironmentEdgeManager.currentTime() - cell.timestamp();
    if (manifest.runs().isEmpty()
        && manifest.unpurgedDeletes() == 0
        && age > WriteLimits.EMPTY_SPAN_KEPT.toMillis()) {
      spans.change(
          cell.row(),
          editor -> {
            boolean untouched = editor.manifest().equals(manifest);
            if (untouched) {
              editor.dropManifest(cell);
            }
            return untouched;
          });
    }
  }

  private void dropIfExpired(StoredCell mark) throws IOException {
    long age = EnvironmentEdgeManager.currentTime() - mark.timestamp();
    if (age > WriteLimits.UNCLAIMED_LEASE.toMillis()) {
      spans.change(
          spans.rowKeys().spanOf(mark.row()),
          editor -> {
            // A claim may have come since the sweep began.
            boolean unclaimed =
                editor.reader().cell(Families.SPAN, Families.UNCLAIMED_QUALIFIER, mark.row())
                    != null;
            if (unclaimed) {
              editor.dropUnclaimed(mark);
              editor.commit();
            }
            return unclaimed;
          });
    }
  }

  private void inBackground(HookGuard.Work<Boolean> work) {
    try {
      if (!stopped) {
        HookGuard.asIoException(work);
      }
    } catch (NotServingRegionException closing) {
      planSweep();
    } catch (IOException e) {
      LOG.warn("Packing failed, and will be tried again", e);
      planSweep();
    }
  }

  private static boolean hasWork(Manifest manifest) {
    return !manifest.isPacked() || manifest.runs().isEmpty() || manifest.unpurgedDeletes() > 0;
  }

  private static CellCursor spanColumn(RegionReader reader, byte[] qualifier) throws IOException {
    return reader.column(Families.SPAN, qualifier, RowRange.ALL, Direction.FORWARD);
  }
}
