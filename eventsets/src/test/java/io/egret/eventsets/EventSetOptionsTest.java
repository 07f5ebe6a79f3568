package io.egret.eventsets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.event.Layout;
import io.egret.event.Partition;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventSetOptionsTest {
  @Test
  void readsWhatSqlSpellsAndWritesItBack() {
    EventSetOptions options =
        EventSetOptions.DEFAULT.with(
            Map.of(
                "LAYOUTS",
                "kt",
                "partition",
                "Hour",
                "key",
                "site, Meter",
                "one_per_time",
                "TRUE"));

    assertThat(options)
        .isEqualTo(
            EventSetOptions.DEFAULT
                .withLayouts(Layout.KT)
                .withPartition(Partition.HOUR)
                .withKeyFields(List.of("site", "Meter"))
                .withOnePerTime(true))
        .isEqualTo(EventSetOptions.DEFAULT.with(options.toMap()));
  }

  @ParameterizedTest
  @CsvSource({
    "layouts, 'TK,TK', each once",
    "partition, week, must be one of",
    "salt_buckets, 129, from 1 to 128",
    "salt_buckets, many, must be a number",
    "key, _time, cannot be a key field",
    "key, 'a,', cannot be a key field",
    "colour, red, Unknown option colour"
  })
  void namesWhatIsWrong(String option, String value, String message) {
    assertThatThrownBy(() -> EventSetOptions.DEFAULT.with(Map.of(option, value)))
        .hasMessageContaining(message);
  }
}
