package io.egret.benchmarks;

import io.egret.eventsets.EventSetOptions;
import io.egret.eventsets.EventWriter;
import io.egret.store.Store;
import io.egret.store.StoredSet;
import io.egret.store.catalog.SetName;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ConnectionFactory;

/** Count and average per five minutes: Egret beside a plain Phoenix table on the same HBase. */
final class Rollup implements Benchmark {
  private static final int EVENTS = 2_000_000;
  private static final int REQUIRED_FACTOR = 50;
  private static final int WARM_UP_SECONDS = 15;
  private static final int ROWS_PER_COMMIT = 5_000;

  // Salted, typed and keyed by time, with the message in a family that the query does not read.
  private static final String TABLE =
      """
      CREATE TABLE plain (t BIGINT NOT NULL, seq INTEGER NOT NULL, host VARCHAR, client VARCHAR,
        method VARCHAR, path VARCHAR, status SMALLINT, bytes INTEGER, m.message VARCHAR
        CONSTRAINT pk PRIMARY KEY (t, seq))
      SALT_BUCKETS = 4, IMMUTABLE_ROWS = true, COMPRESSION = 'SNAPPY'""";

  private static final String PHOENIX_QUERY =
      "SELECT t / 300000000 * 300000000, count(*), avg(bytes) FROM plain GROUP BY t / 300000000 * 300000000 ORDER BY 1";
  private static final String EGRET_QUERY =
      "SELECT epoch_us(_time), count(*), avg(bytes), _time FROM web GROUP BY time(5m)";

  private record Bucket(long start, long count, double average) {
    // Phoenix's average has four decimals.
    boolean matches(Bucket other) {
      return start == other.start
          && count == other.count
          && Math.abs(average - other.average) < 1e-3;
    }
  }

  @Override
  public boolean run(Bench bench) throws IOException, SQLException {
    try (Connection egret = bench.jdbc();
        Connection phoenix = DriverManager.getConnection(bench.status("phoenix"))) {
      loadEgret(bench);
      loadPhoenix(phoenix);
      flush(
          bench,
          new SetName("web").layoutTable(EventSetOptions.DEFAULT.layouts().get(0)),
          TableName.valueOf("PLAIN"));
      List<Bucket> expected = query(phoenix, PHOENIX_QUERY);
      List<Bucket> actual = query(egret, EGRET_QUERY);
      boolean same = expected.size() == actual.size();
      for (int i = 0; same && i < expected.size(); i++) {
        same = expected.get(i).matches(actual.get(i));
      }
      Bench.report(
          "%d events, %d buckets, %s answers",
          EVENTS, expected.size(), same ? "equal" : "DIFFERENT");
      double factor =
          medianMillis("Phoenix", phoenix, PHOENIX_QUERY, 7)
              / medianMillis("Egret", egret, EGRET_QUERY, 51);
      Bench.report("Egret is %.0f times faster; the bound is %d", factor, REQUIRED_FACTOR);
      return same && factor >= REQUIRED_FACTOR;
    }
  }

  private static void loadEgret(Bench bench) throws IOException {
    try (Store store = bench.store()) {
      StoredSet set = store.create("web", EventSetOptions.DEFAULT);
      AccessLog log = new AccessLog(1);
      try (EventWriter writer = set.writer()) {
        for (int i = 0; i < EVENTS; i++) {
          writer.write(log.next().toEvent());
        }
      }
      set.pack();
    }
  }

  private static void loadPhoenix(Connection phoenix) throws SQLException {
    try (Statement statement = phoenix.createStatement()) {
      statement.execute(TABLE);
    }
    AccessLog log = new AccessLog(1);
    try (PreparedStatement upsert =
        phoenix.prepareStatement("UPSERT INTO plain VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")) {
      for (int seq = 1; seq <= EVENTS; seq++) {
        AccessLog.Request request = log.next();
        Object[] values = {
          request.time(),
          seq,
          request.host(),
          request.client(),
          request.method(),
          request.path(),
          request.status(),
          request.bytes(),
          request.line()
        };
        for (int i = 0; i < values.length; i++) {
          upsert.setObject(i + 1, values[i]);
        }
        upsert.executeUpdate();
        if (seq % ROWS_PER_COMMIT == 0) {
          phoenix.commit();
        }
      }
    }
    phoenix.commit();
  }

  private static void flush(Bench bench, TableName... tables) throws IOException {
    try (org.apache.hadoop.hbase.client.Connection hbase =
            ConnectionFactory.createConnection(bench.configuration());
        Admin admin = hbase.getAdmin()) {
      for (TableName table : tables) {
        admin.flush(table);
      }
    }
  }

  private static double medianMillis(String name, Connection connection, String sql, int runs)
      throws SQLException {
    double[] millis = new double[runs];
    long warmUp = System.nanoTime();
    while (Bench.secondsSince(warmUp) < WARM_UP_SECONDS) {
      query(connection, sql);
    }
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      query(connection, sql);
      millis[run] = Bench.secondsSince(start) * 1_000;
    }
    Arrays.sort(millis);
    Bench.report(
        "%-8s median %.0f ms, from %.0f to %.0f, in %d runs",
        name, millis[runs / 2], millis[0], millis[runs - 1], runs);
    return millis[runs / 2];
  }

  private static List<Bucket> query(Connection connection, String sql) throws SQLException {
    List<Bucket> buckets = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        buckets.add(new Bucket(rows.getLong(1), rows.getLong(2), rows.getDouble(3)));
      }
    }
    return buckets;
  }
}
