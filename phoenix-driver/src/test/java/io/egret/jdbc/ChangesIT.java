package io.egret.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.egret.event.Layout;
import io.egret.sql.Problem;
import java.sql.SQLException;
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
    sql.fails("UPDATE $log SET n = n * 4000000000000000000", Problem.OUT_OF_RANGE);
    sql.fails("UPDATE $log SET dev = 'x'", Problem.BAD_VALUE, "identity");
    sql.fails("UPDATE $log SET timestamp = 5", Problem.BAD_VALUE, "_time");
    sql.fails("UPDATE $log SET n = 1, N = 2", Problem.AMBIGUOUS_COLUMN, "twice");
    sql.fails("UPDATE $log SET n = sum(n)", Problem.GROUPING);
    sql.fails("UPDATE $log n = 1", Problem.SYNTAX, "SET field = value");
    sql.fails("DELETE FROM $lg", Problem.UNKNOWN_TABLE, "$log");

    inEveryLayout("sum(n) FROM $log", "6");
  }

  @Test
  void explainSaysWhichLayoutAndWhy() throws SQLException {
    assertThat(sql.explain("SELECT avg(n) FROM $log WHERE dev = 'a'"))
        .contains("layout: KT (best for one key)");
    assertThat(sql.explain("SELECT n FROM $log ORDER BY _time DESC LIMIT 1"))
        .contains("layout: TK (best for newest first)");
    assertThat(sql.explain("SELECT /*+ NO_INDEX layout($LOG kt) */ n FROM $log"))
        .contains("layout: KT (as the hint asks)");
    sql.fails("SELECT /*+ LAYOUT(XY) */ n FROM $log", Problem.SYNTAX, "LAYOUT(TK)");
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
                        "$log,3,\\d+,1970\\S+01Z,1970\\S+03Z,PKT,TK,KT,day,dev,1,false,30d,2GB,null")));
    sql.fails("ALTER EVENTSET $log SET (salt_buckets = 2)", Problem.BAD_VALUE, "fixed");
    sql.fails("ALTER EVENTSET $log SET (layouts = 'TK,TK')", Problem.BAD_VALUE, "each once");
    sql.fails("GRANT READ ON $log TO ROLE analysts", Problem.STORE, "hbase.security.authorization");
    sql.fails("GRANT READ, FLY ON $log TO ROLE analysts", Problem.SYNTAX, "ADMIN");
  }

  private static void inEveryLayout(String query, String... rows) throws SQLException {
    for (Layout layout : Layout.values()) {
      sql.gives("SELECT /*+ LAYOUT(" + layout + ") */ " + query, rows);
    }
  }
}
