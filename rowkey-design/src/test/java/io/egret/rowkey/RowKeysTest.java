package io.egret.rowkey;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.event.EventId;
import io.egret.event.Layout;
import io.egret.event.Partition;
import io.egret.event.TimeRange;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RowKeysTest {
  private static final long HOUR = 3_600_000_000L;
  private static final List<String> KEYS =
      List.of("", "\0", "\1", "\2", "a", "a\0", "a\0b", "a\1", "ab", "é", "\uFFFD", "\uD83D\uDE00");

  private final Random random = new Random(1);

  @Test
  void rowsHaveTheDocumentedBytes() {
    EventId id = new EventId(HOUR + 1, 2, -1, "a\0");
    String hour = "80000000d693a400";
    String origin = "80000000d693a401" + "8000000000000002" + "7fffffffffffffff";

    assertThat(keys(Layout.TK, 1).rowOf(id)).hasToString("80" + hour + origin + "610101");
    assertThat(keys(Layout.KT, 1).rowOf(id)).hasToString("80" + "61010100" + origin);
    assertThat(keys(Layout.PKT, 1).rowOf(id)).hasToString("80" + hour + "61010100" + origin);
  }

  @Test
  void theSaltIsTheKeysCrc32AndEachBucketIsARegion() {
    // 0xCBF43926 is the check value of CRC-32.
    assertThat(keys(Layout.PKT, 128).saltOf("123456789")).isEqualTo(0x26);
    assertThat(keys(Layout.PKT, 3).splitPoints()).map(RowKey::toString).containsExactly("81", "82");
  }

  @ParameterizedTest
  @EnumSource(Layout.class)
  void rowsReadBackAndSortAsTheLayoutSays(Layout layout) {
    RowKeys keys = keys(layout, 128);
    List<EventId> ids = ids();

    assertThat(ids).allMatch(id -> keys.idOf(keys.rowOf(id)).equals(id));
    assertThat(ids).allMatch(id -> keys.spanOf(keys.rowOf(id)).equals(keys.spanOf(id)));
    assertThat(ids).allMatch(id -> RowRange.ALL.contains(keys.rowOf(id)));
    assertThat(ids.stream().sorted(Comparator.comparing(keys::rowOf)))
        .isSortedAccordingTo(
            Comparator.<EventId, RowKey>comparing(keys::spanOf).thenComparing(layout.order()));
  }

  @ParameterizedTest
  @EnumSource(Layout.class)
  void rangesHoldEveryEventOfTheirTimesAndKey(Layout layout) {
    RowKeys keys = keys(layout, 3);
    for (EventId id : ids()) {
      TimeRange times = new TimeRange(id.time() - random.nextInt(2) * HOUR, id.time() + 1);
      RowKey row = keys.rowOf(id);
      RowKey after = keys.rowOf(new EventId(times.end(), Long.MIN_VALUE, Long.MIN_VALUE, id.key()));
      RowRange narrowest = keys.rangeIn(keys.spanOf(id), times, id.key(), id.key());

      assertThat(
              List.of(
                  keys.rangeOf(keys.saltOf(id.key()), times),
                  keys.rangeOf(id.key(), times),
                  keys.rangeIn(keys.spanOf(id), times),
                  narrowest))
          .allMatch(range -> range.contains(row));
      assertThat(narrowest.contains(after)).isFalse();
    }
  }

  private static RowKeys keys(Layout layout, int buckets) {
    return new RowKeys(layout, Partition.HOUR, buckets);
  }

  private List<EventId> ids() {
    return Stream.generate(
            () ->
                new EventId(
                    random.nextInt(-4, 4) * HOUR / 2 + random.nextInt(-1, 2),
                    random.nextInt(-1, 2) * Long.MAX_VALUE,
                    random.nextInt(-1, 2),
                    KEYS.get(random.nextInt(KEYS.size()))))
        .limit(2_000)
        .toList();
  }
}
