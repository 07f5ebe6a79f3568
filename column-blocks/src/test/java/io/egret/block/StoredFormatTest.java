package io.egret.block;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.column.NumberSummary;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.Layout;
import io.egret.term.Terms;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Reads a block that version 1 wrote. Neither the file nor {@link #events} may ever change. */
class StoredFormatTest {
  @Test
  void version1StaysReadable() throws IOException {
    Block block = Block.of(load("version-1.block"));

    assertThat(block.events()).isEqualTo(events());
    block.verify(Layout.KT.order());
    assertThat(TestBlocks.mayHoldStream(block.header(), -7)).isTrue();
    assertThat(TestBlocks.mayHoldStream(block.header(), 8)).isFalse();
    assertThat(block.header().summary("count").numbers())
        .isEqualTo(new NumberSummary(400, 0L, 3_990L, new BigDecimal(798_000), true));
    assertThat(block.header().summary("level").dictionary()).containsExactly("WARN", "INFO");
  }

  @Test
  void theFiltersOfVersion1StillFindWhatTheyHold() throws IOException {
    Block block = Block.of(load("version-1.block"));
    for (Event event : events()) {
      assertThat(block.mayContainValue("trace", event.get("trace"))).isTrue();
      for (String term : Terms.of(event.message())) {
        assertThat(block.messageTerms().test(term)).as(term).isTrue();
      }
    }
    assertThat(block.mayContainValue("trace", "absent")).isFalse();
    assertThat(block.messageTerms().test("absent")).isFalse();
  }

  /** Events that between them use every encoding. */
  static List<Event> events() {
    Random random = new Random(1);
    List<Event> events = new ArrayList<>();
    for (int row = 0; row < 400; row++) {
      String key = "web-" + (10 + row / 20);
      String trace = Long.toHexString(random.nextLong());
      String bytes = row % 17 == 0 ? "-" : Integer.toString(random.nextInt(90_000));
      Event.Builder event =
          Event.at(0)
              .message(
                  "%s GET /items/%d %s %s"
                      .formatted(key, row, bytes, row % 50 == 0 ? "连接失败" : trace))
              .host(key)
              .source("access.log")
              .field("trace", trace)
              .field("bytes", bytes)
              .field("count", Integer.toString(10 * row))
              .field("level", row % 7 == 0 ? "WARN" : "INFO")
              .field("_price", BigDecimal.valueOf(random.nextInt(9_000) - 99, 2).toPlainString())
              .field("mixed", List.of("1.5", "2", "0.125", "1.10", "007").get(random.nextInt(5)))
              .field("size", Long.toString(1L << (8 * random.nextInt(8))))
              .field("rare" + row, row % 4 == 0 ? null : "r");
      long time = 1_717_488_000_000_000L + (row % 20) * 1_000_000L;
      events.add(event.build().withId(new EventId(time, row % 2 == 0 ? -7 : 9, row, key)));
    }
    return events;
  }

  /** The header is the first line, and each further one is a family, a qualifier and a part. */
  private static EncodedBlock load(String name) throws IOException {
    try (InputStream in = StoredFormatTest.class.getResourceAsStream(name)) {
      List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
      Map<PartName, byte[]> parts = new HashMap<>();
      for (String line : lines.subList(1, lines.size())) {
        String[] words = line.split(" ", -1);
        parts.put(
            new PartName(PartFamily.valueOf(words[0]), words[1]),
            Base64.getDecoder().decode(words[2]));
      }
      return new EncodedBlock(BlockHeader.decode(Base64.getDecoder().decode(lines.get(0))), parts);
    }
  }
}
