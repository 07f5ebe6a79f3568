package io.egret.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.egret.event.Event;
import io.egret.event.Layout;
import io.egret.eventsets.EventSet;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.EventWriter;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compares Egret, with and without pushdown, with DuckDB. {@code -Dseed=N} repeats a run. */
class RandomQueriesIT {
  private static final int EVENTS = 1_500;
  private static final int FLUSHES = 5;
  private static final int QUERIES = Integer.getInteger("queries", 60);

  @ParameterizedTest
  @EnumSource
  void allThreeAgreeBeforeAndAfterPacking(Layout layout) throws SQLException, IOException {
    long seed = Long.getLong("seed", new Random().nextLong());
    System.out.println("Random queries on " + layout + ", seed " + seed);
    Random random = new Random(seed);
    List<Event> events = OracleEvents.make(random, EVENTS);
    try (Client sql = new Client();
        Connection duck = openDuckDb()) {
      OracleEvents.copy(events, duck);
      EventSet set =
          TestDriver.store()
              .create(sql.expand("$events"), EventSetOptions.DEFAULT.withLayouts(layout));
      write(events, set);
      compare(new RandomQueries(random), sql, duck, seed);
      set.pack();
      compare(new RandomQueries(random), sql, duck, seed);
    }
  }

  private static Connection openDuckDb() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("default_null_order", "nulls_first");
    return DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  /** Each flush covers all times, so the runs overlap. */
  private static void write(List<Event> events, EventSet set) throws IOException {
    try (EventWriter writer = set.writer()) {
      for (int i = 0; i < events.size(); i++) {
        writer.write(events.get(i));
        if ((i + 1) % (EVENTS / FLUSHES) == 0) {
          writer.flush();
        }
      }
    }
  }

  private static void compare(RandomQueries queries, Client sql, Connection duck, long seed)
      throws SQLException {
    for (int i = 0; i < QUERIES; i++) {
      RandomQueries.Sql query = queries.next();
      List<Object> expected = values(duck, query.duck().replace("$", ""));
      String text = sql.expand(query.egret());
      assertSame(values(sql.connection(), text), expected, "seed " + seed + ": " + text);
      assertSame(
          values(sql.withoutPushdown(), text),
          expected,
          "seed " + seed + ", without pushdown: " + text);
    }
  }

  private static void assertSame(List<Object> actual, List<Object> expected, String query) {
    assertThat(actual).as("%s", query).hasSameSizeAs(expected);
    for (int i = 0; i < expected.size(); i++) {
      if (actual.get(i) instanceof Number found && expected.get(i) instanceof Number wanted) {
        assertThat(found.doubleValue())
            .as("value %d of %s", i, query)
            .isCloseTo(wanted.doubleValue(), within(1e-7));
      } else {
        assertThat(actual.get(i)).as("value %d of %s", i, query).isEqualTo(expected.get(i));
      }
    }
  }

  /** All values, row after row. */
  private static List<Object> values(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<Object> values = new ArrayList<>();
      int width = result.getMetaData().getColumnCount();
      while (result.next()) {
        for (int column = 1; column <= width; column++) {
          values.add(result.getObject(column));
        }
      }
      return values;
    }
  }
}
