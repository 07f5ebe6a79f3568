package io.egret.region.read;

import io.egret.event.TimeRange;
import io.egret.region.read.DecodedCache.CachedBlock;
import io.egret.rowkey.Direction;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowRange;
import io.egret.table.Families;
import io.egret.table.Run;
import io.egret.table.StoredRows;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the headers of one run. Once a query has scanned them all they are cached as a list, which
 * later queries search in place of HBase's cells. For one thread.
 */
final class RunHeaders {
  /** Headers in the order of a scan. It may give some that lie before the rows, or after them. */
  interface Cursor extends Closeable {
    @Nullable CachedBlock next() throws IOException;

    @Override
    default void close() throws IOException {}
  }

  /** Every change to a span gives its manifest a later timestamp. */
  record Version(RowKey span, Run run, long manifestTimestamp) {}

  private final RegionReader reader;
  private final RowKey span;
  private final long run;

  /** Null if nothing may be cached. */
  private final @Nullable Version version;

  private final BloomSkipper skipper;

  private RunHeaders(
      RegionReader reader, RowKey span, long run, @Nullable Version version, BloomSkipper skipper) {
    this.skipper = skipper;
    this.reader = reader;
    this.span = span;
    this.run = run;
    this.version = version;
  }

  /** The headers as they are stored. */
  static RunHeaders of(RegionReader reader, RowKey span, long run) {
    return new RunHeaders(reader, span, run, null, BloomSkipper.none());
  }

  /**
   * The headers of a run that this manifest lists, perhaps without those that the skipper rules
   * out.
   */
  static RunHeaders of(RegionReader reader, StoredCell manifest, Run run, BloomSkipper skipper) {
    return new RunHeaders(
        reader,
        manifest.row(),
        run.id(),
        reader.isCaching() ? new Version(manifest.row(), run, manifest.timestamp()) : null,
        skipper);
  }

  long run() {
    return run;
  }

  StoredBlock open(CachedBlock header) {
    return new StoredBlock(reader, span, header);
  }

  /**
   * Opens a cursor over the headers for these rows. It may skip blocks outside the time range that
   * {@code wanted} gives at that moment.
   */
  Cursor seek(RowRange rows, Direction direction, Supplier<TimeRange> wanted) throws IOException {
    if (version == null) {
      return scan(rows, direction);
    }
    List<CachedBlock> cached = reader.cachedRun(version);
    return cached == null
        ? caching(scan(rows, direction), version, direction)
        : search(cached, skipper.over(reader, version, cached), rows, direction, wanted);
  }

  private Cursor search(
      List<CachedBlock> all,
      IntPredicate isRuledOut,
      RowRange rows,
      Direction direction,
      Supplier<TimeRange> wanted) {
    int first = firstReaching(all, rows.start());
    int last = Math.min(firstReaching(all, rows.end()), all.size() - 1);
    return new Cursor() {
      private int passed;

      @Override
      public @Nullable CachedBlock next() {
        TimeRange times = wanted.get();
        while (passed <= last - first) {
          int index = direction == Direction.FORWARD ? first + passed : last - passed;
          passed++;
          reader.countHeader();
          if (!isRuledOut.test(index)
              && !all.get(index).header.times().intersect(times).isEmpty()) {
            return all.get(index);
          }
        }
        return null;
      }
    };
  }

  private static int firstReaching(List<CachedBlock> all, RowKey row) {
    int low = 0;
    int high = all.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (all.get(middle).lastRow.isBefore(row)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private Cursor scan(RowRange rows, Direction direction) throws IOException {
    RowKey start = StoredRows.headersFrom(span, run, rows.start());
    RowKey end = StoredRows.headers(span, run).end();
    if (direction == Direction.BACKWARD) {
      // Headers sort by last row, so the block that holds the range's end is the first after it.
      RowRange after = new RowRange(StoredRows.headersFrom(span, run, rows.end()), end);
      try (Cursor probe = cellsIn(after, Direction.FORWARD)) {
        for (CachedBlock header = probe.next(); header != null; header = probe.next()) {
          if (!header.lastRow.isBefore(rows.end())) {
            end = header.cell.row().next();
            break;
          }
        }
      }
    }
    return cellsIn(new RowRange(start, end), direction);
  }

  private Cursor cellsIn(RowRange rows, Direction direction) throws IOException {
    CellCursor cells = reader.column(Families.HEADER, Families.HEADER_QUALIFIER, rows, direction);
    return new Cursor() {
      @Override
      public @Nullable CachedBlock next() throws IOException {
        StoredCell cell = cells.next();
        return cell == null ? null : reader.decodeHeader(span, cell);
      }

      @Override
      public void close() throws IOException {
        cells.close();
      }
    };
  }

  /** Caches the headers if the scan turns out to cover the whole run. */
  private Cursor caching(Cursor stored, Version key, Direction direction) {
    if (key.run().blocks() > DecodedCache.MAX_RUN_BLOCKS) {
      return stored;
    }
    List<CachedBlock> seen = new ArrayList<>();
    return new Cursor() {
      @Override
      public @Nullable CachedBlock next() throws IOException {
        CachedBlock header = stored.next();
        if (header != null && seen.add(header) && seen.size() == key.run().blocks()) {
          if (direction == Direction.BACKWARD) {
            Collections.reverse(seen);
          }
          reader.cacheRun(key, List.copyOf(seen));
        }
        return header;
      }

      @Override
      public void close() throws IOException {
        stored.close();
      }
    };
  }
}
