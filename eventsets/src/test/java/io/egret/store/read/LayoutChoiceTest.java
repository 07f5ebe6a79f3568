package io.egret.store.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.event.Layout;
import io.egret.event.TimeRange;
import io.egret.store.Select;
import io.egret.store.catalog.Replicas;
import io.egret.table.Extent;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LayoutChoiceTest {
  private static final Extent ALL = new Extent(TimeRange.ALL, null);
  private static final Extent HOUR = new Extent(new TimeRange(0, 3_600_000_000L), null);
  private static final Extent ONE_KEY = Extent.ofKeys(Set.of("a"));

  @Test
  void theShapeOfAReadDecides() {
    assertChoice(Layout.KT, ONE_KEY, Select.Order.NEWEST_FIRST, Layout.values());
    assertChoice(Layout.TK, HOUR, Select.Order.ANY, Layout.values());
    assertChoice(Layout.TK, ALL, Select.Order.NEWEST_FIRST, Layout.values());
    assertChoice(Layout.PKT, ALL, Select.Order.ANY, Layout.values());
    assertChoice(Layout.PKT, ONE_KEY, Select.Order.ANY, Layout.TK, Layout.PKT);
    assertChoice(Layout.PKT, HOUR, Select.Order.ANY, Layout.KT, Layout.PKT);
    assertChoice(Layout.TK, ALL, Select.Order.ANY, Layout.KT, Layout.TK);
    assertChoice(Layout.TK, ONE_KEY, Select.Order.ANY, Layout.TK);
  }

  private static void assertChoice(
      Layout expected, Extent extent, Select.Order order, Layout... complete) {
    assertThat(
            LayoutChoice.of(new Replicas(0, List.of(complete), List.of()), null, extent, order)
                .layout())
        .isEqualTo(expected);
  }
}
