package io.egret.udf;

import io.egret.block.encoding.BlockLimits;
import io.egret.engine.fragment.ScanOrder;
import io.egret.event.Event;
import io.egret.event.TimeRange;
import io.egret.eventsets.Cursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the points of one series, and caches a page of those that follow. Lookups in time order
 * read page after page, each twice as long as the last, and any other lookup is a seek. No scanner
 * stays open between calls.
 */
final class SeriesCursor {
  /** Reads events of a series. */
  interface Source {
    Cursor<Event> read(String key, TimeRange times, ScanOrder order, long limit) throws IOException;
  }

  /** Small, so that a single lookup reads little. */
  private static final int FIRST_PAGE = 64;

  /** Two blocks. More would save next to nothing. */
  private static final int LARGEST_PAGE = 2 * BlockLimits.MAX_EVENTS;

  private static final Comparator<Point> BY_TIME = Comparator.comparingLong(Point::time);

  private final Source source;
  private final String key;
  private final String field;

  /** In time order and with none left out. At most the first lies before the covered times. */
  private final List<Point> points = new ArrayList<>();

  /** The times that the points can answer for. */
  private TimeRange covered = new TimeRange(0, 0);

  private int pageSize = FIRST_PAGE;
  private long estimatedBytes;

  SeriesCursor(Source source, String key, String field) {
    this.source = source;
    this.key = key;
    this.field = field;
  }

  /**
   * The points around a time, which must be below {@code Long.MAX_VALUE}. A new page takes about
   * {@code pageBytes}.
   */
  NeighbourPoints neighboursAt(long time, long pageBytes) throws IOException {
    if (!covered.isEmpty() && time >= covered.end()) {
      pageSize = Math.min(2 * pageSize, LARGEST_PAGE);
      readPage(neighboursInPage(covered.end()).before(), covered.end(), pageBytes);
    } else if (!covered.contains(time)) {
      pageSize = FIRST_PAGE;
    }
    if (!covered.contains(time)) {
      readPage(lastBefore(time), time, pageBytes);
    }
    return neighboursInPage(time);
  }

  long estimatedBytes() {
    return estimatedBytes;
  }

  private NeighbourPoints neighboursInPage(long time) {
    int found = Collections.binarySearch(points, new Point(time, null, null, true), BY_TIME);
    return found >= 0
        ? new NeighbourPoints(pointAt(found - 1), points.get(found), pointAt(found + 1))
        : new NeighbourPoints(pointAt(-found - 2), null, pointAt(-found - 1));
  }

  private @Nullable Point pointAt(int index) {
    return index >= 0 && index < points.size() ? points.get(index) : null;
  }

  private @Nullable Point lastBefore(long time) throws IOException {
    TimeRange earlier = new TimeRange(Long.MIN_VALUE, time);
    try (Cursor<Event> events = source.read(key, earlier, ScanOrder.BACKWARD, 1)) {
      Event event = events.next();
      return event == null ? null : pointOf(event);
    }
  }

  /**
   * Reads a page from this start. The limit grows if a whole page of events shares the start time.
   */
  private void readPage(@Nullable Point before, long start, long pageBytes) throws IOException {
    covered = new TimeRange(0, 0);
    for (long limit = pageSize; covered.isEmpty(); limit *= 8) {
      points.clear();
      estimatedBytes = 0;
      if (before != null) {
        append(before);
      }
      long end = fill(start, limit, pageBytes);
      covered = new TimeRange(start, end);
    }
    // No event lies between that one and the start, so those times are covered too.
    covered = new TimeRange(before == null ? Long.MIN_VALUE : before.time() + 1, covered.end());
  }

  /** Appends events, and returns the first time of which some may be missing. */
  private long fill(long start, long limit, long pageBytes) throws IOException {
    TimeRange later = new TimeRange(start, Long.MAX_VALUE);
    try (Cursor<Event> events = source.read(key, later, ScanOrder.FORWARD, limit)) {
      long count = 0;
      for (Event event = events.next(); event != null; event = events.next()) {
        append(pointOf(event));
        if (++count == limit || (estimatedBytes > pageBytes && event.time() > start)) {
          return event.time();
        }
      }
      return Long.MAX_VALUE;
    }
  }

  private void append(Point next) {
    Point point = next;
    Point last = pointAt(points.size() - 1);
    if (last != null && last.time() == next.time()) {
      estimatedBytes -= points.remove(points.size() - 1).estimatedBytes();
      point = new Point(next.time(), last.first(), next.last(), false);
    }
    points.add(point);
    estimatedBytes += point.estimatedBytes();
  }

  private Point pointOf(Event event) {
    String text = event.get(field);
    return new Point(event.time(), text, text, true);
  }
}
