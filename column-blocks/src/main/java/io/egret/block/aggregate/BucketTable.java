package io.egret.block.aggregate;

import io.egret.event.TimeRange;
import io.egret.time.TimeBuckets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The buckets that recent times fell in, each with a code. Rows in key order come back to a bucket
 * for each key, and this saves asking the calendar again.
 */
final class BucketTable {
  /** Every code costs a little in each block, so the table is emptied when it has more. */
  private static final int MAX_KEPT = 1 << 10;

  private final TimeBuckets buckets;

  // In time order.
  private long[] starts = new long[8];
  private final List<Bucket> known = new ArrayList<>();

  private int latest;

  private record Bucket(TimeRange times, int code) {}

  BucketTable(TimeBuckets buckets) {
    this.buckets = buckets;
  }

  boolean isOneBucket(TimeRange times) {
    return find(times.start()).times.end() >= times.end();
  }

  long labelOf(long time) {
    return buckets.labelOf(find(time).times);
  }

  Codes codes(long[] times, int[] rows) {
    int[] codes = new int[rows.length];
    int at = 0;
    while (at < rows.length) {
      Bucket bucket = find(times[rows[at]]);
      long start = bucket.times.start();
      long end = bucket.times.end();
      do {
        codes[at++] = bucket.code;
      } while (at < rows.length && times[rows[at]] < end && times[rows[at]] >= start);
    }
    return new Codes(codes, known.size());
  }

  /**
   * Where the bucket changes along the rows, and then their number; null if it does so too often.
   * Events are mostly in time order, and this spares them a code each.
   */
  int @Nullable [] runStarts(long[] times, int[] rows, int maxRuns) {
    int[] runs = new int[maxRuns + 1];
    int count = 0;
    int at = 0;
    while (at < rows.length && count < maxRuns) {
      runs[count++] = at;
      TimeRange bucket = find(times[rows[at]]).times;
      while (at < rows.length && bucket.contains(times[rows[at]])) {
        at++;
      }
    }
    runs[count] = at;
    return at < rows.length ? null : Arrays.copyOf(runs, count + 1);
  }

  /** Call it between blocks: it may change the codes. */
  void forgetIfLarge() {
    if (known.size() > MAX_KEPT) {
      known.clear();
    }
  }

  private Bucket find(long time) {
    latest =
        latest + 1 < known.size() && known.get(latest + 1).times.contains(time)
            ? latest + 1
            : search(time);
    return known.get(latest);
  }

  /** The place of this time's bucket, which is added if need be. */
  private int search(long time) {
    int found = Arrays.binarySearch(starts, 0, known.size(), time);
    int before = found >= 0 ? found : -found - 2;
    if (before >= 0 && known.get(before).times.contains(time)) {
      return before;
    }
    Bucket bucket = new Bucket(buckets.timesWith(time), known.size());
    if (known.size() == starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
    }
    int place = before + 1;
    System.arraycopy(starts, place, starts, place + 1, known.size() - place);
    starts[place] = bucket.times.start();
    known.add(place, bucket);
    return place;
  }
}
