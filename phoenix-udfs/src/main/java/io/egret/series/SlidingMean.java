package io.egret.series;

import io.egret.block.column.Total;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/**
 * A queue of values and their mean, in constant time a value.
 *
 * <p>Integers are summed exactly. A fraction is never subtracted, since rounding would leave a
 * trace of it for ever. Instead each of the older values knows the sum from itself to the last of
 * them, and when they run out the newer ones become the older.
 */
final class SlidingMean {
  private static final class Entry {
    final long time;
    final long integer;
    final double fraction;
    double fractionsFromHere;

    Entry(long time, Number value) {
      this.time = time;
      this.integer = value instanceof Long ? value.longValue() : 0;
      this.fraction = value instanceof Long ? 0 : value.doubleValue();
    }
  }

  private final Deque<Entry> entries = new ArrayDeque<>();
  private final Total integers = new Total();
  private int olderCount;
  private double newerFractions;

  void add(long time, Number value) {
    Entry entry = new Entry(time, value);
    entries.addLast(entry);
    integers.addInteger(entry.integer);
    newerFractions += entry.fraction;
  }

  void removeOldest() {
    if (olderCount == 0) {
      makeAllOlder();
    }
    olderCount--;
    // Negates in two steps, since the least long has no negative.
    integers.addInteger(~entries.removeFirst().integer);
    integers.addInteger(1);
  }

  int size() {
    return entries.size();
  }

  long oldestTime() {
    return entries.getFirst().time;
  }

  double mean() {
    double older = olderCount == 0 ? 0 : entries.getFirst().fractionsFromHere;
    return integers.dividedBy(size()) + (older + newerFractions) / size();
  }

  private void makeAllOlder() {
    double sum = 0;
    for (Iterator<Entry> newestFirst = entries.descendingIterator(); newestFirst.hasNext(); ) {
      Entry entry = newestFirst.next();
      sum += entry.fraction;
      entry.fractionsFromHere = sum;
    }
    olderCount = entries.size();
    newerFractions = 0;
  }
}
