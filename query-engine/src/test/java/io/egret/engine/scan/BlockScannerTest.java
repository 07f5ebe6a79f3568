package io.egret.engine.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.Block;
import io.egret.block.Damage;
import io.egret.block.EncodedBlock;
import io.egret.block.RandomEvents;
import io.egret.block.TestBlocks;
import io.egret.block.extract.RandomLogs;
import io.egret.block.part.PartName;
import io.egret.engine.ErrorCode;
import io.egret.engine.QueryException;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expressions;
import io.egret.engine.prune.ScanColumn;
import io.egret.engine.prune.ScanFilter;
import io.egret.engine.testing.NaiveEvaluator;
import io.egret.engine.testing.RandomVectors;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.BatchCodec;
import io.egret.engine.vector.Statistics;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vectors;
import io.egret.event.Event;
import io.egret.match.TextMatcher;
import io.egret.match.TextPattern;
import io.egret.match.WorkLimit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class BlockScannerTest {
  private static final List<ScanColumn> STORED =
      Scans.columnsOf(List.of("a", "b", "c", "_d", "_message", "_host", "absent"));

  @Test
  void randomFiltersOverStoredColumnsPassWhatANaiveFilterDoes() throws IOException {
    for (long seed = 0; seed < 60; seed++) {
      List<Event> events = new RandomEvents(seed).sorted();
      EncodedBlock encoded = TestBlocks.encodeOne(events);

      assertScans(seed, events, STORED, named -> readerOf(encoded));
    }
  }

  @Test
  void randomFiltersOverExtractedColumnsPassWhatExtractingEventByEventDoes() throws IOException {
    List<ScanColumn> columns = Scans.columnsOf(RandomLogs.COLUMNS);
    for (long seed = 0; seed < 40; seed++) {
      List<Event> stored = RandomLogs.events(new RandomEvents(seed));
      EncodedBlock encoded =
          TestBlocks.encodeOne(
              stored, seed % 2 == 0 ? Map.of() : RandomLogs.EXTRACTION.datatypes());

      assertScans(
          seed,
          stored.stream().map(RandomLogs::withAllFields).toList(),
          columns,
          named -> Scans.reader(Block.of(encoded), RandomLogs.EXTRACTION, named, WorkLimit.none()));
    }
  }

  @Test
  void aSearchOfTemplatedMessagesRebuildsOnlyRowsThatMayMatchAndMissesNone() throws IOException {
    List<String> special =
        List.of(
            "/Kettle-1",
            "/kettles",
            "/\u212Aettle",
            "\\u006bettle",
            "/ket/tle",
            "\u001B[1mket\u001B[0mtle");
    List<Event> events =
        TestBlocks.events(
            400,
            (row, event) -> {
              String path = row % 50 < special.size() ? special.get(row % 50) : "/items/" + row;
              String size = row == 110 ? "kettle" : Integer.toString(1_000 + row);
              event
                  .field("path", path)
                  .field("size", size)
                  .message("GET \"" + path + "\" " + size + (row == 120 ? " KETTLE" : ""));
            });
    EncodedBlock encoded = TestBlocks.encodeOne(events);
    ScanColumn message = ScanColumn.text("_message");

    for (String search :
        List.of(
            "kettle",
            "kettle -1050",
            "-kettle",
            "get -(items OR kettles)",
            "\"get kettle\"",
            "items",
            "1111",
            "kettle OR tle",
            "kett*")) {
      TextMatcher matcher = new TextPattern(TextPattern.Kind.CONTAINS, search, "").compile();
      ScanFilter filter = new ScanFilter(List.of(message), contains(0, search));
      BlockReader reader = readerOf(encoded);

      assertThat(
              RandomVectors.rowsOf(
                  Scans.scan(reader, filter, List.of(message), new Scans.Bounds(7, 390))))
          .as(search)
          .isNotEmpty()
          .isEqualTo(
              events.subList(7, 390).stream()
                  .map(Event::message)
                  .filter(text -> matcher.matches(text, WorkLimit.none()))
                  .map(List::of)
                  .toList());
      if (search.equals("kettle")) {
        assertThat(reader.view().isPartial("_message")).isTrue();
      }
    }
  }

  @Test
  void aSearchForWordsAfterAnotherConditionRebuildsNoMessage() throws IOException {
    List<Event> events =
        TestBlocks.events(
            400,
            (row, event) -> {
              String path = (row % 3 == 0 ? "/kettle/" : "/items/") + row;
              String method = row % 2 == 0 ? "GET" : "PUT";
              event.field("path", path).field("method", method).message(method + " " + path);
            });
    ScanFilter filter =
        new ScanFilter(
            List.of(ScanColumn.text("_message"), ScanColumn.text("method")),
            Expressions.and(List.of(contains(0, "kettle"), contains(1, "put"))));
    BlockReader reader = readerOf(TestBlocks.encodeOne(events));

    assertThat(
            RandomVectors.rowsOf(
                Scans.scan(
                    reader, filter, List.of(ScanColumn.text("path")), new Scans.Bounds(4, 22))))
        .containsExactly(List.of("/kettle/9"), List.of("/kettle/15"), List.of("/kettle/21"));
    assertThat(reader.hasMessageIndex()).isTrue();
    assertThat(reader.view().isPartial("_message")).as("some are rebuilt").isFalse();
  }

  @Test
  void aColumnOfWholeEventsFollowsRowsThatRepeatAndComeInAnyOrder() {
    Block block = Block.of(TestBlocks.encodeOne(TestBlocks.eventsWith("a", "b", "c", "d")));
    BlockReader reader =
        new BlockReader(
            block,
            block,
            Map.of("whole", event -> event.get("x").getBytes(UTF_8)),
            VectorCache.NONE);

    Batch rows = reader.rows(List.of(ScanColumn.text("whole")), 1, 4).take(new int[] {2, 0, 2});

    assertThat(Vectors.toList(rows.column(0))).containsExactly("d", "b", "d");
  }

  @Test
  void hostileBytesWithRightChecksumsThrowOnlyIoExceptions() {
    int refusals = 0;
    for (long seed = 0; seed < 20; seed++) {
      List<Event> sorted = new RandomEvents(seed).sorted();
      List<Event> events = sorted.subList(0, Math.min(sorted.size(), 100));
      EncodedBlock block = TestBlocks.encodeOne(events);
      Random random = new Random(seed);
      refusals +=
          Damage.countRefusals(
              block.header().toBytes(),
              100,
              seed,
              bytes -> use(new EncodedBlock(Damage.reseal(bytes), block.parts()), random, events));
      for (PartName name : block.header().parts()) {
        refusals +=
            Damage.countRefusals(
                block.parts().get(name),
                12,
                seed,
                bytes -> use(Damage.resealed(block, name, bytes), random, events));
      }
    }
    assertThat(refusals).isGreaterThan(500);
  }

  private static void use(EncodedBlock block, Random random, List<Event> events)
      throws IOException {
    for (ScanFilter filter : List.of(Scans.randomFilter(random, STORED, events), ScanFilter.ALL)) {
      try {
        Scans.scan(readerOf(block), filter, STORED, new Scans.Bounds(0, block.header().count()))
            .drain(BatchCodec::encode);
      } catch (UncheckedIOException e) {
        throw e.getCause();
      } catch (QueryException e) {
        // A damaged time may lie outside all buckets.
        assertThat(e.code()).isIn(ErrorCode.OUT_OF_RANGE, ErrorCode.BAD_TIME);
      }
    }
  }

  private static Expression contains(int column, String search) {
    return Expressions.call(
        "contains", new Expression.Reference(column, Type.VARCHAR), Expressions.constant(search));
  }

  private static BlockReader readerOf(EncodedBlock encoded) {
    Block block = Block.of(encoded);
    return new BlockReader(block, block, Map.of(), VectorCache.NONE);
  }

  private static void assertScans(
      long seed,
      List<Event> events,
      List<ScanColumn> columns,
      Function<List<ScanColumn>, BlockReader> readers)
      throws IOException {
    Random random = new Random(seed);
    List<List<Object>> rows = events.stream().map(event -> Scans.rowOf(event, columns)).toList();
    for (int i = 0; i < 24; i++) {
      ScanFilter filter = Scans.randomFilter(random, columns, events);
      List<Integer> shown =
          List.of(
              columns.indexOf(ScanColumn.SEQ),
              random.nextInt(columns.size()),
              random.nextInt(columns.size()));
      List<ScanColumn> outputs = shown.stream().map(columns::get).toList();
      List<ScanColumn> named = new ArrayList<>(outputs);
      Expressions.references(filter.condition())
          .forEach(column -> named.add(columns.get(column.index())));
      int from = i % 4 == 0 ? random.nextInt(events.size()) : 0;
      int to = events.size() - (i % 8 == 0 ? random.nextInt(events.size() - from) : 0);
      BlockReader reader = readers.apply(named);

      assertThat(
              RandomVectors.rowsOf(Scans.scan(reader, filter, outputs, new Scans.Bounds(from, to))))
          .as("seed %d, query %d", seed, i)
          .isEqualTo(
              rows.subList(from, to).stream()
                  .filter(row -> NaiveEvaluator.passes(filter.condition(), row))
                  .map(row -> shown.stream().map(row::get).toList())
                  .toList());
      Statistics statistics = reader.rows(outputs, 0, events.size()).statistics(1);
      if (statistics != null) {
        assertStatistics(
            seed,
            statistics,
            rows.stream().map(row -> row.get(shown.get(1))).filter(Objects::nonNull).toList());
      }
    }
  }

  private static void assertStatistics(long seed, Statistics statistics, List<Object> values) {
    assertThat(statistics.count()).as("seed %d", seed).isEqualTo(values.size());
    if (statistics.min() != null) {
      List<Object> sorted = values.stream().sorted().toList();
      assertThat(List.of(statistics.min(), statistics.max()))
          .as("seed %d", seed)
          .containsExactly(sorted.get(0), sorted.get(sorted.size() - 1));
    }
    if (statistics.sum() != null && values.get(0) instanceof Long) {
      assertThat(new BigDecimal(statistics.sum().toString()))
          .as("seed %d", seed)
          .isEqualByComparingTo(
              values.stream()
                  .map(value -> BigDecimal.valueOf((Long) value))
                  .reduce(BigDecimal.ZERO, BigDecimal::add));
    }
  }
}
