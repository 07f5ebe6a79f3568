package io.egret.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.event.Event;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.EventWriter;
import io.egret.sql.Problem;
import io.egret.store.catalog.FieldCatalog;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Gap fill, series functions, count windows and the time join, on a few meters and their prices.
 */
class TimeSeriesIT {
  private static final String MORNING =
      " WHERE _time >= '2024-06-04 08:00' AND _time < '2024-06-04 11:00' ";
  private static final String OF_A = MORNING + "AND meter = 'a' ";

  private static Client sql;

  @BeforeAll
  static void load() throws SQLException {
    sql = new Client();
    sql.update("CREATE EVENTSET $meters WITH (key = 'meter')");
    sql.update("CREATE EVENTSET $prices WITH (key = 'region')");
    sql.update(
        """
        INSERT INTO $meters (_time, meter, region, kwh, state) VALUES
        ('2024-06-01 06:00', 'dead', 'north', 7, 'off'), ('2024-06-04 06:00', 'a', 'north', 90, 'on'),
        ('2024-06-04 07:30', 'a', 'north', NULL, NULL), ('2024-06-04 09:00', 'a', 'north', 120, 'eco'),
        ('2024-06-04 09:30', 'a', 'north', 130, 'on'), ('2024-06-04 13:00', 'a', 'north', 10, 'on'),
        ('2024-06-04 09:00', 'b', 'south', 5, 'on'), ('2024-06-04 10:00', 'b', 'south', 8, 'on')""");
    sql.update(
        """
        INSERT INTO $prices (_time, region, price) VALUES ('2020-01-01', 'north', 1), ('2024-06-04 09:00', 'north', 2),
        ('2024-06-04 09:00', 'north', 3), ('2024-06-04 09:45', 'south', 10)""");
  }

  @AfterAll
  static void close() throws SQLException {
    sql.close();
  }

  @Test
  void fillsEachColumnItsOwnWay() throws SQLException {
    String hourly = " FROM $meters" + OF_A + "GROUP BY time(1h)";
    sql.gives(
        "SELECT hour(_time), nullpolation(kwh), prepolcation(kwh), interpolate(min(kwh)), count(*), prepolation(count(kwh))"
            + hourly,
        "8,null,90,110,0,0",
        "9,130,130,120,2,2",
        "10,null,130,92.5,0,2");
    sql.gives(
        "SELECT hour(_time), last(state), count(*)" + hourly + " FILL(PREVIOUS)",
        "8,on,0",
        "9,on,2",
        "10,on,0");
    sql.gives(
        "SELECT hour(_time), max(kwh) * 2, max(_time) IS NULL" + hourly + " FILL(0.5)",
        "8,1.0,true",
        "9,260,false",
        "10,1.0,true");
    sql.gives(
        "SELECT hour(_time), last(state)" + hourly + " FILL(LINEAR)", "8,null", "9,on", "10,null");
    sql.gives(
        "SELECT hour(_time), rate(kwh) * 3600" + hourly + " FILL(1)", "8,3600", "9,40", "10,3600");
    sql.gives(
        "SELECT hour(_time)" + hourly + " FILL(0) HAVING sum(kwh) = 0 ORDER BY _time DESC",
        "10",
        "8");
  }

  @Test
  void theGridHasTheGroupsOfTheRangeUnlessAllKeysAreAskedFor() throws SQLException {
    String daily =
        "SELECT dayofmonth(_time), _key, last(kwh) FROM $meters WHERE _time >= '2024-06-04 10:00' AND _time < '2024-06-04 11:00' GROUP BY time(1d), _key FILL(PREVIOUS)";
    sql.gives(daily, "4,b,8");
    sql.gives(daily + " ALL KEYS", "4,a,130", "4,b,8", "4,dead,7");
    sql.gives(
        "SELECT dayofmonth(_time), count(*) FROM $meters GROUP BY time(1d) FILL(NULL)",
        "1,1",
        "2,0",
        "3,0",
        "4,7");
    sql.gives("SELECT count(*) FROM $meters WHERE meter = 'none' GROUP BY time(1d) FILL(0)");
    sql.gives(
        "SELECT hour(_time), interpolate(kwh) FROM $meters"
            + MORNING
            + "AND meter = 'b' GROUP BY time(1h)",
        "8,null",
        "9,5",
        "10,8");
  }

  @Test
  void aHugeGridIsRefusedWithItsSize() {
    sql.fails(
        "EXPLAIN SELECT count(*) FROM $meters" + MORNING + "GROUP BY time(1ms) FILL(0)",
        Problem.TOO_COMPLEX,
        "10,800,000 rows");
    sql.fails(
        "SELECT count(*) FROM $meters" + MORNING + "GROUP BY time(2ms), _key FILL(0)",
        Problem.TOO_COMPLEX,
        "10,800,000 rows for 2 groups");
    sql.fails(
        "SELECT count(*) FROM $meters GROUP BY time(1us) FILL(0)",
        Problem.TOO_COMPLEX,
        "284,400,000,001 rows");
  }

  @Test
  void onlyTheStepsLookBeforeTheRange() throws SQLException {
    sql.gives(
        "SELECT delta(kwh), delta(delta(kwh)), moving_avg(kwh, 2), moving_avg(delta(kwh), '1h') FROM $meters"
            + OF_A,
        "30,null,null,30",
        "10,-20,125,20");
    sql.gives("SELECT delta(kwh * 2) FROM $meters" + OF_A + "AND length(state) > 1", "60", "20");
    sql.gives(
        "SELECT delta(kwh) FROM (SELECT _time, kwh FROM $meters"
            + MORNING
            + ") WHERE _time >= '2024-06-04 08:30'",
        "null",
        "null",
        "10",
        "3");
    sql.gives(
        "SELECT sum(delta(kwh)) FROM (SELECT * FROM $meters"
            + MORNING
            + ") WHERE _time >= '2024-06-04 08:30'",
        "13");
    sql.gives(
        "SELECT increase(kwh), increase(kwh, 500), rate(kwh) * 12600 FROM $meters WHERE _time > '2024-06-04 12:00'",
        "10,-120,10");
    sql.gives(
        "SELECT delta(kwh) OVER () FROM $meters" + MORNING + "ORDER BY _time LIMIT 2",
        "30",
        "-115");
  }

  @Test
  void manySeriesFindTheirPreviousValuesHoweverFarBack() throws SQLException, IOException {
    try (EventWriter writer =
        TestDriver.store().create(sql.expand("$many"), EventSetOptions.DEFAULT).writer()) {
      for (int host = 0; host < 100; host++) {
        // Every tenth host falls silent long before the others, and every eleventh is new.
        for (int time = -30; time < (host % 10 == 0 ? -25 : 0) && host % 11 != 0; time++) {
          writer.write(Event.at(time).host("h" + host).field("n", Integer.toString(time)).build());
        }
        writer.write(Event.at(0).host("h" + host).field("n", "0").build());
      }
    }
    sql.gives(
        "SELECT d, count(*) FROM (SELECT delta(n) d FROM $many WHERE _time >= 0) GROUP BY d",
        "null,10",
        "1,81",
        "26,9");
    sql.gives(
        "SELECT b.n before, count(*) FROM $many a TIME JOIN $many b ON a._key = b._key BEFORE WHERE _time >= 0 GROUP BY before",
        "null,10",
        "-26,9",
        "-1,81");
  }

  @Test
  void aUnionKeepsItsKeysApart() throws SQLException {
    String branch = "SELECT _time, kwh FROM $meters WHERE meter = ";
    sql.gives(
        "SELECT delta(kwh) FROM ("
            + branch
            + "'a' UNION ALL "
            + branch
            + "'b') WHERE _time >= '2024-06-04 10:00'",
        "3",
        "-120");
  }

  @Test
  void overAnAggregateTheyRunAlongBuckets() throws SQLException {
    sql.gives(
        "SELECT hour(_time), _key, delta(last(kwh)) FROM $meters"
            + MORNING
            + "GROUP BY time(1h), _key",
        "9,a,40",
        "9,b,null",
        "10,b,3");
    sql.gives(
        "SELECT hour(_time), delta(prepolation(kwh)), moving_avg(count(*), 2) FROM $meters"
            + OF_A
            + "GROUP BY time(1h)",
        "8,0,null",
        "9,40,1",
        "10,0,1");
    sql.gives(
        "SELECT macd(kwh, 1, 2, 2), macd_signal(kwh, 1, 2, 2), macd_histogram(kwh, 1, 2, 2) FROM $meters WHERE meter = 'a' AND kwh > 50",
        "null,null,null",
        "15,null,null",
        "8.333333333,11.666666667,-3.333333333");
    sql.gives(
        "SELECT delta(top) FROM (SELECT _time, max(kwh) AS top FROM $meters"
            + MORNING
            + "GROUP BY time(1h), meter)",
        "null",
        "null",
        "3");
  }

  @Test
  void countWindowsKeepTheShortLastOneAndThoseThatStartTogether() throws SQLException {
    sql.gives(
        "SELECT hour(_time), _key, count(*) FROM $meters GROUP BY count(2), _key",
        "6,dead,1",
        "6,a,2",
        "9,a,2",
        "9,b,2",
        "13,a,1");
    sql.gives(
        "SELECT count(1), max(kwh) FROM $meters WHERE _time = '2024-06-04 09:00' GROUP BY count(1)",
        "2024-06-04T09:00:00Z,1,120",
        "2024-06-04T09:00:00Z,1,5");
  }

  @Test
  void aTimeJoinTakesTheLastRightEvent() throws SQLException {
    String join = "SELECT price FROM $meters m TIME JOIN $prices p ON m.region = p.region ";
    sql.gives(join + MORNING, "3", "null", "3", "10");
    sql.gives(join + "BEFORE" + MORNING, "1", "null", "3", "10");
    sql.gives(join + "WITHIN 15m" + MORNING, "3", "null", "null", "10");
    sql.gives(join + MORNING + "AND price < 3");
    sql.gives(
        "SELECT region, price FROM $meters TIME JOIN $prices p ON p._key = 'north'"
            + MORNING
            + "AND meter = 'b'",
        "south,3",
        "south,3");
    sql.gives(
        "SELECT delta(kwh) * price FROM $meters m TIME JOIN $prices p ON m.region = p.region BEFORE"
            + OF_A
            + "AND p.price > 1",
        "30");
    sql.gives(
        "SELECT delta(price) FROM $meters m TIME JOIN $prices p ON m.region = p.region" + OF_A,
        "2",
        "0");
  }

  @Test
  void timeJoinsCompose() throws SQLException {
    sql.gives(
        "SELECT m.kwh, earlier.kwh, price FROM $meters m TIME JOIN $meters earlier ON m._key = earlier._key BEFORE TIME JOIN $prices p ON p.region = earlier.region"
            + OF_A,
        "120,null,3",
        "130,120,3");
    sql.gives(
        "SELECT top FROM $meters TIME JOIN (SELECT _time, max(price) AS top FROM $prices GROUP BY time(1d))"
            + OF_A,
        "10",
        "10");
    sql.gives(
        "SELECT hour(_time), prepolation(price) FROM $meters m TIME JOIN $prices p ON m.region = p.region"
            + OF_A
            + "GROUP BY time(1h)",
        "8,1",
        "9,3",
        "10,3");
    sql.gives(
        "SELECT count(*) FROM $meters m TIME JOIN $prices p ON m.region = p.region JOIN $prices same ON same.price = p.price",
        "7");
    sql.hasColumns(
        "SELECT * FROM (SELECT _time, kwh FROM $meters) m TIME JOIN (SELECT _time, price FROM $prices) p",
        "_time TIMESTAMP, kwh BIGINT, p._time TIMESTAMP, price BIGINT");
  }

  @Test
  void easyMistakesRaiseWarnings() throws SQLException {
    warns("SELECT delta(kwh) FROM $meters GROUP BY time(1h), state", "grouping by state");
    warns("SELECT delta(kwh) FROM $meters WHERE state = 'on'", "filter on state");
    warns("SELECT price FROM $meters TIME JOIN $prices", "has several keys");
    warns("SELECT delta(kwh) FROM $meters" + OF_A + "AND kwh IS NOT NULL GROUP BY time(1h), meter");
    warns("SELECT delta(kwh) OVER (PARTITION BY state) FROM $meters WHERE state = 'on'");
    warns("SELECT price FROM $meters TIME JOIN (SELECT * FROM $prices WHERE region = 'north')");
  }

  @Test
  void aMisuseNamesItsPlaceAndAFormThatWorks() {
    sql.fails(
        "SELECT kwh FROM $meters\nWHERE delta(kwh) > 0",
        Problem.GROUPING,
        "line 2, column 7",
        "AS v FROM");
    sql.fails(
        "SELECT 1 FROM $meters m TIME JOIN $prices p ON m.kwh < p.price",
        Problem.UNSUPPORTED,
        "ON a.x = b.x",
        "m.kwh < p.price");
    sql.fails(
        "SELECT 1 FROM $meters TIME JOIN $prices ON region = region",
        Problem.UNSUPPORTED,
        "name the tables");
    sql.fails("SELECT 1 FROM $meters TIME JOIN $prices WITHIN 5", Problem.BAD_VALUE, "WITHIN 90d");
    sql.fails("SELECT moving_avg(kwh, 0s) FROM $meters", Problem.BAD_VALUE, "such as 5m");
    sql.fails("SELECT ema(kwh, 0) FROM $meters", Problem.BAD_VALUE, "such as 20");
    sql.fails("SELECT ema(kwh, kwh) FROM $meters", Problem.BAD_VALUE, "ema(x, 20)");
    sql.fails("SELECT macd() FROM $meters", Problem.UNKNOWN_FUNCTION, "macd(x, 12, 26, 9)");
    sql.fails(
        "SELECT ema(kwh, 3) FROM $meters GROUP BY time(1h)", Problem.GROUPING, "ema(last(x), 5)");
    sql.fails(
        "SELECT sum(kwh) OVER (PARTITION BY meter) FROM $meters",
        Problem.UNSUPPORTED,
        "delta(x) OVER");
    sql.fails("SELECT prepolation(kwh) FROM $meters", Problem.GROUPING, "GROUP BY time(5m)");
    sql.fails(
        "SELECT sum(kwh) FROM $meters GROUP BY time(1h) FILL(NEXT)",
        Problem.BAD_VALUE,
        "FILL(PREVIOUS)");
    sql.fails("SELECT sum(kwh) FROM $meters GROUP BY count(0)", Problem.BAD_VALUE, "count(100)");
    sql.fails("SELECT approx_percentile(kwh, 99) FROM $meters", Problem.BAD_VALUE, "0.99");
  }

  @Test
  void explainShowsWhatRunsWhere() throws SQLException {
    assertThat(
            sql.explain(
                "SELECT delta(kwh), increase(kwh, 1), rate(kwh) FROM $meters"
                    + MORNING
                    + "GROUP BY time(1h), _key"))
        .contains("server aggregate")
        .doesNotContain("client");
    assertThat(
            sql.explain(
                "SELECT count(DISTINCT state), approx_count_distinct(state), approx_percentile(kwh, 0.5) FROM $meters"))
        .doesNotContain("client");
    assertThat(sql.explain("SELECT avg(kwh) FROM $meters GROUP BY time(1h) FILL(LINEAR)"))
        .contains("server aggregate", "client gap fill: FILL(LINEAR)");
    assertThat(
            sql.explain(
                "SELECT delta(kwh) FROM $meters m TIME JOIN $prices p ON m.region = p.region"
                    + MORNING
                    + "ORDER BY _time"))
        .contains(
            "client time join on m.region = p.region",
            "look back",
            "from the last value before the range")
        .doesNotContain("client sort");
  }

  @Test
  void aFieldThatAFullCatalogLacksIsStillRead() throws SQLException, IOException {
    try (EventWriter writer =
        TestDriver.store().create(sql.expand("$wide"), EventSetOptions.DEFAULT).writer()) {
      for (int first = 0; first < FieldCatalog.MAX_FIELDS; first += 1_000) {
        Event.Builder event = Event.at(first);
        IntStream.range(first, first + 1_000).forEach(number -> event.field("f" + number, "1"));
        writer.write(event.build());
      }
      writer.flush();
      writer.write(Event.at(0).field("late", "42").build());
    }
    sql.gives("SELECT late FROM $wide WHERE late > 1", "42");
    sql.gives("SELECT count(late), sum(late) FROM $wide", "1,42");
    warns("SELECT late FROM $wide", "is full and lacks late");
  }

  /** Checks, with and without pushdown, that there is a warning for each text and no other. */
  private static void warns(String query, String... texts) throws SQLException {
    for (Connection connection : List.of(sql.connection(), sql.withoutPushdown())) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql.expand(query));
        SQLWarning warning = statement.getWarnings();
        for (String text : texts) {
          assertThat((Throwable) warning).as(query).hasMessageContaining(text);
          warning = warning.getNextWarning();
        }
        assertThat((Throwable) warning).as(query).isNull();
      }
    }
  }
}
