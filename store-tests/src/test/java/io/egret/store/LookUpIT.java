package io.egret.store;

import static io.egret.testing.SetUnderTest.drain;
import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.encoding.BlockLimits;
import io.egret.engine.fragment.ScanOrder;
import io.egret.engine.prune.ScanColumn;
import io.egret.engine.prune.ScanFilter;
import io.egret.engine.vector.Type;
import io.egret.event.Event;
import io.egret.eventsets.EventSetOptions;
import io.egret.store.read.Cursors;
import io.egret.store.read.Select;
import io.egret.table.ReadCost;
import io.egret.testing.SetUnderTest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A look-up finds the same events before and after the server has cached a run's Bloom filters. */
class LookUpIT {
  private static final int BLOCKS = 4;
  private static final int WANTED = 2 * BlockLimits.MAX_EVENTS + 5;

  private SetUnderTest subject;
  private List<Event> events;

  @BeforeEach
  void write() throws IOException {
    subject = new SetUnderTest(EventSetOptions.DEFAULT.withSaltBuckets(1));
    Random random = new Random(1);
    subject.write(
        IntStream.range(0, BLOCKS * BlockLimits.MAX_EVENTS)
            .mapToObj(
                i -> {
                  long number = random.nextLong(1L << 40);
                  String id = Long.toHexString(random.nextLong());
                  return event(i, Long.toString(-number), id, (i == WANTED ? "+" : "") + number);
                })
            .toList());
    subject.set.pack();
    events = subject.readAll();
  }

  @Test
  void findsValuesAndMessagesInEveryOrder() throws IOException {
    Event wanted = events.get(WANTED);
    Event last = events.get(events.size() - 1);
    for (ScanOrder order : ScanOrder.values()) {
      check(text("id", wanted.fields().get("id")), order, wanted);
      check(text("_message", wanted.message()), order, wanted);
      check(text("id", wanted.fields().get("id"), last.fields().get("id")), order, wanted, last);
      check(text("id", last.fields().get("id")).and(text("_message", wanted.message())), order);
      check(text("id", wanted.fields().get("id") + "0"), order);
    }
  }

  @Test
  void findsNumbersThatTheFiltersHoldInAnotherForm() throws IOException {
    Event wanted = events.get(WANTED);
    check(text("n", wanted.fields().get("n")), ScanOrder.ANY, wanted);
    check(text("_message", wanted.message()), ScanOrder.ANY, wanted);

    check(number("n", wanted.fields().get("n")), ScanOrder.ANY, wanted);
    check(number("_message", wanted.message()), ScanOrder.ANY, wanted);
  }

  @Test
  void findsAValueThatAnUpdateHasWritten() throws IOException {
    check(text("id", "7777"), ScanOrder.ANY);
    Event old = events.get(WANTED);
    Event changed = event(old.time(), old.message(), "7777", old.get("n")).withId(old.id());

    SetUnderTest.update(subject.set, Cursors.over(List.of(changed)), Set.of("id"));

    check(text("id", "7777"), ScanOrder.ANY, changed);
  }

  @Test
  void costsTheSameOnceTheFiltersAreCached() throws IOException {
    ScanFilter filter = text("id", "7777");
    List<ReadCost> costs = new ArrayList<>();
    for (int round = 0; round < 3; round++) {
      costs.add(subject.costOf(() -> find(filter, ScanOrder.ANY)));
    }
    assertThat(costs).containsOnly(new ReadCost(BLOCKS, 0, costs.get(0).bytes(), 0));
  }

  /** The first round caches each block's filter, and the second gathers them for the run. */
  private void check(ScanFilter filter, ScanOrder order, Event... expected) throws IOException {
    for (int round = 0; round < 3; round++) {
      assertThat(find(filter, order)).containsExactlyInAnyOrder(expected);
    }
  }

  private List<Event> find(ScanFilter filter, ScanOrder order) throws IOException {
    return drain(subject.set.select(new Select(filter, null, order, Long.MAX_VALUE)));
  }

  private static Event event(long time, String message, String id, String number) {
    return Event.at(time).host("a").message(message).field("id", id).field("n", number).build();
  }

  private static ScanFilter text(String column, String... values) {
    return ScanFilter.in(ScanColumn.text(column), List.of(values));
  }

  private static ScanFilter number(String column, String value) {
    return ScanFilter.in(new ScanColumn(column, Type.BIGINT), List.of(Long.parseLong(value)));
  }
}
