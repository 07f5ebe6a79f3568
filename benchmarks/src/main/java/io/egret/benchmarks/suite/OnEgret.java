package io.egret.benchmarks.suite;

import static java.util.Objects.requireNonNull;

import io.egret.benchmarks.Bench;
import io.egret.event.Event;
import io.egret.event.Layout;
import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.EventWriter;
import io.egret.ingest.LoadOptions;
import io.egret.ingest.Loader;
import io.egret.ingest.Progress;
import io.egret.ingest.bulk.BulkLoader;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import io.egret.table.LayoutTable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ConnectionFactory;

/** Egret, through JDBC. Its sets have a suffix for each size of data. */
final class OnEgret implements AutoCloseable {
  static final Map<Work, String> QUERIES =
      Map.of(
          Work.LOG_ROLLUP,
              "SELECT epoch_us(_time), count(*), avg(bytes), _time FROM web# GROUP BY time(5m)",
          Work.LOG_ROLLUP_BY_KEY,
              "SELECT epoch_us(_time), _key, count(*), avg(bytes), _time FROM web# GROUP BY time(5m), _key",
          Work.SENSOR_ROLLUP,
              "SELECT epoch_us(_time), count(*), avg(v), _time FROM sensors# GROUP BY time(5m)",
          Work.SENSOR_ROLLUP_BY_KEY,
              "SELECT epoch_us(_time), _key, count(*), avg(v), _time FROM sensors# GROUP BY time(5m), _key",
          Work.EXTRACTED,
              "SELECT epoch_us(_time), count(*), avg(status), _time FROM web# GROUP BY time(5m)",
          Work.RARE_TERM, "SELECT epoch_us(_time), _message FROM web# WHERE CONTAINS('$term')",
          Work.NEWEST,
              "SELECT epoch_us(_time), _key, v FROM sensors# ORDER BY _time DESC LIMIT 100",
          Work.ONE_KEY,
              "SELECT epoch_us(_time), v FROM sensors# WHERE _key = '$sensor' AND _time BETWEEN $hour ORDER BY _time",
          Work.DELTA,
              "SELECT epoch_us(_time), _key, delta(v), _time FROM sensors# GROUP BY time(1h), _key",
          Work.TIME_JOIN,
              "SELECT count(*), sum(s.v * p.v) FROM sensors# s TIME JOIN prices# p ON s._key = p._key");

  private static final LoadOptions LOG =
      LoadOptions.builder().datatype("stored.access").hostFromPath("(web\\d)\\.log").build();

  final java.sql.Connection sql;
  private final org.apache.hadoop.hbase.client.Connection hbase;
  private final Admin admin;
  private final Store store;

  /** Hands all its points to a sink. */
  interface Source {
    void feed(Data.Points sink) throws Exception;
  }

  OnEgret(Bench bench) throws IOException, SQLException {
    this.sql = bench.jdbc();
    this.hbase = ConnectionFactory.createConnection(bench.configuration());
    this.admin = hbase.getAdmin();
    this.store = Store.on(hbase);
    Scores.execute(sql, "CREATE OR REPLACE DATATYPE stored.access WITH (store = 'bytes')");
  }

  static String query(Work work, String suffix) {
    return Work.filledIn(requireNonNull(QUERIES.get(work)).replace("#", suffix));
  }

  Scores run(Data data, String suffix, Set<Work> works, Stopwatch stopwatch) throws Exception {
    Scores scores = new Scores("Egret" + suffix, stopwatch);
    StoredSet web = store.create("web" + suffix, EventSetOptions.DEFAULT);
    Path logs = data.logs();
    scores.time(Scores.Job.LOAD, () -> load(web.name(), logs));
    settle(web);
    scores.logBytes = Tables.bytesOf(admin, web.admin().definition().truth().name());
    fill("sensors" + suffix, data::readings, Layout.PKT, Layout.TK, Layout.KT);
    if (works.contains(Work.TIME_JOIN)) {
      fill("prices" + suffix, data::prices, Layout.TK);
    }
    scores.measure(
        sql, works.stream().collect(Collectors.toMap(work -> work, work -> query(work, suffix))));
    return scores;
  }

  /** The jobs that are compared with Phoenix's, when the JVMs are as warm as they are for those. */
  void runJobs(Data data, Scores scores) throws Exception {
    Path logs = data.logs();
    scores.timeThrice(Scores.Job.LOAD, () -> renew("streamed"), () -> load("streamed", logs));
    scores.timeThrice(
        Scores.Job.BULK_LOAD,
        () -> renew("bulk"),
        () ->
            new BulkLoader(store, "bulk", LOG, hbase.getConfiguration())
                .load(List.of(logs.toString()), Progress.NONE, step -> {}));
    scores.timeThrice(
        Scores.Job.UPDATE,
        () -> Scores.execute(sql, "UPDATE bulk SET tier = NULL"),
        () -> Scores.execute(sql, "UPDATE bulk SET tier = bytes + 1"));
    for (String check : List.of("bulk WHERE tier = bytes + 1", "streamed")) {
      if (Bench.count(sql, "SELECT count(*) FROM " + check) != data.events()) {
        throw new IOException("Events are missing from " + check);
      }
    }
  }

  void load(String set, Path logs) throws IOException {
    new Loader(store, set, LOG, hbase.getConfiguration())
        .load(List.of(logs.toString()), Progress.NONE);
  }

  void fill(String name, Source source, Layout... layouts) throws Exception {
    StoredSet set =
        store.create(name, EventSetOptions.DEFAULT.withLayouts(layouts).withOnePerTime(true));
    try (EventWriter writer = set.writer()) {
      source.feed(
          (time, sensor, value) ->
              writer.write(Event.at(time).host(sensor).field("v", value).build()));
    }
    settle(set);
  }

  String layoutOf(String query) throws SQLException {
    Set<String> layouts = new TreeSet<>();
    try (Statement statement = sql.createStatement();
        ResultSet plan = statement.executeQuery("EXPLAIN " + query)) {
      while (plan.next()) {
        Optional.ofNullable(StringUtils.substringBetween(plan.getString(1), "layout: ", " "))
            .ifPresent(layouts::add);
      }
    }
    return String.join(", ", layouts);
  }

  @Override
  public void close() throws IOException, SQLException {
    try (sql;
        hbase) {
      admin.close();
    }
  }

  private void renew(String set) throws IOException {
    store.drop(set);
    store.create(set, EventSetOptions.DEFAULT);
  }

  private void settle(StoredSet set) throws IOException {
    set.pack();
    for (LayoutTable table : set.admin().definition().writtenTables()) {
      Tables.settle(admin, table.name());
    }
  }
}
