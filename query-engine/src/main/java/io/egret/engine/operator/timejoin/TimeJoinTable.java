package io.egret.engine.operator.timejoin;

import io.egret.engine.EngineLimits;
import io.egret.engine.MemoryReservation;
import io.egret.engine.QueryContext;
import io.egret.engine.hash.GroupByHash;
import io.egret.engine.operator.ChunkedBatch;
import io.egret.engine.operator.CountingSort;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.Transform;
import io.egret.engine.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The right side of a time join in memory, by key and then time. Threads may share it. */
public final class TimeJoinTable implements AutoCloseable {
  /** A row's time, and while the table is built its key, its position and its share of the hash. */
  private static final int BYTES_PER_ROW = 48;

  private final TimeJoinSpec spec;
  private final QueryContext context;
  private final MemoryReservation memory;
  private final GroupByHash keys;

  /** The times of each key in turn, between two sentinels that spare a search its bounds checks. */
  private final long[] times;

  /** For each key, and one more, the position of its first sentinel. */
  private final int[] starts;

  /** Beside each time its row, and beside each sentinel -1. */
  private final int[] rowAt;

  private final ChunkedBatch rows;

  private final int rowsPerBatch;

  private TimeJoinTable(
      TimeJoinSpec spec, List<Batch> right, QueryContext context, MemoryReservation memory) {
    this.spec = spec;
    this.context = context;
    this.memory = memory;
    this.keys = new GroupByHash(spec.keyTypes());
    this.rows = new ChunkedBatch(spec.rightTypes(), right, context);
    CountingSort byKey = new CountingSort(putKeys(right), keys.size());
    this.starts =
        IntStream.rangeClosed(0, keys.size()).map(key -> byKey.start(key) + 2 * key).toArray();
    this.times = new long[starts[keys.size()]];
    this.rowAt = new int[times.length];
    long[] rightTimes = spec.rightTimes(rows);
    int[] order = byKey.order();
    for (int key = 0, at = 0; key < keys.size(); key++) {
      set(at++, MatchBounds.BEFORE_ALL, -1);
      for (int i = byKey.start(key); i < byKey.start(key + 1); i++) {
        set(at++, rightTimes[order[i]], order[i]);
      }
      set(at++, MatchBounds.AFTER_ALL, -1);
    }
    this.rowsPerBatch = Math.max(1, EngineLimits.BATCH_BYTES / rows.maxRowBytes());
    memory.resize(
        rows.heldBytes()
            + keys.retainedBytes()
            + (long) (Long.BYTES + Integer.BYTES) * times.length
            + (long) Integer.BYTES * starts.length);
  }

  /** The batches must be materialized, and the rows of each key in event order. */
  public static TimeJoinTable build(
      TimeJoinSpec spec, List<Batch> rightRowsInEventOrder, QueryContext context) {
    MemoryReservation memory = context.reserve("the right side of a time join");
    try {
      memory.resize(
          estimateBytes(
              rightRowsInEventOrder.stream().mapToLong(Batch::retainedBytes).sum(),
              rightRowsInEventOrder.stream().mapToLong(Batch::size).sum()));
      return new TimeJoinTable(
          spec, rightRowsInEventOrder.stream().map(spec::matchable).toList(), context, memory);
    } catch (RuntimeException e) {
      memory.close();
      throw e;
    }
  }

  /** About the most that a table takes while it is built of such batches, apart from those. */
  public static long estimateBytes(long batchBytes, long rows) {
    return batchBytes + BYTES_PER_ROW * rows;
  }

  /** Joins left rows, which may come in any order. It is quickest if each key's times ascend. */
  public Transform probe() {
    return new Probe();
  }

  @Override
  public void close() {
    memory.close();
  }

  private void set(int at, long time, int row) {
    times[at] = time;
    rowAt[at] = row;
  }

  private int[] putKeys(List<Batch> right) {
    int[] ids = new int[rows.size()];
    int at = 0;
    for (Batch batch : right) {
      context.checkCancelled();
      System.arraycopy(
          keys.putIfAbsent(batch.columns(spec.rightKeys()), batch.size()).toArray(),
          0,
          ids,
          at,
          batch.size());
      at += batch.size();
    }
    return ids;
  }

  /**
   * The last position of a key whose time is not after this one, by galloping from another
   * position.
   */
  private int seek(int key, int from, long time) {
    int low = from;
    int high = from + 1;
    for (int step = 1; high < starts[key + 1] - 1 && times[high] <= time; step *= 2) {
      low = high;
      high = Math.min(high + step, starts[key + 1] - 1);
    }
    for (int step = 1; times[low] > time; step *= 2) {
      high = low;
      low = Math.max(low - step, starts[key]);
    }
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (times[middle] <= time) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private final class Probe implements Transform {
    private final MemoryReservation cursorMemory = context.reserve("the keys of a time join");

    /** For each key, the position of its last match. */
    private int[] cursors = {};

    @Override
    public Operator apply(Batch left) {
      context.checkCancelled();
      if (cursors.length == 0) {
        cursorMemory.resize((long) Integer.BYTES * starts.length);
        cursors = starts.clone();
      }
      int[] matches =
          match(keys.find(left.columns(spec.leftKeys()), left.size()), new MatchBounds(spec, left));
      List<Batch> joined = new ArrayList<>();
      for (int from = 0, to; from < left.size(); from = to) {
        to = from + Math.min(rowsPerBatch, left.size() - from);
        joined.add(
            left.slice(from, to)
                .append(
                    take(
                        to - from == matches.length
                            ? matches
                            : Arrays.copyOfRange(matches, from, to))));
      }
      return Operator.of(joined);
    }

    @Override
    public void close() {
      cursorMemory.close();
    }

    private int[] match(int[] keyOfRow, MatchBounds bounds) {
      long[] all = times;
      int[] positions = cursors;
      int[] matches = new int[keyOfRow.length];
      for (int row = 0; row < matches.length; row++) {
        int key = keyOfRow[row];
        if (key < 0 || !bounds.hasTime(row)) {
          matches[row] = -1;
          continue;
        }
        long time = bounds.latest(row);
        int at = positions[key];
        if (all[at] > time || all[at + 1] <= time) {
          // Mostly the next right row is the one.
          at = all[at] <= time && all[at + 2] > time ? at + 1 : seek(key, at, time);
          positions[key] = at;
        }
        matches[row] = bounds.isRecentEnough(row, all[at]) ? rowAt[at] : -1;
      }
      return matches;
    }

    private Batch take(int[] matches) {
      int signs = 0;
      for (int match : matches) {
        signs |= match;
      }
      if (signs >= 0) {
        return rows.take(matches);
      }
      int[] found = new int[matches.length];
      int[] positions = new int[matches.length];
      int count = 0;
      for (int row = 0; row < positions.length; row++) {
        found[count] = matches[row];
        positions[row] = matches[row] < 0 ? -1 : count++;
      }
      return rows.take(Arrays.copyOf(found, count)).takeOrNull(positions);
    }
  }
}
