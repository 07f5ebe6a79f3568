package io.egret.block;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.column.Column;
import io.egret.block.part.PartName;
import io.egret.block.transfer.EventBatches;
import io.egret.event.Event;
import io.egret.event.Reserved;
import io.egret.term.Terms;
import io.egret.time.Micros;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Messages and timestamps that are stored as templates. */
class TemplateTest {
  private static final List<String> CLOCKS =
      List.of(
          "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
          "dd/MMM/yyyy:HH:mm:ss Z",
          "yyyy-MM-dd HH:mm:ss,SSS",
          "'I'MMdd HH:mm:ss.SSSSSS",
          "HH:mm:ss.SSSSSSSSS'ns'",
          "'時'HH:mm:ss'分'",
          "hh:mm:ss a");

  private static final List<String> GLUE = List.of(",", " ", "\":\"", "=", "", "温", "x", "\n", "-");

  @Test
  void randomLinesComeBackWithAllTheirTerms() throws IOException {
    int templated = 0;
    for (long seed = 0; seed < 120; seed++) {
      RandomEvents random = new RandomEvents(seed);
      List<Event> events = randomLines(random);
      EncodedBlock encoded = TestBlocks.encodeOne(events);
      Block block = Block.of(encoded);
      BitSet rows = random.rows(events.size());

      assertThat(Block.of(encoded).events()).as("seed %d", seed).isEqualTo(events);
      assertThat(EventBatches.decode(EventBatches.encode(block, rows, Set.of(Reserved.MESSAGE))))
          .as("seed %d", seed)
          .extracting(Event::message)
          .isEqualTo(rows.stream().mapToObj(row -> events.get(row).message()).toList());
      Predicate<String> terms = block.messageTerms();
      assertThat(
              events.stream()
                  .flatMap(event -> Terms.of(Objects.toString(event.message(), "")).stream()))
          .as("seed %d", seed)
          .allMatch(terms);
      templated += block.computes(Reserved.MESSAGE) ? 1 : 0;
    }
    assertThat(templated).isGreaterThan(60);
  }

  @Test
  void aTimeInAnyZoneOrAsAnEpochTakesNoRoom() throws IOException {
    for (String pattern : CLOCKS.subList(0, 6)) {
      for (String zone : List.of("UTC", "America/Los_Angeles", "Asia/Kathmandu")) {
        assertTimeIsFree(time -> format(time, pattern, zone));
      }
    }
    assertTimeIsFree(time -> "t" + time / 1_000);
    assertTimeIsFree(time -> "at %d.%06d".formatted(time / 1_000_000, time % 1_000_000));
  }

  @Test
  void cellsThatOftenHaveTheSameValueAreToldApart() {
    Random random = new Random(1);
    EncodedBlock block =
        TestBlocks.encodeOne(
            TestBlocks.events(
                4_000,
                (row, event) -> {
                  List<String> cells = random.ints(20, 0, 2).mapToObj(Integer::toString).toList();
                  for (int cell = 0; cell < cells.size(); cell++) {
                    event.field("c" + cell * 7 % 20, cells.get(cell));
                  }
                  event.message(String.join(",", cells));
                }));

    assertThat(messageBytes(block)).isLessThan(200);
  }

  @Test
  void onlyTheLoadedRowsAreRebuiltUntilMoreAreAskedFor() throws IOException {
    List<Event> events = StoredFormatTest.logLines();
    List<Set<String>> fetches = new ArrayList<>();
    Block block = TestBlocks.watched(StoredFormatTest.encodeLogLines(), fetches);
    List<String> message = List.of(Reserved.MESSAGE);

    List<String> loaded = new ArrayList<>();
    for (int row : List.of(7, 200)) {
      BitSet one = new BitSet();
      one.set(row);
      block.load(message, one);
      loaded.add(events.get(row).message());
      Column column = block.column(Reserved.MESSAGE);

      assertThat(block.computes(Reserved.MESSAGE)).isTrue();
      assertThat(block.isPartial(Reserved.MESSAGE)).isTrue();
      assertThat(IntStream.range(0, column.values().size()).mapToObj(column.values()::text))
          .isEqualTo(loaded);
      assertThat(column.positionOf(row)).isEqualTo(loaded.size() - 1);
    }
    assertThat(fetches).hasSize(1);
    assertThat(block.events()).isEqualTo(events);
    assertThat(TestBlocks.valuesOf(block, Reserved.MESSAGE))
        .isEqualTo(events.stream().map(Event::message).toList());
    assertThat(block.isPartial(Reserved.MESSAGE)).isFalse();
  }

  @Test
  void messagesThatRepeatOrHoldNoFieldAreStoredAsTheyAre() {
    List<Event> repeats =
        TestBlocks.events(
            500, (row, event) -> event.message("is " + row % 9).field("x", "" + row % 9));
    List<Event> unrelated =
        TestBlocks.events(500, (row, event) -> event.message("is " + row).field("x", "x" + row));

    assertThat(Block.of(TestBlocks.encodeOne(repeats)).computes(Reserved.MESSAGE)).isFalse();
    assertThat(Block.of(TestBlocks.encodeOne(unrelated)).computes(Reserved.MESSAGE)).isFalse();
  }

  @Test
  void aRowMayHaveMoreFieldsThanThereAreSlots() throws IOException {
    Random random = new Random(1);
    List<Event> events =
        TestBlocks.events(
            40,
            (row, event) -> {
              List<String> cells = random.ints(300, 0, 999).mapToObj(Integer::toString).toList();
              for (int cell = 0; cell < cells.size(); cell++) {
                event.field("c" + cell, cells.get(cell));
              }
              event.message(String.join(";", cells));
            });
    Block block = Block.of(TestBlocks.encodeOne(events));

    assertThat(block.computes(Reserved.MESSAGE)).isTrue();
    assertThat(block.events()).isEqualTo(events);
  }

  private static void assertTimeIsFree(LongFunction<String> text) throws IOException {
    Random random = new Random(1);
    List<Event> events = new ArrayList<>();
    for (long time = RandomEvents.START; events.size() < 1_000; time += random.nextInt(9_000_000)) {
      String id = Integer.toString(random.nextInt());
      events.add(
          Event.at(time)
              .origin(1, events.size())
              .message(text.apply(time) + " " + id)
              .field("id", id)
              .build());
    }
    List<Event> withField =
        events.stream()
            .map(
                event ->
                    Event.at(0).field("ts", text.apply(event.time())).build().withId(event.id()))
            .toList();
    EncodedBlock lines = TestBlocks.encodeOne(events);
    EncodedBlock fields = TestBlocks.encodeOne(withField);

    assertThat(Block.of(lines).events()).isEqualTo(events);
    assertThat(Block.of(fields).events()).isEqualTo(withField);
    assertThat(messageBytes(lines)).as(events.get(0).message()).isLessThan(200);
    assertThat(fields.parts().getOrDefault(PartName.ofColumn("ts"), new byte[0]))
        .hasSizeLessThan(200);
  }

  private static int messageBytes(EncodedBlock block) {
    return block.parts().get(PartName.ofColumn(Reserved.MESSAGE)).length;
  }

  /** Values and a time between random fixed texts, with some lines damaged or left out. */
  static List<Event> randomLines(RandomEvents random) {
    int fields = 1 + random.below(6);
    List<String> glue = Stream.generate(() -> random.pick(GLUE)).limit(fields + 1).toList();
    String clock = random.pick(CLOCKS);
    String zone = random.pick(List.of("UTC", "Europe/Berlin", "Asia/Kolkata"));
    int timeAt = random.below(fields + 1);
    int oddOneIn = random.pick(List.of(3, 30, 3_000));
    long time = random.pick(List.of(RandomEvents.START, -40_000_000L, 1_711_846_000_000_000L));
    List<Event> events = new ArrayList<>();
    for (int left = random.pick(List.of(32, 100, 400)); left > 0; left--) {
      time += random.below(20_000_000);
      Event.Builder event = Event.at(time).origin(1, events.size());
      StringBuilder line = new StringBuilder();
      for (int field = 0; field < fields; field++) {
        String value =
            random.below(oddOneIn) == 0
                ? random.pick(RandomEvents.AWKWARD)
                : valueOf(random, field);
        event.field("f" + field, random.below(oddOneIn) == 0 ? null : value);
        line.append(field == timeAt ? format(time, clock, zone) + glue.get(fields) : "");
        line.append(value).append(glue.get(field));
      }
      line.append(random.below(oddOneIn) == 0 ? " " + random.below(99_999) : "");
      events.add(event.message(random.below(10 * oddOneIn) == 0 ? null : line.toString()).build());
    }
    return events;
  }

  private static String valueOf(RandomEvents random, int field) {
    return switch (field % 4) {
      case 0 -> random.pick(List.of("/a/", "É.", "u")) + Integer.toHexString(random.below(1 << 30));
      case 1 -> Integer.toString(random.below(70) - 9);
      case 2 -> BigDecimal.valueOf(random.below(90_000) - 999, random.below(4)).toPlainString();
      default -> random.pick(List.of("GET", "-", "12", "a b"));
    };
  }

  private static String format(long time, String pattern, String zone) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
        .format(Micros.toInstant(time).atZone(ZoneId.of(zone)));
  }
}
