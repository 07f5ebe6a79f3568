package io.egret.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EventTest {
  @Test
  void theEmptyStringIsNoValue() {
    Event event = Event.at(1).message("").field("a", "1").field("a", "").field("b", "007").build();

    assertThat(event.message()).isNull();
    assertThat(event.get(Reserved.KEY)).isNull();
    assertThat(event.fields()).isEqualTo(Map.of("b", "007"));
  }

  @Test
  void aBuiltEventIgnoresLaterUseOfItsBuilder() {
    Event.Builder builder = Event.at(1).field("a", "1");
    Event first = builder.build();

    assertThat(builder.field("b", "2").build().fields()).containsOnlyKeys("a", "b");
    assertThat(first.fields()).containsOnlyKeys("a");
  }

  @Test
  void fieldsBehaveAsAnOrderedMapHoweverManyTheyAre() {
    Random random = new Random(1);
    for (int names = 1; names < 20; names++) {
      Event.Builder builder = Event.at(1);
      Map<String, String> expected = new LinkedHashMap<>();
      for (int step = 0; step < 40; step++) {
        String name = "f" + random.nextInt(names);
        String value = random.nextInt(9) == 0 ? null : "v" + step;
        expected.compute(name, (key, old) -> value);
        assertThat(builder.field(name, value).build().fields())
            .containsExactlyEntriesOf(expected)
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void aFieldCannotTakeAReservedName() {
    assertThatThrownBy(() -> Event.at(1).field("_time", "x")).hasMessageContaining("'_time'");
  }

  @Test
  void limitsCountBytesAndNameWhatIsPassed() {
    String fourMegabytes = "é".repeat(2 << 20);
    Event.Builder wide = Event.at(1);
    for (int i = 0; i < 7; i++) {
      wide.field("f" + i, fourMegabytes);
    }

    assertRefused(Event.at(EventLimits.MAX_TIME + 1), "outside the years");
    assertRefused(
        Event.at(1).message(fourMegabytes + fourMegabytes + "x"), "_message is over 8 MB");
    assertRefused(Event.at(1).field("é".repeat(513), "x"), "A field name is over 1 KB");
    assertRefused(wide, "over 24 MB together");
  }

  private static void assertRefused(Event.Builder event, String message) {
    assertThatThrownBy(() -> EventLimits.check(event.build())).hasMessageContaining(message);
  }
}
