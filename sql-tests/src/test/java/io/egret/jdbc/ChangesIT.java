package io.egret.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.event.Layout;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.store.read.Cursors;
import io.egret.testing.OneByOne;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** UPDATE, DELETE, ALTER and hints, on a set with several layouts. */
class ChangesIT {
  private static Client sql;

  @BeforeAll
  static void createSet() throws SQLException {
    sql = new Client();
    sql.update("CREATE EVENTSET $log WITH (layouts = 'PKT,TK,KT', salt_buckets = 1, key = 'dev')");
  }

  @AfterAll
  static void close() throws SQLException {
    sql.close();
  }

  @BeforeEach
  void fill() throws SQLException {
    sql.update("DELETE FROM $log");
    sql.update(
        "INSERT INTO $log (_time, dev, n, cost, _message) VALUES (1, 'a', 1, '1.10', 'old one'), (2, 'b', 2, '007', 'old two'), (3, NULL, 3, NULL, NULL)");
  }

  @Test
  void anUpdateSeesTheOldValuesAndKeepsTextAsItIs() throws SQLException {
    assertThat(
            sql.update(
                "UPDATE $log l SET n = l.n + 10, before = n, copy = cost, cost = NULL WHERE n <> 2"))
        .isEqualTo(2);

    inEveryLayout(
        "n, before, CAST(copy AS VARCHAR), cost FROM $log ORDER BY _time",
        "11,1,1.10,null",
        "2,null,null,007",
        "13,3,null,null");
  }

  @Test
  void oneUpdateSetsReservedColumnsAndFieldsInAnyOrder() throws SQLException {
    sql.update(
        "UPDATE $log SET cost = CASE WHEN n <> 2 THEN n || ' €' END, _source = 'größe', n = '', _message = NULL, 温度 = dev");

    inEveryLayout(
        "CAST(cost AS VARCHAR), _source, n, _message, 温度 FROM $log ORDER BY _time",
        "1 €,größe,null,null,a",
        "null,größe,null,null,b",
        "3 €,größe,null,null,null");
  }

  @Test
  void aStatementOfManyBatchesChangesEachEventOnce() throws SQLException {
    sql.update("CREATE EVENTSET $many WITH (salt_buckets = 1)");
    sql.update(
        "INSERT INTO $many (_time, n) SELECT TIMESTAMP '2024-06-01' + n * INTERVAL '5 seconds', n FROM generate_series(1, 60000) g (n)");
    // Each value counts for about 100 bytes of a batch's 32 MB, so these make five batches.
    String flags =
        IntStream.range(0, 20).mapToObj(", f%d = 1"::formatted).collect(Collectors.joining());

    assertThat(
            sql.update("UPDATE $many SET n = n + 1, late = CASE n WHEN 60000 THEN 'x' END" + flags))
        .isEqualTo(60_000);

    sql.gives("SELECT sum(n), sum(f0), sum(f19), max(late) FROM $many", "1800090000,60000,60000,x");
  }

  @Test
  void indexesFollowAnUpdate() throws SQLException {
    sql.update(
        "UPDATE $log SET _message = 'fresh', _host = 'moved', _datatype = 'logfmt' WHERE dev = 'a'");
    sql.update("UPDATE $log SET _message = _message || ' size=5' WHERE _host = 'moved'");

    inEveryLayout("n, size FROM $log WHERE CONTAINS('fresh')", "1,5");
    inEveryLayout("n FROM $log WHERE CONTAINS('old')", "2");
  }

  @Test
  void aSubqueryOfTheSetItselfSeesNoneOfTheChange() throws SQLException {
    assertThat(
            sql.update(
                "DELETE FROM $log WHERE n < (SELECT max(n) FROM $log) AND upper(dev) <> 'B'"))
        .isOne();

    inEveryLayout("n FROM $log ORDER BY _time", "2", "3");
  }

  @Test
  void aStatementThatFailsOnALaterEventChangesNone() throws SQLException {
    sql.fails("UPDATE $log SET n = n * 4000000000000000000", SqlErrorCode.OUT_OF_RANGE);
    sql.fails("UPDATE $log SET dev = 'x'", SqlErrorCode.BAD_VALUE, "identity");
    sql.fails("UPDATE $log SET timestamp = 5", SqlErrorCode.BAD_VALUE, "_time");
    sql.fails("UPDATE $log SET n = 1, N = 2", SqlErrorCode.AMBIGUOUS_COLUMN, "twice");
    sql.fails("UPDATE $log SET \"\" = 1", SqlErrorCode.BAD_VALUE, "cannot be named");
    sql.fails("INSERT INTO $log (\"\") VALUES (1)", SqlErrorCode.BAD_VALUE, "cannot be named");
    sql.fails(
        "UPDATE $log SET \"" + "x".repeat(1025) + "\" = 1", SqlErrorCode.BAD_VALUE, "over 1 KB");
    sql.fails("UPDATE $log SET n = sum(n)", SqlErrorCode.GROUPING);
    sql.fails("UPDATE $log n = 1", SqlErrorCode.SYNTAX, "expected SET");
    sql.fails("DELETE FROM $lg", SqlErrorCode.UNKNOWN_TABLE, "$log");

    inEveryLayout("sum(n) FROM $log", "6");
  }

  @Test
  void concurrentIncrementsAreAllKept() throws Exception {
    TestDriver.store()
        .workers()
        .forEach(
            List.of(1, 2, 3, 4),
            4,
            client -> {
              for (int turn = 0; turn < 5; turn++) {
                assertThat(SqlError.unchecked(() -> sql.update("UPDATE $log SET n = n + 1")))
                    .isEqualTo(3);
              }
            });

    inEveryLayout("n FROM $log ORDER BY _time", "21", "22", "23");
  }

  @Test
  void readingsAreUpdatedDeletedAndInsertedAgain() throws SQLException {
    sql.update("CREATE EVENTSET $meter WITH (one_per_time = true, salt_buckets = 1)");
    String insert =
        "INSERT INTO $meter (_time, v, _datatype, _message) VALUES (1, 1, 'logfmt', 'w=5'), (2, 2, NULL, NULL)";
    sql.update(insert);
    assertThat(sql.update("UPDATE $meter SET v = v + w WHERE w = 5")).isOne();
    assertThat(sql.update("DELETE FROM $meter WHERE v = 2")).isOne();
    sql.gives("SELECT v FROM $meter", "6");

    sql.update(insert);
    sql.gives("SELECT v FROM $meter ORDER BY _time", "1", "2");
    assertThat(sql.rows("DESCRIBE $meter")).noneMatch(row -> row.contains("version"));
  }

  @Test
  void aStatementThatWaitsForItsTurnCanBeCancelled() throws Exception {
    try (Client impatient = sql.with(";queryTimeout=1")) {
      TestDriver.store()
          .find(sql.expand("$log"))
          .orElseThrow()
          .change(
              Set.of(),
              OneByOne.of(
                  () -> {
                    impatient.fails("DELETE FROM $log", SqlErrorCode.CANCELLED, "changed nothing");
                    return Cursors.over(List.of());
                  }));
    }
    inEveryLayout("count(*) FROM $log", "3");
  }

  @Test
  void aRollbackFailsIfItWouldLeaveAChangeStanding() throws SQLException {
    try (Client manual = sql.with(";AutoCommit=false")) {
      java.sql.Connection connection = manual.connection();
      manual.rows("SELECT n FROM $log");
      manual.update("DELETE FROM $log WHERE n > 100");
      connection.rollback();

      for (String change :
          List.of(
              "DELETE FROM $log WHERE n = 1",
              "UPDATE $log SET n = 5",
              "INSERT INTO $log (n) VALUES (1)",
              "ALTER EVENTSET $log SET (max_size = NULL)")) {
        manual.update(change);
        assertThatThrownBy(connection::rollback)
            .as(change)
            .hasMessageContaining("Cannot roll back");
        connection.rollback();
      }

      manual.update("UPDATE $log SET n = 6");
      connection.commit();
      connection.rollback();
    }
    inEveryLayout("sum(n) FROM $log", "18");
  }

  @Test
  void aResultThatHasFailedFailsAgain() throws SQLException {
    try (Statement statement = sql.withoutPushdown().createStatement();
        ResultSet rows =
            statement.executeQuery(
                sql.expand(
                    "SELECT epoch_us(_time) * 900000000000000, count(*) FROM $log WHERE _time >= 0 AND _time < 20000 GROUP BY time(1us) FILL(0)"))) {
      assertThat(rows.next()).isTrue();
      assertThatThrownBy(
              () -> {
                while (rows.next()) {}
              })
          .hasMessageContaining("overflows");
      assertThatThrownBy(rows::next).hasMessageContaining("overflows");
      assertThatThrownBy(rows::next).hasMessageContaining("overflows");
    }
  }

  @Test
  void explainSaysWhichLayoutAndWhy() throws SQLException {
    assertThat(sql.explain("SELECT avg(n) FROM $log WHERE dev = 'a'"))
        .contains("layout: KT (best for one key)");
    assertThat(sql.explain("SELECT n FROM $log ORDER BY _time DESC LIMIT 1"))
        .contains("layout: TK (best for newest first)");
    assertThat(sql.explain("SELECT /*+ NO_INDEX layout($LOG kt) */ n FROM $log"))
        .contains("layout: KT (as the hint asks)");
    sql.fails("SELECT /*+ LAYOUT(XY) */ n FROM $log", SqlErrorCode.SYNTAX, "LAYOUT(TK)");
  }

  @Test
  void alterChangesThePolicyWhichShowLists() throws SQLException {
    sql.update(
        "ALTER EVENTSET $log SET (max_age = 30d, max_size = '2 gb', archive = 'file:///old')");
    sql.update("ALTER EVENTSET $log SET (archive = NULL)");

    assertThat(sql.rows("SHOW EVENTSETS"))
        .anyMatch(
            row ->
                row.matches(
                    sql.expand(
                        "$log,3,\\d+,1970\\S+01Z,1970\\S+03Z,PKT,TK,KT,day,dev,1,false,30d,2GB,null,true")));
    sql.fails("ALTER EVENTSET $log SET (salt_buckets = 2)", SqlErrorCode.BAD_VALUE, "fixed");
    sql.fails("ALTER EVENTSET $log SET (layouts = 'TK,TK')", SqlErrorCode.BAD_VALUE, "each once");
    sql.fails(
        "GRANT READ ON $log TO ROLE analysts", SqlErrorCode.STORE, "hbase.security.authorization");
    sql.fails("GRANT READ, FLY ON $log TO ROLE analysts", SqlErrorCode.SYNTAX, "ADMIN");
  }

  private static void inEveryLayout(String query, String... rows) throws SQLException {
    for (Layout layout : Layout.values()) {
      sql.gives("SELECT /*+ LAYOUT(" + layout + ") */ " + query, rows);
    }
  }
}
