package io.egret.block;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.template.MessageIndex;
import io.egret.event.Event;
import io.egret.event.Reserved;
import io.egret.match.Approximation;
import io.egret.match.TextMatcher;
import io.egret.match.TextPattern;
import io.egret.match.WordIndex;
import io.egret.match.WorkLimit;
import io.egret.term.Terms;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The index of a block's messages says what a search of each message would. */
class MessageIndexTest {
  @Test
  void randomLinesHaveTheWordsThatASearchFinds() throws IOException {
    int checked = 0;
    for (long seed = 0; seed < 60; seed++) {
      RandomEvents random = new RandomEvents(seed);
      List<Event> events = TemplateTest.randomLines(random);
      Block block = Block.of(TestBlocks.encodeOne(events));
      if (block.computes(Reserved.MESSAGE)) {
        MessageIndex index = block.indexMessages();
        for (String word : someLetterRuns(events, random)) {
          assertThat(index.rowsWith(word))
              .as("seed %d, %s", seed, word)
              .isEqualTo(matching(events, search(word)));
          checked++;
        }
      }
    }
    assertThat(checked).isGreaterThan(300);
  }

  @Test
  void searchesForWordsAreDecidedAndOthersAreNarrowed() throws IOException {
    List<Event> events = requests();
    MessageIndex index = Block.of(TestBlocks.encodeOne(events)).indexMessages();

    for (String text :
        List.of(
            "kettle", "KETTLE get", "-kettle", "kettles OR tle", "get -(items OR ket)", "ame")) {
      Approximation found = search(text).approximate(index);
      assertThat(found.certain())
          .as(text)
          .isEqualTo(found.possible())
          .isEqualTo(matching(events, search(text)));
      assertThat(found.certain().cardinality()).as(text).isBetween(1, events.size() - 2);
    }
    for (String text :
        List.of("\"get kettle\"", "kettle 1050", "-\"get kettle\"", "tle OR kett*", "ket/tle")) {
      Approximation found = search(text).approximate(index);
      BitSet matches = matching(events, search(text));
      assertThat(found.certain().stream()).as(text).allMatch(matches::get);
      assertThat(matches.stream()).as(text).isNotEmpty().allMatch(found.possible()::get);
      assertThat(found.certain()).as(text).isNotEqualTo(found.possible());
    }
  }

  @Test
  void aValueThatItsMessageDoesNotSpellIsNoWordOfIt() throws IOException {
    List<Event> events =
        TestBlocks.events(
            400,
            (row, event) -> {
              String path = "/items/" + row;
              event.field("path", row == 7 ? "/kettle" : path).message("GET " + path + " " + row);
            });

    assertThat(Block.of(TestBlocks.encodeOne(events)).indexMessages().rowsWith("kettle").stream())
        .isEmpty();
  }

  private static List<Event> requests() {
    List<String> special =
        List.of(
            "/Kettle-1",
            "/kettles",
            "/kettle2",
            "/\u212Aettle",
            "/ékettle",
            "温kettle温",
            "\\u006bettle",
            "\\name",
            "/ket/tle",
            "\u001B[1mket\u001B[0mtle");
    return TestBlocks.events(
        400,
        (row, event) -> {
          String path = row % 50 < special.size() ? special.get(row % 50) : "/items/" + row;
          String size = row == 111 ? "kettle" : Integer.toString(1_000 + row);
          String line = "GET \"" + path + "\" " + size + (row == 120 ? " KETTLE" : "");
          event.field("path", path).field("size", size).message(row == 130 ? null : line);
        });
  }

  /** Also those that touch a digit, such as the Z of a time, and so are no terms there. */
  private static List<String> someLetterRuns(List<Event> events, RandomEvents random) {
    return Stream.generate(() -> Objects.toString(random.pick(events).message(), ""))
        .limit(12)
        .flatMap(message -> Terms.of(message.replaceAll("\\d", " ")).stream())
        .filter(term -> WordIndex.isWord(term) && term.length() < 100)
        .distinct()
        .limit(25)
        .toList();
  }

  private static TextMatcher search(String text) {
    return new TextPattern(TextPattern.Kind.CONTAINS, text).compile();
  }

  private static BitSet matching(List<Event> events, TextMatcher search) {
    BitSet rows = new BitSet();
    for (int row = 0; row < events.size(); row++) {
      String message = events.get(row).message();
      rows.set(row, message != null && search.matches(message, WorkLimit.none()));
    }
    return rows;
  }
}
