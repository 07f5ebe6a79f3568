package io.egret.region.read;

import io.egret.block.part.PartName;
import io.egret.rowkey.Direction;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import io.egret.rowkey.RowRange;
import io.egret.table.ColumnName;
import io.egret.table.Families;
import io.egret.table.ReadCost;
import io.egret.table.Scans;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.client.PackagePrivateFieldAccessor;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.regionserver.Region;
import org.apache.hadoop.hbase.regionserver.RegionScanner;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of a region at one MVCC read point. If it shows a block's header, the payload stays
 * readable too, whatever the packer does meanwhile. Several threads may read through it.
 */
public final class RegionReader implements Closeable {
  private final Region region;
  private final RowKeys rowKeys;
  private final @Nullable DecodedCache cache;
  // Never read. While it is open, flushes and compactions keep what its read point sees.
  private final RegionScanner pin;
  private final LongAdder headersRead = new LongAdder();
  private final LongAdder blocksRead = new LongAdder();
  private final LongAdder bytesRead = new LongAdder();

  public RegionReader(Region region, RowKeys rowKeys) throws IOException {
    this(region, rowKeys, null);
  }

  /** With a cache, what is decoded is shared with other queries. */
  public RegionReader(Region region, RowKeys rowKeys, @Nullable DecodedCache cache)
      throws IOException {
    this.cache = cache;
    this.region = region;
    this.rowKeys = rowKeys;
    // Take a new read point. A client that reopens a scan sends its old one, whose cells may have
    // been compacted away.
    this.pin = emptyScanner(region);
  }

  /** A scanner that opens no file and returns nothing. */
  public static RegionScanner emptyScanner(Region region) throws IOException {
    return region.getScanner(new Scan().addFamily(Families.SPAN).setTimeRange(0, 0));
  }

  public RowKeys rowKeys() {
    return rowKeys;
  }

  public long readPoint() {
    return pin.getMvccReadPoint();
  }

  /** The work done since the last call. */
  public ReadCost takeCost(long eventsMatched) {
    return new ReadCost(
        headersRead.sumThenReset(),
        blocksRead.sumThenReset(),
        bytesRead.sumThenReset(),
        eventsMatched);
  }

  /** The cells of one column in a range of stored rows. */
  public CellCursor column(byte[] family, byte[] qualifier, RowRange rows, Direction direction)
      throws IOException {
    return new CellCursor(
        rows.isEmpty() ? null : open(Scans.over(rows, direction).addColumn(family, qualifier)));
  }

  public @Nullable StoredCell cell(byte[] family, byte[] qualifier, RowKey row) throws IOException {
    try (CellCursor cursor = new CellCursor(open(rowScan(row).addColumn(family, qualifier)))) {
      return cursor.next();
    }
  }

  public @Nullable StoredCell manifestCell(RowKey span) throws IOException {
    return cell(Families.SPAN, Families.MANIFEST_QUALIFIER, span);
  }

  /** The salt buckets that lie wholly in this region, and have no span. */
  public BitSet emptySalts() throws IOException {
    RowRange own = Scans.rangeOf(region.getRegionInfo());
    BitSet empty = new BitSet();
    for (int salt = 0; salt < rowKeys.saltBuckets(); salt++) {
      RowRange rows = RowKeys.rangeOf(salt);
      empty.set(salt, own.intersect(rows).equals(rows));
    }
    for (int salt = empty.nextSetBit(0); salt >= 0; ) {
      RowRange rest = own.intersect(Direction.FORWARD.from(RowKeys.rangeOf(salt).start()));
      try (CellCursor manifests =
          column(Families.SPAN, Families.MANIFEST_QUALIFIER, rest, Direction.FORWARD)) {
        StoredCell first = manifests.next();
        if (first == null) {
          break;
        }
        int used = RowKeys.saltOf(first.row());
        empty.clear(used);
        salt = empty.nextSetBit(used + 1);
      }
    }
    return empty;
  }

  @Override
  public void close() throws IOException {
    pin.close();
  }

  DecodedCache.CachedBlock decodeHeader(RowKey span, StoredCell header) throws IOException {
    countHeader();
    return cache != null
        ? cache.of(region.getRegionInfo().getTable(), rowKeys, span, header)
        : DecodedCache.unshared(rowKeys, span, header);
  }

  boolean isCaching() {
    return cache != null;
  }

  @Nullable List<DecodedCache.CachedBlock> cachedRun(Object version) {
    return cache == null ? null : cache.run(regionName(), version);
  }

  void cacheRun(Object version, List<DecodedCache.CachedBlock> blocks) {
    if (cache != null) {
      cache.putRun(regionName(), version, blocks);
    }
  }

  RunFilters cachedFilters(Object name, Supplier<RunFilters> maker) {
    return cache == null ? maker.get() : cache.filters(regionName(), name, maker);
  }

  private String regionName() {
    return region.getRegionInfo().getEncodedName();
  }

  void countHeader() {
    headersRead.increment();
  }

  void countBytes(long bytes) {
    bytesRead.add(bytes);
  }

  void countBlock() {
    blocksRead.increment();
  }

  Map<PartName, byte[]> parts(RowKey payloadRow, Collection<PartName> names) throws IOException {
    Scan scan = rowScan(payloadRow);
    Map<ColumnName, PartName> wanted = new HashMap<>();
    for (PartName name : names) {
      scan.addColumn(Families.of(name.family()), Families.qualifierOf(name));
      wanted.put(ColumnName.of(name), name);
    }
    Map<PartName, byte[]> parts = new HashMap<>();
    try (RegionScanner scanner = open(scan)) {
      List<Cell> cells = new ArrayList<>();
      scanner.next(cells);
      for (Cell cell : cells) {
        parts.put(wanted.remove(ColumnName.of(cell)), CellUtil.cloneValue(cell));
      }
    }
    if (!wanted.isEmpty()) {
      throw new DoNotRetryIOException(
          "The block at row " + payloadRow + " lacks its cells " + wanted.keySet());
    }
    return parts;
  }

  private static Scan rowScan(RowKey row) {
    return new Scan().withStartRow(row.bytes()).withStopRow(row.bytes(), true);
  }

  private RegionScanner open(Scan scan) throws IOException {
    PackagePrivateFieldAccessor.setMvccReadPoint(scan, readPoint());
    return region.getScanner(scan.setReadType(Scan.ReadType.PREAD));
  }
}
