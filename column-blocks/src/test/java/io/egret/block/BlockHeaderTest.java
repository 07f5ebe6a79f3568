package io.egret.block;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.event.Event;
import io.egret.event.EventId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BlockHeaderTest {
  @Test
  void rangesTellBlocksApart() {
    BlockHeader header = headerOf(new EventId(10, 1, 100, "b"), new EventId(20, 2, 500, "d"));
    assertMayShare(true, header, new EventId(20, 2, 500, "d"));
    assertMayShare(true, header, new EventId(15, 1, 100, "c"));
    assertMayShare(false, header, new EventId(21, 2, 500, "d"));
    assertMayShare(false, header, new EventId(20, 2, 500, "e"));
    assertMayShare(false, header, new EventId(20, 2, 500, ""));
    assertMayShare(false, header, new EventId(20, 2, 100, "d"));
    assertMayShare(false, header, new EventId(20, 3, 500, "d"));
  }

  @Test
  void aBlockMayShareEachOfItsOwnIdentities() {
    for (long seed = 0; seed < 60; seed++) {
      RandomEvents random = new RandomEvents(seed);
      List<Event> events = random.sorted();
      BlockHeader header = TestBlocks.encodeOne(events).header();
      for (int i = 0; i < 20; i++) {
        EventId id = random.pick(events).id();
        assertThat(TestBlocks.mayHoldStream(header, id.stream())).as("seed %d", seed).isTrue();
        assertThat(header.mayShareIdentities(headerOf(id))).as("seed %d", seed).isTrue();
      }
    }
  }

  private static void assertMayShare(boolean expected, BlockHeader header, EventId id) {
    assertThat(header.mayShareIdentities(headerOf(id))).isEqualTo(expected);
    assertThat(headerOf(id).mayShareIdentities(header)).isEqualTo(expected);
  }

  private static BlockHeader headerOf(EventId... ids) {
    return TestBlocks.encodeOne(Stream.of(ids).map(Event.at(0).build()::withId).toList()).header();
  }
}
