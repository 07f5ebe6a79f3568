package io.egret.benchmarks.suite;

import io.questdb.ServerMain;
import io.questdb.cairo.CairoEngine;
import io.questdb.cairo.TableWriter;
import io.questdb.log.LogFactory;
import io.questdb.std.str.Utf8String;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;

/** QuestDB's server in this process, queried through its PostgreSQL protocol on loopback. */
final class OnQuestDb {
  private static final String ROLLUP =
      "SELECT t::long, %2$s n, a FROM (SELECT t, %2$s count() n, avg(%1$s) a FROM %3$s SAMPLE BY 5m)";
  private static final Map<Work, String> QUERIES =
      Map.of(
          Work.LOG_ROLLUP, ROLLUP.formatted("bytes", "", "web"),
          Work.LOG_ROLLUP_BY_KEY, ROLLUP.formatted("bytes", "host,", "web"),
          Work.SENSOR_ROLLUP, ROLLUP.formatted("v", "", "sensors"),
          Work.SENSOR_ROLLUP_BY_KEY, ROLLUP.formatted("v", "sensor,", "sensors"),
          Work.RARE_TERM, "SELECT t::long, message FROM web WHERE message LIKE '%$term%'",
          Work.NEWEST,
              "SELECT t::long, sensor, v FROM (SELECT * FROM sensors ORDER BY t DESC LIMIT 100)",
          Work.ONE_KEY,
              "SELECT t::long micros, v FROM sensors WHERE sensor = '$sensor' AND t BETWEEN $hour",
          Work.DELTA,
              "SELECT h::long, sensor, s FROM (SELECT timestamp_floor('h', t) h, sensor, sum(v - p) s FROM (SELECT t, sensor, v, lag(v) OVER (PARTITION BY sensor ORDER BY t) p FROM sensors))",
          Work.TIME_JOIN,
              "SELECT /*+ asof_dense(s p) */ count(), sum(s.v * p.v) FROM sensors s ASOF JOIN prices p ON (sensor)");

  private OnQuestDb() {}

  static Scores run(Data data, Stopwatch stopwatch) throws Exception {
    Scores scores = new Scores("QuestDB", stopwatch);
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path root = data.folder().resolve("quest");
    Files.writeString(
        Files.createDirectories(root.resolve("conf")).resolve("log.conf"),
        "writers=file\nw.file.class=io.questdb.log.LogFileWriter\nw.file.level=ERROR\nw.file.location="
            + root.resolve("errors.log"));
    LogFactory.configureRootDir(root.toString());
    Map<String, String> settings =
        Map.of(
            "QDB_PG_NET_BIND_TO", "127.0.0.1:" + port,
            "QDB_PG_NAMED_STATEMENT_LIMIT", "1000000",
            "QDB_HTTP_ENABLED", "false",
            "QDB_HTTP_MIN_ENABLED", "false",
            "QDB_LINE_TCP_ENABLED", "false",
            "QDB_LINE_UDP_ENABLED", "false",
            "QDB_TELEMETRY_ENABLED", "false",
            "QDB_QUERY_TIMEOUT", "10m");
    try (ServerMain server = ServerMain.create(root.toString(), settings)) {
      server.start();
      try (java.sql.Connection quest =
          DriverManager.getConnection(
              "jdbc:postgresql://127.0.0.1:" + port + "/qdb?prepareThreshold=-1",
              "admin",
              "quest")) {
        load(data, server.getEngine(), quest);
        scores.measure(quest, QUERIES);
      }
    }
    return scores;
  }

  private static void load(Data data, CairoEngine engine, java.sql.Connection quest)
      throws Exception {
    String byDay = ") TIMESTAMP(t) PARTITION BY DAY BYPASS WAL";
    String points = " (t TIMESTAMP, sensor SYMBOL CAPACITY 2048, v DOUBLE" + byDay;
    Scores.execute(
        quest,
        "CREATE TABLE web (t TIMESTAMP, host SYMBOL, bytes INT, message VARCHAR" + byDay,
        "CREATE TABLE sensors" + points,
        "CREATE TABLE prices" + points);
    try (TableWriter web = engine.getWriter(engine.verifyTableName("web"), "load");
        TableWriter sensors = engine.getWriter(engine.verifyTableName("sensors"), "load");
        TableWriter prices = engine.getWriter(engine.verifyTableName("prices"), "load")) {
      data.requests(
          (number, request, line) -> {
            TableWriter.Row row = web.newRow(request.second());
            row.putSym(1, request.host());
            row.putInt(2, request.bytes());
            row.putVarchar(3, new Utf8String(line));
            row.append();
          });
      data.readings(into(sensors));
      data.prices(into(prices));
      List.of(web, sensors, prices).forEach(TableWriter::commit);
    }
  }

  private static Data.Points into(TableWriter table) {
    return (time, sensor, value) -> {
      TableWriter.Row row = table.newRow(time);
      row.putSym(1, sensor);
      row.putDouble(2, Double.parseDouble(value));
      row.append();
    };
  }
}
