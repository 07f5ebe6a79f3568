package io.egret.block;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.event.Event;
import io.egret.event.Layout;
import io.egret.term.Terms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BlockTest {
  private final EncodedBlock encoded = TestBlocks.encodeOne(StoredFormatTest.events());
  private final List<Set<String>> fetches = new ArrayList<>();
  private final Block block = TestBlocks.watched(encoded, fetches);

  @Test
  void eachStepFetchesOnceAndNoPartTwice() throws IOException {
    BitSet rows = TestBlocks.allRows(block.header());
    block.events(new BitSet(), null);
    block.events(rows, Set.of("bytes", "_source", "unknown"));
    block.events(rows, Set.of("bytes", "trace"));
    block.events();
    block.verify(Layout.KT.order());

    assertThat(fetches).hasSize(4);
    assertThat(fetches.get(0)).contains("bytes").isSubsetOf("bytes", "_time", "_stream", "_key");
    assertThat(fetches.get(1)).containsExactly("trace");
    assertThat(fetches.get(2)).contains("_message", "__price", "_overflow0");
    assertThat(fetches.get(3)).containsExactlyInAnyOrder("?_message", "?trace");
    assertThat(fetches.stream().flatMap(Set::stream)).hasSameSizeAs(encoded.parts().keySet());
  }

  @Test
  void theTermFilterHasEveryTermAndFewOthers() throws IOException {
    for (Event event : StoredFormatTest.events()) {
      for (String term : Terms.of(event.message())) {
        assertThat(block.messageTerms().test(term)).as(term).isTrue();
      }
    }
    int falseHits = 0;
    for (int i = 0; i < 20_000; i++) {
      falseHits += block.messageTerms().test("absent" + i) ? 1 : 0;
    }
    assertThat(falseHits).isLessThan(30);
    assertThat(fetches).containsExactly(Set.of("?_message"));
  }

  @Test
  void aBlockWithoutATermFilterAnswersFromItsHeader() throws IOException {
    assertMayContain(true, "Disk FULL", "full");
    assertMayContain(false, "Disk FULL", "ful");
    assertMayContain(false, null, "full");
    assertMayContain(true, "too long for a header ".repeat(20), "full");
  }

  private static void assertMayContain(boolean expected, String message, String term)
      throws IOException {
    Block small = Block.of(TestBlocks.encodeOne(List.of(Event.at(0).message(message).build())));
    assertThat(small.messageTerms().test(term)).isEqualTo(expected);
  }
}
