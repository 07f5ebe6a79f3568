package io.egret.jdbc;

import io.egret.time.Micros;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * Random queries, each in Egret's SQL and in DuckDB's, over the table of {@link OracleEvents}.
 * DuckDB has no typing by use, so each reading of a field is a column of its own there.
 */
final class RandomQueries {
  /** The same thing in both dialects. */
  record Sql(String egret, String duck) {
    static Sql same(String text) {
      return new Sql(text, text);
    }

    /** Puts the parts into this one's {@code %s}. */
    Sql of(Sql... parts) {
      return new Sql(
          egret.formatted(Arrays.stream(parts).map(Sql::egret).toArray()),
          duck.formatted(Arrays.stream(parts).map(Sql::duck).toArray()));
    }
  }

  private static final Sql TIME = new Sql("epoch_us(_time)", "micros");
  private static final Sql MIXED = Sql.same("mixed");
  private static final List<Sql> NUMBERS =
      List.of(
          Sql.same("whole"),
          Sql.same("real"),
          new Sql("mixed", "mixed_number"),
          Sql.same("(whole * 2 - real)"),
          Sql.same("(whole / 4)"));
  private static final List<Sql> TEXTS =
      List.of(Sql.same("word"), Sql.same("_host"), Sql.same("upper(word)"));
  private static final List<Sql> GROUPS =
      List.of(
          Sql.same("word"),
          Sql.same("_host"),
          Sql.same("whole"),
          Sql.same("real"),
          Sql.same("whole % 3"));

  private final Random random;

  RandomQueries(Random random) {
    this.random = random;
  }

  Sql next() {
    return switch (random.nextInt(8)) {
      case 0, 1 -> events();
      case 2 -> joined();
      default -> rollUp();
    };
  }

  private Sql events() {
    String direction = pick(List.of("", " DESC"));
    Sql order =
        pick(
            List.of(
                new Sql("_time" + direction, "position" + direction),
                new Sql("_time" + direction, "position" + direction),
                new Sql("real DESC", "real DESC NULLS LAST, position"),
                new Sql("mixed", "mixed IS NOT NULL, mixed_number NULLS LAST, mixed, position")));
    return Sql.same(
            "SELECT %s, _host, whole, real, word, mixed, %s FROM $events WHERE %s ORDER BY %s LIMIT %s OFFSET %s")
        .of(
            TIME,
            condition(1),
            condition(2),
            order,
            number(1 + random.nextInt(60)),
            number(random.nextInt(3)));
  }

  private Sql joined() {
    Sql side = Sql.same("(SELECT whole, word FROM $events WHERE real < -8 AND %s)");
    return Sql.same(
            "SELECT count(*), count(a.word), sum(b.whole) FROM %s a %s JOIN %s b ON a.whole = b.whole AND %s")
        .of(
            side.of(condition(1)),
            Sql.same(pick(List.of("", "LEFT", "RIGHT", "FULL"))),
            side.of(condition(1)),
            Sql.same(pick(List.of("a.word = b.word", "a.word > 'b'", "b.word IS NULL"))));
  }

  private Sql rollUp() {
    List<Sql> shown = new ArrayList<>();
    List<Sql> keys = new ArrayList<>();
    if (random.nextInt(3) > 0) {
      Sql bucket = bucket();
      shown.add(new Sql(TIME.egret(), bucket.duck()));
      keys.add(bucket);
    }
    for (int i = random.nextInt(3); i > 0; i--) {
      keys.add(pick(GROUPS));
      shown.add(keys.get(keys.size() - 1));
    }
    for (int i = 1 + random.nextInt(3); i > 0; i--) {
      shown.add(aggregate());
    }
    Sql select = Sql.same("SELECT %s FROM $events WHERE %s").of(list(shown), condition(2));
    // Egret needs no ORDER BY to give the groups in order.
    return keys.isEmpty()
        ? select
        : new Sql(
                "%s GROUP BY %s HAVING count(*) > %s",
                "%s GROUP BY %2$s HAVING count(*) > %3$s ORDER BY %2$s")
            .of(select, list(keys), number(random.nextInt(3)));
  }

  private Sql bucket() {
    List<String> width =
        pick(
            List.of(
                List.of("7h", "7 hour"),
                List.of("90m", "90 minute"),
                List.of("1d", "1 day"),
                List.of("1w", "7 day"),
                List.of("1mo", "1 month")));
    if (width.get(1).startsWith("1 ") && random.nextBoolean()) {
      String local =
          "date_trunc('"
              + width.get(1).substring(2)
              + "', timezone('Europe/Berlin', timezone('UTC', make_timestamp(micros))))";
      return new Sql(
          "time(" + width.get(0) + ", 'Europe/Berlin')",
          "epoch_us(timezone('Europe/Berlin', CAST(" + local + " AS TIMESTAMP)))");
    }
    boolean right = random.nextInt(4) == 0;
    return new Sql(
        "time(" + width.get(0) + (right ? ") CLOSED RIGHT" : ")"),
        "epoch_us(time_bucket(INTERVAL '"
            + width.get(1)
            + "', make_timestamp(micros"
            + (right ? " - 1)))" : ")))"));
  }

  private Sql aggregate() {
    Sql plain =
        pick(List.of(Sql.same("whole"), Sql.same("real"), Sql.same("word"), Sql.same("_host")));
    String extreme = pick(List.of("min", "max"));
    return switch (random.nextInt(8)) {
      case 0 ->
          Sql.same(
              pick(List.of("count(*)", "count(mixed)", "count(whole)", "count(DISTINCT word)")));
      case 1, 2 -> Sql.same(pick(List.of("sum", "avg", "stddev_samp")) + "(%s)").of(pick(NUMBERS));
      case 3 -> new Sql("deviation(%s)", "stddev_pop(%s)").of(pick(NUMBERS));
      case 4 -> Sql.same(extreme + "(%s)").of(plain);
      case 5 ->
          new Sql(
              extreme + "(mixed)",
              "coalesce(arg_" + extreme + "(mixed, mixed_number), " + extreme + "(mixed))");
      case 6 -> new Sql("first(%s)", "arg_min(%s, position)").of(pick(List.of(plain, MIXED)));
      default -> new Sql("last(%s)", "arg_max(%s, position)").of(pick(List.of(plain, MIXED)));
    };
  }

  private Sql condition(int depth) {
    if (depth > 0 && random.nextBoolean()) {
      return Sql.same(pick(List.of("(%s AND %s)", "(%s OR %s)", "(%s OR NOT %s)")))
          .of(condition(depth - 1), condition(depth - 1));
    }
    Sql compare = Sql.same("(%s " + pick(List.of("=", "<>", "<", "<=", ">", ">=")) + " %s)");
    long time = OracleEvents.time(random);
    return switch (random.nextInt(8)) {
      case 0, 1 ->
          compare.of(
              new Sql("_time", "micros"),
              new Sql("'" + Micros.toInstant(time) + "'", Long.toString(time)));
      case 2 -> compare.of(pick(NUMBERS), number(random.nextInt(-20, 20) / 2.0));
      case 3 -> compare.of(number(random.nextInt(-9, 9)), pick(NUMBERS));
      case 4 -> compare.of(random.nextBoolean() ? MIXED : pick(TEXTS), word());
      case 5 -> Sql.same("(%s IN (%s, %s, 'h1', 'h3'))").of(pick(TEXTS), word(), word());
      case 6 ->
          Sql.same("(%s IS " + pick(List.of("", "NOT ")) + "NULL)")
              .of(random.nextBoolean() ? pick(TEXTS) : pick(GROUPS));
      default ->
          Sql.same(
              pick(
                  List.of(
                      "(word LIKE '%a%')",
                      "(whole NOT IN (1, 2, 3.5))",
                      "(whole < real)",
                      "(real BETWEEN -2 AND 7.25)")));
    };
  }

  private Sql word() {
    return Sql.same("'" + pick(OracleEvents.WORDS) + "'");
  }

  private static Sql number(Number value) {
    return Sql.same(value.toString());
  }

  private static Sql list(List<Sql> parts) {
    return parts.stream().reduce((left, right) -> Sql.same("%s, %s").of(left, right)).orElseThrow();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
