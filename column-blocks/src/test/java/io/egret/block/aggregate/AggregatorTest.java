package io.egret.block.aggregate;

import static io.egret.event.FieldType.BIGINT;
import static io.egret.event.FieldType.DOUBLE;
import static io.egret.event.FieldType.VARCHAR;
import static io.egret.query.Aggregate.Function.AVG;
import static io.egret.query.Aggregate.Function.COUNT;
import static io.egret.query.Aggregate.Function.FIRST;
import static io.egret.query.Aggregate.Function.MAX;
import static io.egret.query.Aggregate.Function.MIN;
import static io.egret.query.Aggregate.Function.STDDEV_POP;
import static io.egret.query.Aggregate.Function.STDDEV_SAMP;
import static io.egret.query.Aggregate.Function.SUM;
import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.Block;
import io.egret.block.BlockWriter;
import io.egret.block.EncodedBlock;
import io.egret.block.RandomEvents;
import io.egret.block.TestBlocks;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.FieldType;
import io.egret.event.Layout;
import io.egret.query.Aggregate;
import io.egret.query.Aggregation;
import io.egret.query.RandomQueries;
import io.egret.query.TypedColumn;
import io.egret.time.Micros;
import io.egret.time.TimeBuckets;
import io.egret.time.Width;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AggregatorTest {
  private static final Aggregate COUNT_ALL = new Aggregate(COUNT, null);
  private static final String LARGEST = Long.toString(Long.MAX_VALUE);

  @Test
  void randomAggregationsGiveWhatANaiveOneDoes() throws IOException {
    for (long seed = 0; seed < 70; seed++) {
      RandomEvents random = new RandomEvents(seed);
      List<Event> events = random.sorted();
      int cut = random.below(events.size());
      List<EncodedBlock> blocks =
          new ArrayList<>(BlockWriter.encode(events.subList(cut, events.size())));
      blocks.addAll(BlockWriter.encode(events.subList(0, cut)));
      for (int i = 0; i < 4; i++) {
        Aggregation all = new RandomQueries(random, events).aggregation();
        List<Aggregate> orderless =
            all.aggregates().stream()
                .filter(each -> !(each.function() instanceof Aggregate.Step))
                .toList();
        assertAgreesWithNaive(
            i == 0 ? all : new Aggregation(all.buckets(), all.groups(), orderless),
            blocks,
            random,
            seed);
      }
    }
  }

  @Test
  void thousandsOfBucketsStayApartFromBlockToBlock() throws IOException {
    List<Event> events = TestBlocks.events(3_000, (row, event) -> event.field("x", "" + row));
    List<EncodedBlock> blocks =
        List.of(TestBlocks.encodeOne(events.subList(1_000, 3_000)), TestBlocks.encodeOne(events));
    Aggregation aggregation = new Aggregation(buckets("1s"), List.of(), List.of(of(SUM, BIGINT)));
    assertAgreesWithNaive(aggregation, blocks, new RandomEvents(0), 0);
  }

  @Test
  void longSeriesGiveWhatANaiveAggregationDoesInEitherOrder() throws IOException {
    for (long seed = 0; seed < 24; seed++) {
      RandomEvents random = new RandomEvents(seed);
      List<Event> events = longSeries(random);
      events.sort(Comparator.comparing(Event::id, random.pick(List.of(Layout.values())).order()));
      int cut = 1 + random.below(events.size() - 1);
      List<EncodedBlock> blocks =
          List.of(
              TestBlocks.encodeOne(events.subList(0, cut)),
              TestBlocks.encodeOne(events.subList(cut, events.size())));
      FieldType type = random.pick(List.of(FieldType.values()));
      Aggregate delta = new Aggregate(Aggregate.Step.DELTA, new TypedColumn("x", type));
      Aggregation aggregation =
          new Aggregation(
              buckets(random.pick(List.of("20s", "5m", "1h"))),
              seed % 2 == 0 ? List.of() : List.of(text("_key")),
              List.of(COUNT_ALL, of(SUM, type), of(AVG, type), of(MAX, type), delta));
      assertAgreesWithNaive(aggregation, blocks, random, seed);
    }
  }

  @Test
  void sumsOnOneScaleAreExactAndOnSeveralStillAddUp() throws IOException {
    assertSumOfBlocks(DOUBLE, 0.3, List.of(List.of("0.1", "0.2")));
    assertSumOfBlocks(
        VARCHAR,
        new BigDecimal("7.25"),
        List.of(List.of("1.5", "2.5"), List.of("0.125", "0.125"), List.of("1", "2")));
    String large = Long.toString(1L << 48);
    assertSumOfBlocks(
        BIGINT,
        new BigDecimal(large).multiply(BigDecimal.valueOf(40_000)),
        Collections.nCopies(5, Collections.nCopies(8_000, large)));
  }

  @Test
  void sumsAreExact() throws IOException {
    assertResult(SUM, BIGINT, new BigDecimal("18446744073709551615"), LARGEST, LARGEST, "1");
    assertResult(SUM, BIGINT, new BigDecimal("3"), "1", "-", "2", "0.5");
    assertResult(SUM, VARCHAR, new BigDecimal("9007199254740993.5"), "9007199254740993", "0.5");
    assertResult(
        SUM, VARCHAR, new BigDecimal("100000000000000000007"), "100000000000000000000", "007");
    assertResult(SUM, DOUBLE, 1.5, "1e100", "1.5", "-1e100");
    assertResult(SUM, BIGINT, null, "-", "n/a");
  }

  @Test
  void sumsPastTheLargestDoubleStayUsable() throws IOException {
    assertResult(AVG, DOUBLE, 1.5e308, "1.5e308", "1.5e308");
    assertResult(SUM, DOUBLE, 1e308, "1e308", "1e308", "-1e308");
    assertResult(SUM, DOUBLE, Double.POSITIVE_INFINITY, "1e308", "1e308");
  }

  @Test
  void deviationIsStableFarFromZero() throws IOException {
    assertResult(STDDEV_POP, BIGINT, 0.5, "4000000000000000", "4000000000000001");
    assertResult(STDDEV_SAMP, DOUBLE, 1.0, "1000000000.5", "1000000001.5", "1000000002.5");
    assertResult(STDDEV_POP, DOUBLE, 0.0, "0.1", "0.1", "0.1");
    assertResult(STDDEV_SAMP, DOUBLE, null, "1");
  }

  @Test
  void minAndMaxOfMixedTextTakeTheNumbers() throws IOException {
    assertResult(MAX, VARCHAR, "10", "9", "warm", "10");
    assertResult(MIN, VARCHAR, "9", "9", "!", "10");
    assertResult(MAX, VARCHAR, "1.0", "1.0", "1", "01");
    assertResult(MAX, VARCHAR, "warm", "cold", "warm");
  }

  @Test
  void theHeaderAnswersForAWholeBlockInOneGroup() throws IOException {
    List<Aggregate> summed = Stream.of(COUNT, SUM, AVG, MIN, MAX).map(f -> of(f, BIGINT)).toList();
    assertFetches(new Aggregation(buckets("1d"), List.of(text("_host")), summed), List.of());
    assertFetches(new Aggregation(null, List.of(text("unknown")), List.of(COUNT_ALL)), List.of());
  }

  @Test
  void otherwiseOneFetchBringsJustTheColumnsNeeded() throws IOException {
    assertFetches(
        new Aggregation(buckets("1m"), List.of(), List.of(COUNT_ALL)), List.of(Set.of("_time")));
    assertFetches(
        new Aggregation(null, List.of(), List.of(of(STDDEV_POP, BIGINT))), List.of(Set.of("x")));
    assertFetches(
        new Aggregation(buckets("1m"), List.of(text("y")), List.of(of(FIRST, BIGINT))),
        List.of(Set.of("_time", "x", "y")));
  }

  @Test
  void theEstimateCountsLongTextsAndDrainingForgetsThem() throws IOException {
    Aggregator aggregator =
        new Aggregator(new Aggregation(null, List.of(), List.of(of(FIRST, VARCHAR))));
    addAll(aggregator, Block.of(TestBlocks.encodeOne(TestBlocks.eventsWith("x".repeat(100_000)))));
    assertThat(aggregator.isEmpty()).isFalse();
    assertThat(aggregator.estimatedBytes()).isGreaterThan(100_000);

    assertThat(aggregator.drain()).hasSizeGreaterThan(100_000);
    assertThat(aggregator.isEmpty()).isTrue();
    assertThat(aggregator.estimatedBytes()).isZero();
    assertThat(aggregator.rows()).containsExactly(Collections.singletonList(null));
  }

  private static void assertAgreesWithNaive(
      Aggregation aggregation, List<EncodedBlock> blocks, RandomEvents random, long seed)
      throws IOException {
    Aggregator server = new Aggregator(aggregation);
    Aggregator client = new Aggregator(aggregation);
    List<Event> chosen = new ArrayList<>();
    for (EncodedBlock block : blocks) {
      BitSet rows = random.rows(block.header().count());
      chosen.addAll(Block.of(block).events(rows, null));
      server.add(Block.of(block), rows);
      if (!server.needsWindows() && random.below(2) == 0) {
        client.merge(server.drain());
      }
    }
    client.merge(server.drain());
    NaiveAggregator.assertSameRows(client, aggregation, chosen, seed);
  }

  /** Three random walks, at regular or uneven times and with a few gaps. */
  private static List<Event> longSeries(RandomEvents random) {
    int jitter = random.pick(List.of(1, 5_000_000));
    int scale = random.pick(List.of(0, 2));
    List<Event> events = new ArrayList<>();
    for (String key : List.of("a", "b", "c")) {
      long time = RandomEvents.START;
      int level = 2_000;
      for (int i = 0; i < 600; i++) {
        time += (random.below(200) == 0 ? 900 : 10) * Micros.PER_SECOND + random.below(jitter);
        level += random.below(41) - 20;
        Event.Builder event =
            Event.at(time).field("x", BigDecimal.valueOf(level, scale).toString());
        events.add(event.build().withId(new EventId(time, 1, i, key)));
      }
    }
    return events;
  }

  /** Each block has one more row, which is left out so that its header cannot answer. */
  private static void assertSumOfBlocks(FieldType type, Object expected, List<List<String>> blocks)
      throws IOException {
    Aggregator aggregator =
        new Aggregator(new Aggregation(null, List.of(), List.of(of(SUM, type))));
    for (List<String> values : blocks) {
      List<Event> events =
          TestBlocks.events(
              values.size() + 1, (row, event) -> event.field("x", values.get(row % values.size())));
      BitSet rows = new BitSet();
      rows.set(0, values.size());
      aggregator.add(Block.of(TestBlocks.encodeOne(events)), rows);
    }
    assertThat(aggregator.rows()).containsExactly(List.of(expected));
  }

  /** Checks the values in one block, and each in a block of its own with the states merged. */
  private static void assertResult(
      Aggregate.Function function, FieldType type, Object expected, String... values)
      throws IOException {
    Aggregation aggregation = new Aggregation(null, List.of(), List.of(of(function, type)));
    List<Event> events = TestBlocks.eventsWith(values);
    Aggregator merged = new Aggregator(aggregation);
    Aggregator single = new Aggregator(aggregation);
    for (Event event : events) {
      addAll(single, Block.of(TestBlocks.encodeOne(List.of(event))));
      merged.merge(single.drain());
    }
    addAll(single, Block.of(TestBlocks.encodeOne(events)));
    assertThat(single.rows()).containsExactly(Collections.singletonList(expected));
    assertThat(merged.rows()).isEqualTo(single.rows());
  }

  private static void assertFetches(Aggregation aggregation, List<Set<String>> expected)
      throws IOException {
    Random random = new Random(1);
    List<Event> events = new ArrayList<>();
    for (int row = 0; row < 500; row++) {
      events.add(
          Event.at(RandomEvents.START + row * Micros.PER_SECOND + random.nextInt(1_000))
              .host("web")
              .field("x", row % 9 == 0 ? "-" : Integer.toString(random.nextInt(1_000)))
              .field("y", "y" + random.nextInt(9))
              .field("z", "z" + random.nextInt())
              .build());
    }
    List<Set<String>> fetches = new ArrayList<>();
    addAll(new Aggregator(aggregation), TestBlocks.watched(TestBlocks.encodeOne(events), fetches));
    assertThat(fetches).isEqualTo(expected);
  }

  private static void addAll(Aggregator aggregator, Block block) throws IOException {
    aggregator.add(block, TestBlocks.allRows(block.header()));
  }

  private static Aggregate of(Aggregate.Function function, FieldType type) {
    return new Aggregate(function, new TypedColumn("x", type));
  }

  private static TypedColumn text(String name) {
    return new TypedColumn(name, VARCHAR);
  }

  private static TimeBuckets buckets(String width) {
    return new TimeBuckets(Width.parse(width), ZoneOffset.UTC, false);
  }
}
