package io.egret.benchmarks.suite;

import io.egret.time.Micros;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The queries, with the kinds of their columns: L a long, T a text and D a double. */
enum Work {
  LOG_ROLLUP("Log: count and avg per 5 min", "LLD"),
  LOG_ROLLUP_BY_KEY("Log: the same by host", "LTLD"),
  SENSOR_ROLLUP("Sensors: count and avg per 5 min", "LLD"),
  SENSOR_ROLLUP_BY_KEY("Sensors: the same by sensor", "LTLD"),
  EXTRACTED("Log: the same over a field extracted on read", "LLD"),
  RARE_TERM("Log: a rare term", "LT"),
  NEWEST("Sensors: newest 100", "LTD"),
  ONE_KEY("Sensors: one key for one hour", "LD"),
  DELTA("Sensors: delta per hour by key", "LTD"),
  TIME_JOIN("Sensors: time join with prices, summed", "LD");

  /** Phoenix's averages have four decimals. */
  private static final double TOLERANCE = 1e-5;

  final String title;
  private final String columns;

  /** A result in brief. Each number counts with a weight that follows from the rest of its row. */
  record Answer(long rows, long hashes, double numbers) {
    boolean matches(Answer other) {
      return rows == other.rows
          && hashes == other.hashes
          && Math.abs(numbers - other.numbers) <= TOLERANCE * Math.abs(numbers);
    }
  }

  Work(String title, String columns) {
    this.title = title;
    this.columns = columns;
  }

  /** Puts the fixed hour, sensor and term into a query. */
  static String filledIn(String sql) {
    return sql.replace("$hour", Data.HOUR + " AND " + (Data.HOUR + 3_600 * Micros.PER_SECOND - 1))
        .replace("$sensor", Data.SENSOR)
        .replace("$term", Data.RARE_TERM);
  }

  Answer run(java.sql.Connection connection, String sql) throws SQLException {
    long rows = 0;
    long hashes = 0;
    double numbers = 0;
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      for (; result.next(); rows++) {
        long hash = 0;
        for (int column = 1; column <= columns.length(); column++) {
          switch (columns.charAt(column - 1)) {
            case 'L' -> hash = 31 * hash + result.getLong(column);
            case 'T' -> hash = 31 * hash + result.getString(column).hashCode();
            default ->
                numbers += Math.abs(result.getDouble(column)) * (1 + Math.floorMod(hash, 13));
          }
        }
        hashes += hash * hash;
      }
    }
    return new Answer(rows, hashes, numbers);
  }
}
