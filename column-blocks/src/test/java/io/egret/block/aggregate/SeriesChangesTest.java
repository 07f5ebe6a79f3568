package io.egret.block.aggregate;

import static io.egret.query.Aggregate.Step.DELTA;
import static io.egret.query.Aggregate.Step.INCREASE;
import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.Block;
import io.egret.block.TestBlocks;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.FieldType;
import io.egret.event.Layout;
import io.egret.query.Aggregate;
import io.egret.query.Aggregation;
import io.egret.query.OpenSum;
import io.egret.query.TypedColumn;
import io.egret.time.Micros;
import io.egret.time.TimeBuckets;
import io.egret.time.Width;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SeriesChangesTest {
  private static final String LARGEST = Long.toString(Long.MAX_VALUE);
  private static final String LEAST = Long.toString(Long.MIN_VALUE);

  @Test
  void windowsOfOverlappingRunsMergeInAnyOrder() throws IOException {
    for (long seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      Comparator<Event> order =
          Comparator.comparing(Event::id, List.of(Layout.values()).get((int) seed % 3).order());
      List<Event> events = counters(random).stream().sorted(order).toList();
      Aggregation aggregation = aggregation(random);
      List<byte[]> partials = scan(aggregation, events, random);
      if (random.nextBoolean()) {
        Collections.shuffle(partials, random);
      }
      Aggregator client = new Aggregator(aggregation);
      for (byte[] partial : partials) {
        client.merge(partial);
      }
      NaiveAggregator.assertSameRows(client, aggregation, events, seed);
    }
  }

  @Test
  void aClientKeepsOneSegmentForASeriesOfOneScan() throws IOException {
    Aggregation aggregation =
        new Aggregation(null, List.of(), List.of(of(DELTA, FieldType.BIGINT, 0)));
    Aggregator server = new Aggregator(aggregation);
    Aggregator client = new Aggregator(aggregation);
    Set<Long> sizes = new HashSet<>();
    for (Event event : TestBlocks.events(50, (row, next) -> next.field("x", "" + row))) {
      add(server, List.of(event));
      client.merge(server.drain());
      sizes.add(client.estimatedBytes());
    }
    assertThat(sizes).hasSize(1);
  }

  @Test
  void stepsAreExact() throws IOException {
    assertSum(of(DELTA, FieldType.BIGINT, 0), null, "18446744073709551615", LEAST, "0", LARGEST);
    assertSum(
        of(DELTA, FieldType.VARCHAR, 0),
        null,
        "1",
        "100000000000000000000",
        "x",
        "100000000000000000001");
    assertSum(of(DELTA, FieldType.DOUBLE, 0), null, "0.25", "0.5", "1e100", "0.75");
    assertSum(of(DELTA, FieldType.BIGINT, 0), null, null, "-", "7");
  }

  @Test
  void aDropPastTheToleranceIsARestart() throws IOException {
    assertSum(of(INCREASE, FieldType.BIGINT, 0), null, "70", "1000", "1030", "10", "40");
    assertSum(of(INCREASE, FieldType.BIGINT, 2), null, "5", "10", "8", "5", "7");
    assertSum(of(INCREASE, FieldType.DOUBLE, 0.1), null, "0.0", "1.1", "1.0", "1.1");
  }

  @Test
  void closingAddsTheStepFromBefore() throws IOException {
    assertSum(of(DELTA, FieldType.BIGINT, 0), "10", "-3", "5", "7");
    assertSum(of(INCREASE, FieldType.BIGINT, 0), "10", "7", "5", "7");
    assertSum(of(DELTA, FieldType.BIGINT, 0), "10", null, "-");
  }

  private static void assertSum(Aggregate aggregate, String before, String sum, String... values)
      throws IOException {
    Aggregator aggregator = new Aggregator(new Aggregation(null, List.of(), List.of(aggregate)));
    add(aggregator, TestBlocks.eventsWith(values));
    OpenSum open = (OpenSum) aggregator.rows().get(0).get(0);
    assertThat(Objects.toString(open.close(Collections.singletonMap("", before)), null))
        .isEqualTo(sum);
  }

  /** Cuts the events into windows, each of up to three runs, and those into replies and scans. */
  private static List<byte[]> scan(Aggregation aggregation, List<Event> events, Random random)
      throws IOException {
    List<byte[]> partials = new ArrayList<>();
    Aggregator server = new Aggregator(aggregation);
    int from = 0;
    while (from < events.size()) {
      int to = Math.min(events.size(), from + 1 + random.nextInt(200));
      int runs = 1 + random.nextInt(3);
      for (List<Event> run :
          events.subList(from, to).stream()
              .collect(Collectors.groupingBy(event -> random.nextInt(runs)))
              .values()) {
        add(server, run);
      }
      server.endWindow();
      if (to == events.size() || random.nextBoolean()) {
        partials.add(server.drain());
        server = random.nextInt(3) == 0 ? new Aggregator(aggregation) : server;
      }
      from = to;
    }
    return partials;
  }

  private static List<Event> counters(Random random) {
    String[] keys = {"", "a", "b", "c"};
    int keyCount = 1 + random.nextInt(keys.length);
    List<Event> events = new ArrayList<>();
    for (int seq = 0; seq < 600; seq++) {
      long time = (seq / 2 - 150) * Micros.PER_SECOND;
      String value =
          random.nextInt(9) == 0 ? "-" : seq % 97 - random.nextInt(3) + (seq % 5 == 0 ? ".5" : "");
      Event event =
          Event.at(time).field("x", value).field("mode", "m" + random.nextInt(20) / 18).build();
      events.add(
          event.withId(new EventId(time, random.nextInt(2), seq, keys[random.nextInt(keyCount)])));
    }
    return events;
  }

  private static Aggregation aggregation(Random random) {
    Width width = new Width(1 + random.nextInt(100), Width.Unit.SECOND);
    FieldType type = List.of(FieldType.values()).get(random.nextInt(3));
    return new Aggregation(
        random.nextInt(4) == 0
            ? null
            : new TimeBuckets(width, ZoneOffset.UTC, random.nextBoolean()),
        Stream.of("_key", "mode")
            .filter(name -> random.nextBoolean())
            .map(name -> new TypedColumn(name, FieldType.VARCHAR))
            .toList(),
        List.of(of(DELTA, type, 0), of(INCREASE, type, random.nextInt(3) / 2.0)));
  }

  private static void add(Aggregator aggregator, List<Event> events) throws IOException {
    Block block = Block.of(TestBlocks.encodeOne(events));
    aggregator.add(block, TestBlocks.allRows(block.header()));
  }

  private static Aggregate of(Aggregate.Step function, FieldType type, double tolerance) {
    return new Aggregate(function, new TypedColumn("x", type), tolerance);
  }
}
