package io.egret.region.write;

import io.egret.region.read.DecodedCache;
import io.egret.region.read.RegionReader;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.RegionTooBusyException;
import org.apache.hadoop.hbase.regionserver.Region;

/**
 * Striped locks that let one thread at a time change a span of a region. The lock order is region,
 * span, rows.
 */
public final class SpanLocks {
  interface Change<T> {
    T apply(SpanEditor span) throws IOException;
  }

  private static final int STRIPES = 256;

  private final Region region;
  private final RowKeys rowKeys;
  private final DecodedCache cache;
  // Fair, so that a packer taking step after step does not starve writers.
  private final List<Lock> locks =
      Stream.<Lock>generate(() -> new ReentrantLock(true)).limit(STRIPES).toList();

  public SpanLocks(Region region, RowKeys rowKeys, DecodedCache cache) {
    this.cache = cache;
    this.region = region;
    this.rowKeys = rowKeys;
  }

  RowKeys rowKeys() {
    return rowKeys;
  }

  RegionReader reader() throws IOException {
    return new RegionReader(region, rowKeys, cache);
  }

  <T> T change(RowKey span, Change<T> change) throws IOException {
    return locked(span, true, change);
  }

  /** Like {@link #change}, but starts from an empty manifest, whatever is stored. */
  <T> T rebuild(RowKey span, Change<T> change) throws IOException {
    return locked(span, false, change);
  }

  private <T> T locked(RowKey span, boolean readsManifest, Change<T> change) throws IOException {
    region.startRegionOperation();
    try {
      Lock lock = acquire(span);
      try (RegionReader reader = reader()) {
        return change.apply(new SpanEditor(region, reader, span, readsManifest));
      } finally {
        lock.unlock();
      }
    } finally {
      region.closeRegionOperation();
    }
  }

  private Lock acquire(RowKey span) throws IOException {
    Lock lock = locks.get(Math.floorMod(span.hashCode(), STRIPES));
    try {
      if (lock.tryLock(WriteLimits.LOCK_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
        return lock;
      }
      throw new RegionTooBusyException("Timed out waiting for a span's lock");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for a span's lock");
    }
  }
}
