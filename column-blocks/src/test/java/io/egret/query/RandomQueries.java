package io.egret.query;

import io.egret.block.RandomEvents;
import io.egret.event.Event;
import io.egret.event.FieldType;
import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import io.egret.match.TextPattern;
import io.egret.time.TimeBuckets;
import io.egret.time.Width;
import io.egret.value.Values;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded conditions and aggregations over the columns of {@link RandomEvents}. */
public final class RandomQueries {
  private static final List<String> COLUMNS =
      List.of(
          "a",
          "a",
          "b",
          "b",
          "c",
          "_d",
          "unknown",
          "_message",
          "_host",
          "_source",
          "_key",
          "_time",
          "_stream",
          "_seq");

  private final RandomEvents random;
  private final List<Event> events;
  private final List<String> columns;

  /** Takes most literals from the events, so that they hit. */
  public RandomQueries(RandomEvents random, List<Event> events) {
    this(random, events, COLUMNS);
  }

  public RandomQueries(RandomEvents random, List<Event> events, List<String> columns) {
    this.columns = columns;
    this.random = random;
    this.events = events;
  }

  public Condition condition(int depth) {
    String column = random.pick(columns);
    Comparison comparison = random.pick(List.of(Comparison.values()));
    return switch (random.below(depth == 0 ? 8 : 16)) {
      case 0 -> new Condition.During(new TimeRange(time(), time()));
      case 1 -> new Condition.IsNull(typed(column));
      case 2 -> new Condition.TextIn(column, new HashSet<>(some(4, () -> text(column))));
      case 3 -> new Condition.CompareText(column, comparison, text(column));
      case 4, 5 -> new Condition.CompareNumber(column, comparison, number(column));
      case 6, 7 -> new Condition.Matches(column, pattern(text(column)));
      case 8, 9, 10 -> new Condition.And(some(4, () -> condition(depth - 1)));
      case 11, 12, 13 -> new Condition.Or(some(4, () -> condition(depth - 1)));
      default -> new Condition.Not(condition(depth - 1));
    };
  }

  public Aggregation aggregation() {
    TimeBuckets buckets =
        new TimeBuckets(
            Width.parse(random.pick(List.of("7us", "10s", "5m", "1d", "1mo"))),
            ZoneId.of(random.pick(List.of("UTC", "Asia/Kathmandu"))),
            random.below(2) == 0);
    List<Aggregate> aggregates =
        new ArrayList<>(List.of(new Aggregate(Aggregate.Function.COUNT, null)));
    for (Aggregate.Kind function : Aggregate.Kind.all()) {
      double parameter =
          function == Aggregate.Distribution.APPROX_PERCENTILE
                  || function == Aggregate.Step.INCREASE
              ? random.pick(List.of(0.0, 0.5, 0.99, 1.0))
              : 0;
      aggregates.add(new Aggregate(function, typed(random.pick(columns)), parameter));
    }
    return new Aggregation(
        random.below(2) == 0 ? null : buckets,
        some(random.pick(List.of(1, 3)), () -> typed(random.pick(columns))),
        aggregates);
  }

  private <T> List<T> some(int bound, Supplier<T> next) {
    return Stream.generate(next).limit(random.below(bound)).toList();
  }

  private TypedColumn typed(String column) {
    if (Set.of(Reserved.TIME, Reserved.STREAM, Reserved.SEQ).contains(column)) {
      return new TypedColumn(column, FieldType.BIGINT);
    }
    return new TypedColumn(
        column,
        Reserved.contains(column) ? FieldType.VARCHAR : random.pick(List.of(FieldType.values())));
  }

  /** Made of a stretch of the text, which may start and end within a term. */
  private TextPattern pattern(String text) {
    int[] characters = text.codePoints().toArray();
    int from = random.below(2) * random.below(characters.length);
    int length =
        characters.length - from - random.below(2) * random.below(characters.length - from);
    String part = new String(characters, from, length);
    TextPattern.Kind kind = random.pick(List.of(TextPattern.Kind.values()));
    String like = random.pick(List.of("", "%", "_%")) + part.replace("!", "!!");
    return switch (kind) {
      case CONTAINS -> new TextPattern(kind, part + random.pick(List.of("", "", "*")));
      case LIKE -> new TextPattern(kind, like + random.pick(List.of("", "%")), "!");
      case ILIKE -> new TextPattern(kind, like.toUpperCase(Locale.ROOT) + "%", "!");
      case REGEX -> new TextPattern(kind, random.pick(List.of("", "^")) + "\\Q" + part + "\\E");
    };
  }

  private long time() {
    return random.pick(events).time() + random.below(3) - 1;
  }

  private String text(String column) {
    String stored = random.pick(events).get(column);
    if (stored == null || random.below(5) == 0) {
      return random.pick(RandomEvents.AWKWARD);
    }
    return random.below(4) == 0 ? stored + "1" : stored;
  }

  private Number number(String column) {
    Number number = Values.number(text(column));
    if (number == null) {
      return random.pick(List.<Number>of(0L, 300L, -0.5, 1e300, new BigDecimal("-1e30")));
    }
    return random.below(5) == 0 ? Double.valueOf(number.doubleValue()) : number;
  }
}
