package io.egret.udf;

import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import io.egret.engine.fragment.ScanOrder;
import io.egret.event.Event;
import io.egret.event.TimeRange;
import io.egret.eventsets.Cursor;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class SeriesCursorsTest {
  private final Map<String, NavigableMap<Long, List<Event>>> series = new HashMap<>();
  private int reads;
  private int open;

  @Test
  void anyOrderOfTimesFindsTheNeighbours() throws IOException {
    for (long seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      series.clear();
      for (int i = 0; i < 1_500; i++) {
        add(
            "k" + random.nextInt(3),
            random.nextInt(4) == 0 ? 7 : random.nextInt(900) - 450,
            "v" + i);
      }
      SeriesCursors cursors = cursors(seed % 2 == 0 ? 2_000 : SeriesCursors.MAX_BYTES);
      long time = -500;
      for (int i = 0; i < 400; i++) {
        time = random.nextInt(40) == 0 ? random.nextInt(1_000) - 500 : time + random.nextInt(4);
        assertFinds(cursors, "k" + random.nextInt(4), time, seed);
      }
      assertFinds(cursors, "k0", 7, seed);
      assertFinds(cursors, "k0", Long.MAX_VALUE, seed);
      assertFinds(cursors, "k1", Long.MIN_VALUE, seed);
    }
    assertThat(open).isZero();
  }

  @Test
  void aPassInTimeOrderIsAMerge() throws IOException {
    assertThat(readsOfPass(1, 50_000, SeriesCursors.MAX_BYTES)).isLessThan(15);
  }

  @Test
  void alsoWhereKeysAlternate() throws IOException {
    assertThat(readsOfPass(50, 1_000, SeriesCursors.MAX_BYTES)).isLessThanOrEqualTo(50 * 6);
  }

  @Test
  void littleMemoryMeansShorterPages() throws IOException {
    assertThat(readsOfPass(50, 1_000, 500_000)).isLessThan(50 * 1_000 / 30);
  }

  private int readsOfPass(int keys, int times, long maxBytes) throws IOException {
    for (int i = 0; i < keys * times; i++) {
      add("k" + i % keys, i / keys, "v");
    }
    SeriesCursors cursors = cursors(maxBytes);
    long largest = 0;
    for (int i = 0; i < keys * times; i++) {
      cursors.neighboursAt("k" + i % keys, i / keys);
      largest = Math.max(largest, cursors.estimatedBytes());
    }
    assertThat(largest).isLessThanOrEqualTo(maxBytes);
    return reads;
  }

  private void assertFinds(SeriesCursors cursors, String key, long time, long seed)
      throws IOException {
    NavigableMap<Long, List<Event>> all = series.getOrDefault(key, new TreeMap<>());
    NeighbourPoints found = cursors.neighboursAt(key, time);
    Point before = point(all, all.lowerKey(time));
    Point after = point(all, all.higherKey(time));
    assertThat(whatIsSure(found))
        .as("seed %d, %s at %d", seed, key, time)
        .isEqualTo(whatIsSure(new NeighbourPoints(before, point(all, time), after)));
  }

  private static List<Object> whatIsSure(NeighbourPoints neighbours) {
    return Arrays.asList(
        neighbours.before() == null
            ? null
            : neighbours.before().time() + neighbours.before().last(),
        neighbours.at(),
        neighbours.after() == null ? null : neighbours.after().time() + neighbours.after().first());
  }

  private static Point point(Map<Long, List<Event>> all, Long time) {
    List<Event> events = time == null ? null : all.get(time);
    return events == null
        ? null
        : new Point(
            time,
            events.get(0).get("x"),
            events.get(events.size() - 1).get("x"),
            events.size() == 1);
  }

  private void add(String key, long time, String value) {
    series
        .computeIfAbsent(key, any -> new TreeMap<>())
        .computeIfAbsent(time, any -> new ArrayList<>())
        .add(Event.at(time).field("x", value).build());
  }

  private SeriesCursors cursors(long maxBytes) {
    return new SeriesCursors(this::read, "x", maxBytes);
  }

  private Cursor<Event> read(String key, TimeRange times, ScanOrder order, long limit) {
    reads++;
    open++;
    Deque<Event> events =
        series
            .getOrDefault(key, new TreeMap<>())
            .subMap(times.start(), times.end())
            .values()
            .stream()
            .flatMap(List::stream)
            .collect(toCollection(ArrayDeque::new));
    return new Cursor<>() {
      private long left = limit;

      @Override
      public Event next() {
        if (left-- <= 0) {
          return null;
        }
        return order == ScanOrder.BACKWARD ? events.pollLast() : events.pollFirst();
      }

      @Override
      public void close() {
        open--;
      }
    };
  }
}
