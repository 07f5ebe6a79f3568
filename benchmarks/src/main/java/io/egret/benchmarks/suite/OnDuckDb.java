package io.egret.benchmarks.suite;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** DuckDB in this process, with a database file. */
final class OnDuckDb {
  private static final String BUCKET = "t // 300000000 * 300000000";
  private static final Map<Work, String> QUERIES =
      Map.of(
          Work.LOG_ROLLUP,
          "SELECT " + BUCKET + ", count(*), avg(bytes) FROM web GROUP BY 1 ORDER BY 1",
          Work.LOG_ROLLUP_BY_KEY,
          "SELECT " + BUCKET + ", host, count(*), avg(bytes) FROM web GROUP BY 1, 2 ORDER BY 1, 2",
          Work.SENSOR_ROLLUP,
          "SELECT " + BUCKET + ", count(*), avg(v) FROM sensors GROUP BY 1 ORDER BY 1",
          Work.SENSOR_ROLLUP_BY_KEY,
          "SELECT "
              + BUCKET
              + ", sensor, count(*), avg(v) FROM sensors GROUP BY 1, 2 ORDER BY 1, 2",
          Work.EXTRACTED,
          "SELECT "
              + BUCKET
              + ", count(*), avg(regexp_extract(message, '\" (\\d+) ', 1)::INT) FROM web GROUP BY 1 ORDER BY 1",
          Work.RARE_TERM,
          "SELECT t, message FROM web WHERE contains(message, '$term')",
          Work.NEWEST,
          "SELECT t, sensor, v FROM sensors ORDER BY t DESC LIMIT 100",
          Work.ONE_KEY,
          "SELECT t, v FROM sensors WHERE sensor = '$sensor' AND t BETWEEN $hour ORDER BY t",
          Work.DELTA,
          "SELECT t // 3600000000 * 3600000000, sensor, sum(d) FROM (SELECT t, sensor, v - lag(v) OVER (PARTITION BY sensor ORDER BY t) d FROM sensors) GROUP BY 1, 2 ORDER BY 1, 2",
          Work.TIME_JOIN,
          "SELECT count(*), sum(s.v * p.v) FROM sensors s ASOF LEFT JOIN prices p ON s.sensor = p.sensor AND s.t >= p.t");

  private static final String LOAD =
      """
      CREATE TABLE web AS SELECT epoch_us(strptime(part.t, '%d/%b/%Y:%H:%M:%S %z')) t, parse_filename(filename, true) host, part.bytes::INT bytes, message
      FROM (SELECT *, regexp_extract(message, '\\[([^\\]]+)\\] "[^"]*" \\d+ (\\d+)', ['t', 'bytes']) part
            FROM read_csv(?, columns = {message: 'VARCHAR'}, delim = '\t', quote = '', header = false, filename = true))""";

  private OnDuckDb() {}

  static Scores run(Data data, Stopwatch stopwatch) throws Exception {
    Scores scores = new Scores("DuckDB", stopwatch);
    Path file = data.folder().resolve("duck.db");
    String logs = data.logs().resolve("*.log").toString();
    try (java.sql.Connection duck = DriverManager.getConnection("jdbc:duckdb:" + file);
        PreparedStatement load = duck.prepareStatement(LOAD)) {
      load.setString(1, logs);
      scores.time(
          Scores.Job.LOAD,
          () -> {
            load.execute();
            Scores.execute(duck, "CHECKPOINT");
          });
      scores.logBytes = Files.size(file);
      try (DuckDBAppender sensors = appenderOf(duck, "sensors");
          DuckDBAppender prices = appenderOf(duck, "prices")) {
        data.readings(into(sensors));
        data.prices(into(prices));
      }
      Scores.execute(duck, "CHECKPOINT");
      scores.measure(duck, QUERIES);
    }
    return scores;
  }

  private static DuckDBAppender appenderOf(java.sql.Connection duck, String table)
      throws SQLException {
    Scores.execute(duck, "CREATE TABLE " + table + " (t BIGINT, sensor VARCHAR, v DOUBLE)");
    return duck.unwrap(DuckDBConnection.class)
        .createAppender(DuckDBConnection.DEFAULT_SCHEMA, table);
  }

  private static Data.Points into(DuckDBAppender table) {
    return (time, sensor, value) ->
        table.beginRow().append(time).append(sensor).append(Double.parseDouble(value)).endRow();
  }
}
