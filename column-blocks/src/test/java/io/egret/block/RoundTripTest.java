package io.egret.block;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.column.Texts;
import io.egret.block.column.ValueVector;
import io.egret.block.encoding.BlockLimits;
import io.egret.block.transfer.EventBatches;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.Layout;
import io.egret.value.ValueKind;
import io.egret.value.Values;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoundTripTest {
  @Test
  void randomBlocksGiveBackTheirEvents() throws IOException {
    for (long seed = 0; seed < 110; seed++) {
      List<Event> events = new RandomEvents(seed).sorted();
      Map<String, Set<ValueKind>> kinds = new HashMap<>();
      EncodedBlock encoded =
          BlockWriter.encode(
                  events,
                  new FieldExtractor(ExtractionRules.NONE, BlockLimits.MAX_EXTRACTION_TIME),
                  kinds::put)
              .get(0);
      Block block =
          Block.open(BlockHeader.decode(encoded.header().toBytes()), n -> encoded.parts());

      assertThat(block.events()).as("seed %d", seed).isEqualTo(events);
      assertThat(kinds).as("seed %d", seed).isEqualTo(kindsOf(events));
      assertThat(block.header().parts()).hasSameElementsAs(encoded.parts().keySet());
      block.verify(orderOf(events));
      for (String field : RandomEvents.FIELDS) {
        assertNumbersAgreeWithText(block.column(field).values(), seed);
      }
    }
  }

  @Test
  void batchesGiveBackTheChosenRowsAndColumns() throws IOException {
    for (long seed = 0; seed < 60; seed++) {
      RandomEvents random = new RandomEvents(seed);
      List<Event> events = random.sorted();
      EncodedBlock encoded = TestBlocks.encodeOne(events);
      BitSet rows = random.rows(events.size());
      Set<String> columns = seed % 2 == 0 ? null : Set.of("a", "unknown", "_host", "_time");
      List<Event> expected = rows.stream().mapToObj(r -> project(events.get(r), columns)).toList();

      byte[] batch = EventBatches.encode(Block.of(encoded), rows, columns);
      assertThat(EventBatches.decode(batch)).as("seed %d", seed).isEqualTo(expected);
      Collections.shuffle(events, new Random(seed));
      assertThat(EventBatches.decode(EventBatches.encode(events))).isEqualTo(events);
    }
  }

  @Test
  void eachAwkwardValueComesBackAloneAndAmongNumbers() throws IOException {
    for (String value : RandomEvents.AWKWARD) {
      assertRoundTrip(value);
      assertRoundTrip(value, "1", "2", "", value, "3");
      assertRoundTrip("1.5", "2.25", value, "3", "4.50");
    }
  }

  @Test
  void halfASurrogatePairComesBackAsAQuestionMark() throws IOException {
    EncodedBlock block = TestBlocks.encodeOne(TestBlocks.eventsWith("a\uD800", "a?", "b"));
    assertThat(Block.of(block).events()).isEqualTo(TestBlocks.eventsWith("a?", "a?", "b"));
  }

  @Test
  void decimalsHalfwayBetweenTwoDoublesRoundAsParsingDoes() {
    List<String> values =
        List.of("9007199254740993.0", "9007199254740995.0", "4503599627370497.5", "0.1");
    assertNumbersAgreeWithText(ValueVector.of(Texts.of(values)), 0);
  }

  private static void assertRoundTrip(String... values) throws IOException {
    List<Event> events = TestBlocks.eventsWith(values);
    assertThat(Block.of(TestBlocks.encodeOne(events)).events()).isEqualTo(events);
  }

  private static void assertNumbersAgreeWithText(ValueVector values, long seed) {
    assertThat(IntStream.range(0, values.size()).mapToObj(values.numbers()::get).toList())
        .as("seed %d", seed)
        .isEqualTo(
            IntStream.range(0, values.size()).mapToObj(values::text).map(Values::number).toList());
  }

  private static Comparator<EventId> orderOf(List<Event> events) {
    List<EventId> ids = events.stream().map(Event::id).toList();
    return (ids.equals(ids.stream().sorted().toList()) ? Layout.TK : Layout.KT).order();
  }

  private static Map<String, Set<ValueKind>> kindsOf(List<Event> events) {
    Map<String, Set<ValueKind>> kinds = new HashMap<>();
    for (Event event : events) {
      event
          .fields()
          .forEach(
              (name, value) ->
                  kinds.computeIfAbsent(name, n -> new HashSet<>()).add(ValueKind.of(value)));
    }
    return kinds;
  }

  private static Event project(Event event, Set<String> columns) {
    return columns == null
        ? event
        : Event.at(0).host(event.host()).field("a", event.get("a")).build().withId(event.id());
  }
}
