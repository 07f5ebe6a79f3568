package io.egret.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.egret.event.Event;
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

/** DuckDB as the judge of Egret's answers, with and without pushdown. */
final class Oracle implements AutoCloseable {
  private static final int FLUSHES = 5;

  private final Client sql;
  private final long seed = Long.getLong("seed", new Random().nextLong());
  private final Random random = new Random(seed);
  private final Connection duck;

  /** Prints the seed, which {@code -Dseed=N} repeats. */
  Oracle(Client sql, String title) throws SQLException {
    System.out.println(title + ", seed " + seed);
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("default_null_order", "nulls_first");
    this.sql = sql;
    this.duck = DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  Random random() {
    return random;
  }

  /** Gives both engines the events. Each flush covers all times, so the runs overlap. */
  EventSet load(String name, EventSetOptions options, List<Event> events)
      throws SQLException, IOException {
    OracleEvents.copy(events, name, duck);
    EventSet set = TestDriver.store().create(sql.expand("$" + name), options);
    try (EventWriter writer = set.writer()) {
      for (int i = 0; i < events.size(); i++) {
        writer.write(events.get(i));
        if ((i + 1) % (events.size() / FLUSHES) == 0) {
          writer.flush();
        }
      }
    }
    return set;
  }

  void check(RandomQueries.Sql query) throws SQLException {
    List<Object> expected = values(duck, query.duck().replace("$", ""));
    String text = sql.expand(query.egret());
    assertSame(values(sql.connection(), text), expected, "seed " + seed + ": " + text);
    assertSame(
        values(sql.withoutPushdown(), text),
        expected,
        "seed " + seed + ", without pushdown: " + text);
  }

  @Override
  public void close() throws SQLException {
    duck.close();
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
