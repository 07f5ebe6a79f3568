package io.egret.store.read;

import static io.egret.testing.SetUnderTest.drain;
import static org.assertj.core.api.Assertions.assertThat;

import io.egret.event.Event;
import io.egret.testing.RandomEvents;
import io.egret.testing.SetUnderTest;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventSorterTest {
  private static final Comparator<Event> ORDER = Comparator.comparing(Event::id);

  @ParameterizedTest
  @ValueSource(longs = {5, 300, Long.MAX_VALUE})
  void sortsMoreEventsThanFitInMemory(long limit) throws IOException {
    List<Event> events =
        new RandomEvents(6, 10_000).next(5_000).stream().map(SetUnderTest::keyed).toList();

    try (EventSorter sorter = new EventSorter(ORDER, limit, 200_000)) {
      for (Event event : events) {
        sorter.add(event);
      }

      assertThat(drain(Cursors.limit(sorter.finish(), limit)))
          .isEqualTo(events.stream().sorted(ORDER).limit(limit).toList());
    }
  }
}
