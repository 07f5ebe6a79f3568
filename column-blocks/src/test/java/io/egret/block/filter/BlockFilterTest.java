package io.egret.block.filter;

import static io.egret.block.filter.NaiveFilter.passing;
import static io.egret.query.Comparison.EQUAL;
import static io.egret.query.Comparison.GREATER;
import static io.egret.query.Comparison.LESS;
import static org.assertj.core.api.Assertions.assertThat;

import io.egret.block.Block;
import io.egret.block.EncodedBlock;
import io.egret.block.RandomEvents;
import io.egret.block.TestBlocks;
import io.egret.event.Event;
import io.egret.event.FieldType;
import io.egret.event.TimeRange;
import io.egret.match.WorkLimit;
import io.egret.query.Condition;
import io.egret.query.Condition.And;
import io.egret.query.Condition.CompareNumber;
import io.egret.query.Condition.CompareText;
import io.egret.query.Condition.During;
import io.egret.query.Condition.IsNull;
import io.egret.query.Condition.Not;
import io.egret.query.Condition.Or;
import io.egret.query.Condition.TextIn;
import io.egret.query.RandomQueries;
import io.egret.query.TypedColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BlockFilterTest {
  private static final int COUNT = 2_000;
  private static final List<Event> EVENTS = requests();
  private static final EncodedBlock BLOCK = TestBlocks.encodeOne(EVENTS);

  @Test
  void randomConditionsSelectWhatANaiveFilterDoes() throws IOException {
    for (long seed = 0; seed < 90; seed++) {
      RandomEvents random = new RandomEvents(seed);
      List<Event> events = random.sorted();
      EncodedBlock block = TestBlocks.encodeOne(events);
      RandomQueries queries = new RandomQueries(random, events);
      for (int i = 0; i < 30; i++) {
        Condition condition = queries.condition(i % 4);
        BitSet expected = passing(condition, events);
        BlockFilter filter = BlockFilter.of(condition, WorkLimit.none());
        int from = random.below(2) * random.below(events.size());
        int to = events.size() - random.below(2);

        assertThat(filter.test(Block.of(block)))
            .as("seed %d: %s", seed, condition)
            .isIn(
                Match.SOME, Match.of(!expected.isEmpty(), expected.cardinality() < events.size()));
        expected.clear(0, from);
        expected.clear(to, events.size());
        assertThat(filter.select(Block.of(block), from, to))
            .as("seed %d: %s", seed, condition)
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void theHeaderDecidesWithoutAFetch() throws IOException {
    assertDecided(Match.ALL, Condition.TRUE);
    assertDecided(Match.NONE, Condition.FALSE);
    assertDecided(Match.ALL, new During(TimeRange.ALL));
    assertDecided(Match.NONE, new During(new TimeRange(0, RandomEvents.START)));
    assertDecided(Match.ALL, is("_host", "web"));
    assertDecided(Match.NONE, new CompareNumber("status", EQUAL, 300L));
    assertDecided(Match.ALL, new TextIn("status", Set.of("200", "404", "500")));
    assertDecided(Match.NONE, new CompareNumber("bytes", GREATER, 1e6));
    assertDecided(Match.NONE, new CompareText("trace", LESS, "!"));
    assertDecided(Match.NONE, is("unknown", "x"));
    assertDecided(Match.NONE, new Not(is("unknown", "x")));
    assertDecided(Match.ALL, new IsNull(new TypedColumn("_key", FieldType.VARCHAR)));
    assertDecided(Match.NONE, new CompareNumber("_seq", LESS, 0L));
    assertDecided(Match.ALL, new Or(List.of(is("trace", "5"), is("_host", "web"))));
  }

  @Test
  void bloomFiltersComeFirstWhereTheyMayRuleTheBlockOut() throws IOException {
    Condition notFound = is("status", "404");
    Condition absent = is("trace", "5");
    assertFetches(absent, List.of(Set.of("?trace")));
    assertFetches(
        is("trace", EVENTS.get(7).get("trace")), List.of(Set.of("?trace"), Set.of("trace")));
    assertFetches(new CompareNumber("id", EQUAL, 5L), List.of(Set.of("?id")));
    assertFetches(new And(List.of(notFound, absent)), List.of(Set.of("?trace")));
    assertFetches(new Or(List.of(is("id", "5"), absent)), List.of(Set.of("?id", "?trace")));
    assertFetches(new Or(List.of(notFound, absent)), List.of(Set.of("status", "trace")));
    assertFetches(new Not(absent), List.of(Set.of("trace")));
  }

  @Test
  void aColumnThatTheHeaderDecidesIsNotFetchedWithTheOthers() throws IOException {
    Condition anyStatus = new CompareNumber("status", GREATER, 100L);
    Condition large = new CompareNumber("bytes", GREATER, 500L);
    assertFetches(new And(List.of(anyStatus, large)), List.of(Set.of("bytes")));
  }

  private static void assertDecided(Match match, Condition condition) throws IOException {
    assertThat(BlockFilter.of(condition, WorkLimit.none()).test(Block.of(BLOCK))).isEqualTo(match);
    assertFetches(condition, List.of());
  }

  private static void assertFetches(Condition condition, List<Set<String>> expected)
      throws IOException {
    List<Set<String>> fetches = new ArrayList<>();
    BitSet rows =
        BlockFilter.of(condition, WorkLimit.none())
            .select(TestBlocks.watched(BLOCK, fetches), 0, COUNT);
    assertThat(rows).isEqualTo(passing(condition, EVENTS));
    assertThat(fetches).isEqualTo(expected);
  }

  private static Condition is(String column, String value) {
    return new TextIn(column, Set.of(value));
  }

  private static List<Event> requests() {
    Random random = new Random(1);
    return TestBlocks.events(
        COUNT,
        (row, event) ->
            event
                .host("web")
                .field("status", random.nextBoolean() ? "200" : "404")
                .field("bytes", row % 10 == 0 ? "-" : Integer.toString(random.nextInt(1_000)))
                .field("id", Long.toString(random.nextLong()))
                .field("trace", Long.toHexString(random.nextLong())));
  }
}
