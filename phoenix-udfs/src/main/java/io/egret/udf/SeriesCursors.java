package io.egret.udf;

import io.egret.event.TimeRange;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An LRU cache of {@link SeriesCursor}s, one for each key that a function call has seen. They share
 * a fixed amount of memory: pages shrink as the keys multiply, and then the least recently used
 * cursors are evicted.
 */
final class SeriesCursors {
  static final long MAX_BYTES = 32 << 20;

  /** A cursor, its list and its entry here. */
  private static final int BYTES_PER_CURSOR = 200;

  private final SeriesCursor.Source source;
  private final String field;
  private final long maxBytes;

  /** In order of use, the least recent first. */
  private final Map<String, SeriesCursor> cursors = new LinkedHashMap<>();

  private long estimatedBytes;

  SeriesCursors(SeriesCursor.Source source, String field, long maxBytes) {
    this.source = source;
    this.field = field;
    this.maxBytes = maxBytes;
  }

  NeighbourPoints neighboursAt(String key, long time) throws IOException {
    SeriesCursor cursor = cursors.remove(key);
    if (cursor == null) {
      cursor = new SeriesCursor(source, key, field);
    } else {
      estimatedBytes -= bytesOf(key, cursor);
    }
    // Half of a fair share, so that keys met early leave room for those met later.
    long pageBytes = maxBytes / (2L * (cursors.size() + 1));
    NeighbourPoints neighbours =
        cursor.neighboursAt(Math.min(time, TimeRange.ALL.end()), pageBytes);
    estimatedBytes += bytesOf(key, cursor);
    forgetWhatDoesNotFit();
    cursors.put(key, cursor);
    return neighbours;
  }

  long estimatedBytes() {
    return estimatedBytes;
  }

  private void forgetWhatDoesNotFit() {
    Iterator<Map.Entry<String, SeriesCursor>> oldestFirst = cursors.entrySet().iterator();
    while (estimatedBytes > maxBytes && oldestFirst.hasNext()) {
      Map.Entry<String, SeriesCursor> oldest = oldestFirst.next();
      estimatedBytes -= bytesOf(oldest.getKey(), oldest.getValue());
      oldestFirst.remove();
    }
  }

  private static long bytesOf(String key, SeriesCursor cursor) {
    return BYTES_PER_CURSOR + 2L * key.length() + cursor.estimatedBytes();
  }
}
