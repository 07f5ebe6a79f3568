package io.egret.jdbc;

import io.egret.event.Layout;
import io.egret.eventsets.EventSet;
import io.egret.eventsets.EventSetOptions;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compares random queries over logs with DuckDB. */
class RandomQueriesIT {
  private static final int EVENTS = 1_500;
  private static final int QUERIES = Integer.getInteger("queries", 60);

  @ParameterizedTest
  @EnumSource
  void allThreeAgreeBeforeAndAfterPacking(Layout layout) throws SQLException, IOException {
    try (Client sql = new Client();
        Oracle oracle = new Oracle(sql, "Random queries on " + layout)) {
      EventSet set =
          oracle.load(
              "events",
              EventSetOptions.DEFAULT.withLayouts(layout),
              OracleEvents.make(oracle.random(), EVENTS));
      compare(oracle);
      set.pack();
      compare(oracle);
    }
  }

  private static void compare(Oracle oracle) throws SQLException {
    RandomQueries queries = new RandomQueries(oracle.random());
    for (int i = 0; i < QUERIES; i++) {
      oracle.check(queries.next());
    }
  }
}
