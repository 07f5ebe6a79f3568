package io.egret.region.read;

import io.egret.event.TimeRange;
import io.egret.rowkey.Direction;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowRange;
import io.egret.table.Families;
import io.egret.table.Manifest;
import io.egret.table.Run;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over the blocks in a row range, and emits every event exactly once, as slices of blocks.
 *
 * <p>Runs overlap, so whole blocks cannot be emitted in event order. {@link #step} emits all that
 * is left of the block that ends first, which suits aggregates. {@link #cut} then emits the other
 * runs' events up to that block's last row. Everything up to that row has now been emitted, and
 * nothing after it, so a scan can reply there and later be reopened.
 *
 * <p>For example, one block has rows 1 to 5 and another has rows 3 to 9. A step emits the first
 * block, and a cut then emits rows 3 to 5 of the second. The walk holds one block for each run of
 * the current span.
 */
public final class BlockWalk implements Closeable {
  /** Takes slices. */
  public interface Sink {
    void accept(BlockSlice slice) throws IOException;
  }

  /** Which parts of each span to visit. It may narrow as the walk goes on. */
  public interface Scope {
    /** All of every span. */
    Scope EVERYTHING =
        new Scope() {
          @Override
          public TimeRange times() {
            return TimeRange.ALL;
          }

          @Override
          public RowRange rowsIn(RowKey span) {
            return RowRange.ALL;
          }
        };

    TimeRange times();

    RowRange rowsIn(RowKey span);

    /** The range of this span's salt bucket that can hold wanted spans. */
    default RowRange rowsAround(RowKey span) {
      return RowRange.ALL;
    }

    default Run.Kind kind() {
      return Run.Kind.EVENTS;
    }

    default BloomSkipper skipper() {
      return BloomSkipper.none();
    }
  }

  private final RegionReader reader;
  private final Direction direction;
  private final Scope scope;
  private final List<RunCursor> runs = new ArrayList<>();
  private RowRange rows;
  private TimeRange scopeTimes = TimeRange.ALL;
  private @Nullable CellCursor manifests;
  private @Nullable RowKey span;
  private @Nullable RowKey frontier;

  public BlockWalk(RegionReader reader, RowRange rows, Direction direction, Scope scope) {
    this.reader = reader;
    this.rows = rows;
    this.direction = direction;
    this.scope = scope;
  }

  /**
   * Emits one block or moves to the next span, which is a bounded amount of work. Returns false at
   * the end.
   */
  public boolean step(Sink sink) throws IOException {
    followScope();
    RunCursor first = null;
    StoredBlock block = null;
    for (RunCursor run : runs) {
      StoredBlock head = run.peek();
      if (head != null
          && (block == null || direction.comesBefore(run.endOf(head), run.endOf(block)))) {
        first = run;
        block = head;
      }
    }
    if (first == null || block == null) {
      return enterNextSpan();
    }
    sink.accept(new BlockSlice(block, first.remaining()));
    frontier = first.endOf(block);
    first.pass(frontier);
    return true;
  }

  /**
   * Hands out what is left up to the end of the last block handed out, and returns that row. Null
   * if no block was handed out since the last cut.
   */
  public @Nullable RowKey cut(Sink sink) throws IOException {
    RowKey row = frontier;
    if (row == null) {
      return null;
    }
    for (RunCursor run : runs) {
      RowRange upToCut = run.remaining().intersect(direction.upTo(row));
      StoredBlock head = upToCut.isEmpty() ? null : run.peek();
      if (head != null
          && !upToCut.intersect(RowRange.closed(head.firstRow(), head.lastRow())).isEmpty()) {
        sink.accept(new BlockSlice(head, upToCut));
      }
      run.pass(row);
    }
    frontier = null;
    return row;
  }

  /** Leaves out the rows before this one. Call it only after a cut. */
  public void skipTo(RowKey row) throws IOException {
    rows = rows.intersect(direction.from(row));
    if (reader.rowKeys().spanOf(row).equals(span)) {
      for (RunCursor run : runs) {
        run.skipTo(row);
      }
    } else {
      close();
    }
  }

  @Override
  public void close() throws IOException {
    leaveSpan();
    span = null;
    if (manifests != null) {
      manifests.close();
      manifests = null;
    }
  }

  private void followScope() {
    if (span != null && !scope.times().equals(scopeTimes)) {
      scopeTimes = scope.times();
      RowRange wanted = scope.rowsIn(span);
      runs.forEach(run -> run.restrictTo(wanted));
    }
  }

  private boolean isLast(RowKey current) {
    return direction == Direction.FORWARD
        ? !current.isBefore(rows.end())
        : !rows.start().isBefore(current);
  }

  private void leaveSpan() throws IOException {
    for (RunCursor run : runs) {
      run.close();
    }
    runs.clear();
  }

  private boolean enterNextSpan() throws IOException {
    leaveSpan();
    if (span != null) {
      rows = rows.intersect(scope.rowsAround(span));
    }
    if (rows.isEmpty() || (span != null && isLast(span))) {
      return false;
    }
    if (manifests == null) {
      RowRange spans = new RowRange(reader.rowKeys().spanOf(rows.start()), rows.end());
      manifests = reader.column(Families.SPAN, Families.MANIFEST_QUALIFIER, spans, direction);
    }
    StoredCell manifest = manifests.next();
    if (manifest == null) {
      return false;
    }
    span = manifest.row();
    RowRange wanted = rows.intersect(scope.rowsIn(span));
    for (Run run : Manifest.decode(manifest.value()).only(scope.kind()).runs()) {
      if (!run.times().intersect(scope.times()).isEmpty()
          && !run.lastRow().isBefore(wanted.start())) {
        runs.add(
            new RunCursor(
                RunHeaders.of(reader, manifest, run, scope.skipper()),
                wanted,
                direction,
                () -> scopeTimes));
      }
    }
    return true;
  }
}
