package io.egret.block.aggregate;

import io.egret.event.TimeRange;
import io.egret.time.TimeBuckets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The buckets that recent times fell in. Rows in key order come back to a bucket for each key, and
 * this saves asking the calendar again.
 */
final class BucketTable {
  /** Keeps an insertion cheap. The table is emptied when it is full. */
  private static final int CAPACITY = 1 << 12;

  private final TimeBuckets buckets;

  // In time order.
  private long[] starts = new long[8];
  private final List<TimeRange> known = new ArrayList<>();

  private int latest;

  BucketTable(TimeBuckets buckets) {
    this.buckets = buckets;
  }

  /** All the times in this time's bucket. */
  TimeRange timesWith(long time) {
    boolean isNext = latest + 1 < known.size() && known.get(latest + 1).contains(time);
    latest = isNext ? latest + 1 : search(time);
    return known.get(latest);
  }

  long labelOf(TimeRange bucket) {
    return buckets.labelOf(bucket);
  }

  /** The place of this time's bucket, which is added if need be. */
  private int search(long time) {
    if (known.size() == CAPACITY) {
      known.clear();
    }
    int found = Arrays.binarySearch(starts, 0, known.size(), time);
    int before = found >= 0 ? found : -found - 2;
    if (before >= 0 && known.get(before).contains(time)) {
      return before;
    }
    TimeRange bucket = buckets.timesWith(time);
    if (known.size() == starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
    }
    int place = before + 1;
    System.arraycopy(starts, place, starts, place + 1, known.size() - place);
    starts[place] = bucket.start();
    known.add(place, bucket);
    return place;
  }
}
