package io.egret.engine.function;

import static io.egret.engine.vector.Type.TIMESTAMP;

import io.egret.engine.vector.LongVector;
import io.egret.engine.vector.RunVector;
import io.egret.engine.vector.Vector;
import io.egret.event.TimeRange;
import io.egret.time.TimeBuckets;
import io.egret.time.WallClockBuckets;
import io.egret.time.Width;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Maps many times to their time buckets quickly. A time in the current bucket takes two
 * comparisons. Between two changes of the zone's offset, fixed-length buckets form a regular grid,
 * in which any other time takes one division. Only a time outside all cached grids needs the full
 * calendar computation. For one thread.
 */
final class BucketCursor {
  private static final int MAX_GRIDS = 512;

  /** Adjacent buckets of one length. An irregular bucket is a grid by itself. */
  private record Grid(long start, long end, long step) {
    boolean contains(long time) {
      return time >= start && time < end;
    }
  }

  private final LongFunction<TimeRange> definition;
  private final ZoneClock clock;

  /** The length of a bucket that no clock change touches, or zero for months and years. */
  private final long step;

  /** A bucket that is closed on the right holds the times from just after its label. */
  private final long labelShift;

  private final NavigableMap<Long, Grid> grids = new TreeMap<>();
  private Grid grid = new Grid(0, 0, 1);
  private long start;
  private long end;

  private BucketCursor(
      LongFunction<TimeRange> definition, ZoneId zone, long step, long labelShift) {
    this.definition = definition;
    this.clock = new ZoneClock(zone);
    this.step = step;
    this.labelShift = labelShift;
  }

  static BucketCursor of(TimeBuckets buckets) {
    Width width = buckets.width();
    boolean varies = width.unit() == Width.Unit.MONTH || width.unit() == Width.Unit.YEAR;
    return new BucketCursor(
        buckets::timesWith,
        buckets.zone(),
        varies ? 0 : width.nominalMicros(),
        buckets.closedRight() ? 1 : 0);
  }

  static BucketCursor onWallClock(ZoneId zone, long step) {
    return new BucketCursor(new WallClockBuckets(zone, step)::timesWith, zone, step, 0);
  }

  /** The label of each time's bucket, as runs if those are long. */
  Vector labels(LongVector vector) {
    long[] times = vector.values();
    RunVector runs = labelRuns(vector);
    if (runs != null) {
      return runs;
    }
    long[] labels = new long[times.length];
    for (int row = 0; row < labels.length; row++) {
      moveTo(times[row]);
      labels[row] = start - labelShift;
    }
    return new LongVector(TIMESTAMP, labels, null);
  }

  /** Null if the runs are short. */
  @Nullable RunVector labelRuns(LongVector vector) {
    long[] times = vector.values();
    boolean ascending = vector.isAscending();
    long[] labels = new long[times.length / RunVector.MIN_MEAN_RUN];
    int[] ends = new int[labels.length];
    int runs = 0;
    int row = 0;
    for (; row < times.length && runs < labels.length; runs++) {
      moveTo(times[row]);
      row = ascending ? firstAtOrAfter(times, row + 1, end) : endOfRun(times, row + 1, start, end);
      labels[runs] = start - labelShift;
      ends[runs] = row;
    }
    return row < times.length || runs == 0
        ? null
        : new RunVector(
            new LongVector(TIMESTAMP, Arrays.copyOf(labels, runs), null),
            Arrays.copyOf(ends, runs));
  }

  /** The first boundary that is not before the time. */
  long ceiling(long time) {
    moveTo(time);
    return time == start ? start : end;
  }

  /** The nearest boundary, or the later of two. */
  long nearest(long time) {
    moveTo(time);
    return time - start < end - time ? start : end;
  }

  long lengthAt(long time) {
    moveTo(time);
    return end - start;
  }

  /** An exponential search, which reads few of a long run's times and is quick for a short one. */
  private static int firstAtOrAfter(long[] ascending, int from, long time) {
    int low = from;
    int high = from;
    for (int stride = 1; high < ascending.length && ascending[high] < time; stride *= 4) {
      low = high + 1;
      high = Math.min(ascending.length, low + stride);
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ascending[middle] < time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static int endOfRun(long[] times, int from, long start, long end) {
    for (int row = from; row < times.length; row++) {
      if (times[row] < start || times[row] >= end) {
        return row;
      }
    }
    return times.length;
  }

  private void moveTo(long time) {
    if (time < start || time >= end) {
      if (!grid.contains(time)) {
        grid = findGrid(time);
      }
      start = time - (time - grid.start) % grid.step;
      end = start + grid.step;
    }
  }

  private Grid findGrid(long time) {
    Map.Entry<Long, Grid> known = grids.floorEntry(time);
    if (known != null && known.getValue().contains(time)) {
      return known.getValue();
    }
    ZoneClock.Period period = clock.periodAt(time);
    TimeRange bucket = definition.apply(time);
    // The bucket next to a clock change may be irregular, so the grid keeps a step away.
    long before = bucket.start() - period.start() - step;
    long after = period.end() - bucket.end() - step;
    long length = bucket.end() - bucket.start();
    Grid found =
        length == step && before >= 0 && after >= 0
            ? new Grid(
                bucket.start() - before / step * step, bucket.end() + after / step * step, step)
            : new Grid(bucket.start(), bucket.end(), length);
    if (grids.size() == MAX_GRIDS) {
      grids.clear();
    }
    grids.put(found.start, found);
    return found;
  }
}
