package io.egret.benchmarks.suite;

import io.egret.benchmarks.Bench;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.util.ToolRunner;
import org.apache.phoenix.mapreduce.CsvBulkLoadTool;

/** Plain Phoenix tables on Egret's HBase: salted, compressed, typed, and keyed for each query. */
final class OnPhoenix {
  private static final int ROWS_PER_COMMIT = 5_000;
  private static final String OPTIONS =
      ")) SALT_BUCKETS = 4, COMPRESSION = 'SNAPPY', UPDATE_CACHE_FREQUENCY = 'NEVER'";

  /** The message is in a family that a roll-up does not read. */
  private static final String LOG =
      " (t BIGINT NOT NULL, seq BIGINT NOT NULL, host VARCHAR, bytes INTEGER, m.message VARCHAR, tier INTEGER CONSTRAINT pk PRIMARY KEY (t, seq"
          + OPTIONS;

  private static final String BUCKET = "t / 300000000 * 300000000";
  private static final String NEWEST = "SELECT t, sensor, v FROM %s ORDER BY t DESC LIMIT 100";
  private static final String ONE_KEY =
      "SELECT t, v FROM %s WHERE sensor = '$sensor' AND t BETWEEN $hour";
  private static final Map<Work, String> QUERIES =
      Map.of(
          Work.LOG_ROLLUP,
              "SELECT %1$s, count(*), avg(bytes) FROM plain_web GROUP BY %1$s".formatted(BUCKET),
          Work.LOG_ROLLUP_BY_KEY,
              "SELECT %1$s, host, count(*), avg(bytes) FROM plain_web GROUP BY %1$s, host"
                  .formatted(BUCKET),
          Work.SENSOR_ROLLUP,
              "SELECT %1$s, count(*), avg(v) FROM by_time GROUP BY %1$s".formatted(BUCKET),
          Work.SENSOR_ROLLUP_BY_KEY,
              "SELECT %1$s, sensor, count(*), avg(v) FROM by_time GROUP BY %1$s, sensor"
                  .formatted(BUCKET),
          Work.NEWEST, NEWEST.formatted("by_time"),
          Work.ONE_KEY, ONE_KEY.formatted("by_key"));

  /** With the key that fits each query, and with the other. */
  record Outcome(Scores fitting, Scores unfitting, Timing get) {}

  private OnPhoenix() {}

  static Outcome run(Bench bench, Data data, Stopwatch stopwatch) throws Exception {
    Scores scores = new Scores("Phoenix", stopwatch);
    Scores unfitting = new Scores("Phoenix, other key", stopwatch);
    Configuration configuration = bench.configuration();
    try (java.sql.Connection phoenix = DriverManager.getConnection(bench.status("phoenix"));
        org.apache.hadoop.hbase.client.Connection hbase =
            ConnectionFactory.createConnection(configuration);
        Admin admin = hbase.getAdmin()) {
      Scores.execute(phoenix, "CREATE TABLE plain_web" + LOG, "CREATE TABLE plain_bulk" + LOG);
      scores.time(Scores.Job.LOAD, () -> loadLog(phoenix, data));
      loadReadings(phoenix, configuration, data);
      for (String table : List.of("PLAIN_WEB", "BY_TIME", "BY_KEY")) {
        Tables.settle(admin, TableName.valueOf(table));
      }
      scores.measure(phoenix, QUERIES);
      unfitting.measure(
          phoenix,
          Map.of(
              Work.NEWEST, NEWEST.formatted("by_key"), Work.ONE_KEY, ONE_KEY.formatted("by_time")));
      Timing get = timeGet(hbase, stopwatch);
      phoenix.setAutoCommit(true);
      scores.time(
          Scores.Job.UPDATE,
          () ->
              Scores.execute(
                  phoenix,
                  "UPSERT INTO plain_web (t, seq, tier) SELECT t, seq, bytes + 1 FROM plain_web"));
      Path csv = csvOf(data);
      scores.time(
          Scores.Job.BULK_LOAD,
          () -> bulkLoad(configuration, csv, "PLAIN_BULK", "T,SEQ,HOST,BYTES,M.MESSAGE"));
      if (Bench.count(phoenix, "SELECT count(*) FROM plain_bulk") != data.events()) {
        throw new IOException("Phoenix's bulk load lost rows");
      }
      for (String table : List.of("plain_web", "plain_bulk", "by_time", "by_key")) {
        Scores.execute(phoenix, "DROP TABLE " + table);
      }
      return new Outcome(scores, unfitting, get);
    }
  }

  /** Each line comes with its parts, so Phoenix is spared the reading and the parsing. */
  private static void loadLog(java.sql.Connection phoenix, Data data) throws Exception {
    try (PreparedStatement upsert =
        phoenix.prepareStatement("UPSERT INTO plain_web VALUES (?, ?, ?, ?, ?)")) {
      data.requests(
          (number, request, line) ->
              upsert(
                  upsert, number, request.second(), number, request.host(), request.bytes(), line));
    }
    phoenix.commit();
  }

  private static void loadReadings(
      java.sql.Connection phoenix, Configuration configuration, Data data) throws Exception {
    Scores.execute(
        phoenix,
        "CREATE TABLE by_time (t BIGINT NOT NULL, sensor VARCHAR NOT NULL, v DOUBLE CONSTRAINT pk PRIMARY KEY (t, sensor"
            + OPTIONS
            + ", IMMUTABLE_ROWS = true",
        // Salt would scatter a sensor's readings.
        "CREATE TABLE by_key (sensor VARCHAR NOT NULL, t BIGINT NOT NULL, v DOUBLE CONSTRAINT pk PRIMARY KEY (sensor, t)) COMPRESSION = 'SNAPPY', UPDATE_CACHE_FREQUENCY = 'NEVER', IMMUTABLE_ROWS = true");
    Path csv = data.folder().resolve("readings.csv");
    try (Writer out = Files.newBufferedWriter(csv)) {
      data.readings((time, sensor, value) -> out.append(time + "," + sensor + "," + value + "\n"));
    }
    for (String table : List.of("BY_TIME", "BY_KEY")) {
      bulkLoad(configuration, csv, table, "T,SENSOR,V");
    }
  }

  private static void upsert(PreparedStatement upsert, long row, Object... values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      upsert.setObject(i + 1, values[i]);
    }
    upsert.executeUpdate();
    if (row % ROWS_PER_COMMIT == 0) {
      upsert.getConnection().commit();
    }
  }

  private static Timing timeGet(
      org.apache.hadoop.hbase.client.Connection hbase, Stopwatch stopwatch) throws Exception {
    try (Table table = hbase.getTable(TableName.valueOf("BY_KEY"));
        ResultScanner first = table.getScanner(new Scan().setLimit(1))) {
      Get get = new Get(first.next().getRow());
      return stopwatch.warm(() -> table.get(get));
    }
  }

  private static Path csvOf(Data data) throws Exception {
    Path csv = data.folder().resolve("web.csv");
    try (Writer out = Files.newBufferedWriter(csv)) {
      data.requests(
          (number, request, line) ->
              out.append(
                  request.second()
                      + ","
                      + number
                      + ","
                      + request.host()
                      + ","
                      + request.bytes()
                      + ",\""
                      + line.replace("\"", "\"\"")
                      + "\"\n"));
    }
    return csv;
  }

  private static void bulkLoad(Configuration cluster, Path csv, String table, String columns)
      throws Exception {
    Configuration configuration = new Configuration(cluster);
    configuration.setInt("mapreduce.local.map.tasks.maximum", 2);
    configuration.setInt("mapreduce.local.reduce.tasks.maximum", 2);
    configuration.set("hadoop.tmp.dir", csv.resolveSibling("hadoop").toString());
    String zooKeeper = "127.0.0.1:" + configuration.get(HConstants.ZOOKEEPER_CLIENT_PORT);
    String[] arguments = {
      "--table",
      table,
      "--import-columns",
      columns,
      "--input",
      csv.toString(),
      "--output",
      csv + "." + table,
      "--zookeeper",
      zooKeeper
    };
    if (ToolRunner.run(configuration, new CsvBulkLoadTool(), arguments) != 0) {
      throw new IOException("Phoenix's bulk load failed");
    }
  }
}
