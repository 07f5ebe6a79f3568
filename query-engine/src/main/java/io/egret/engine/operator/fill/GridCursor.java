package io.egret.engine.operator.fill;

import io.egret.engine.QueryContext;
import io.egret.engine.operator.Operator;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.Type;
import io.egret.event.TimeRange;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over every bucket and group of a grid in order, and pairs each with its input row, if
 * there is one.
 */
final class GridCursor {
  private final BucketGrid grid;
  private final int[] groupsInOrder;
  private final Operator sorted;
  private final QueryContext context;

  private TimeRange bucket;
  private int rank;

  /** Once the rows have ended, a batch without any. */
  private Batch batch;

  private final Batch noRows;
  private long[] rowLabels = {};
  private long[] rowRanks = {};
  private int row;
  private boolean rowsEnded;

  /** The rows start with their label and their group's rank, by which they are sorted. */
  GridCursor(
      BucketGrid grid,
      int[] groupsInOrder,
      Operator sorted,
      List<Type> types,
      QueryContext context) {
    this.grid = grid;
    this.groupsInOrder = groupsInOrder;
    this.sorted = sorted;
    this.context = context;
    this.bucket = grid.buckets().timesWith(grid.times().start());
    this.noRows = Batch.concat(types, List.of());
    this.batch = noRows;
  }

  /** At least one output row, or null after the last. They are good until the next call. */
  @Nullable FillRows next(int maxRows) {
    while (bucket.start() < grid.times().end()) {
      context.checkCancelled();
      if (row == rowLabels.length && !rowsEnded) {
        nextBatch();
      }
      FillRows output = walk(maxRows);
      if (output.size() > 0) {
        return output;
      }
    }
    return null;
  }

  /**
   * Stops at the end of the batch of rows, since the next existing row may be in the next batch.
   */
  private FillRows walk(int maxRows) {
    long[] labels = new long[maxRows];
    int[] groups = new int[maxRows];
    int[] rows = new int[maxRows];
    int from = row;
    int count = 0;
    long label = grid.buckets().labelOf(bucket);
    while (count < maxRows && (row < rowLabels.length || rowsEnded)) {
      if (!rowsEnded && rowLabels[row] < label) {
        row++; // It is in no bucket of the grid.
        continue;
      }
      boolean exists = !rowsEnded && rowLabels[row] == label && rowRanks[row] == rank;
      labels[count] = label;
      groups[count] = groupsInOrder[rank];
      rows[count++] = exists ? row++ - from : -1;
      if (++rank == groupsInOrder.length) {
        rank = 0;
        bucket = grid.buckets().timesWith(bucket.end());
        label = grid.buckets().labelOf(bucket);
        if (bucket.start() >= grid.times().end()) {
          break;
        }
      }
    }
    Batch existing = batch.slice(from, row);
    return count == maxRows
        ? new FillRows(labels, groups, rows, existing)
        : new FillRows(
            Arrays.copyOf(labels, count),
            Arrays.copyOf(groups, count),
            Arrays.copyOf(rows, count),
            existing);
  }

  private void nextBatch() {
    Batch next = sorted.next();
    rowsEnded = next == null;
    batch = next == null ? noRows : next;
    rowLabels = GapFill.longs(batch, GapFill.LABEL);
    rowRanks = GapFill.longs(batch, GapFill.GROUP);
    row = 0;
  }
}
