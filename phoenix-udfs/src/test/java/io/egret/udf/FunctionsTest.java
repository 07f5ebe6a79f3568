package io.egret.udf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.testing.SetUnderTest;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.phoenix.jdbc.PhoenixConnection;
import org.apache.phoenix.parse.PFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What Phoenix makes of the functions with no cluster behind it. */
class FunctionsTest {
  private static Connection phoenix;

  @BeforeAll
  static void createFunctions() throws SQLException {
    phoenix = DriverManager.getConnection("jdbc:phoenix+zk:none");
    try (Statement statement = phoenix.createStatement()) {
      for (String ddl : Functions.statements()) {
        // As a client gets it from a server.
        phoenix
            .unwrap(PhoenixConnection.class)
            .addFunction(PFunction.createFromProto(PFunction.toProto(Functions.functionOf(ddl))));
      }
      statement.execute(
          """
          CREATE TABLE t ("_salt" TINYINT NOT NULL, "_partition" BIGINT NOT NULL, "_key" VARCHAR,
            "_time" BIGINT NOT NULL, "_seq" BIGINT NOT NULL, kwh VARCHAR
            CONSTRAINT pk PRIMARY KEY ("_salt", "_partition", "_key", "_time", "_seq"))""");
    }
  }

  @AfterAll
  static void close() throws SQLException {
    phoenix.close();
  }

  @Test
  void timeBucketIsTheDialectsBucket() throws SQLException {
    assertThat(rows("SELECT TIME_BUCKET('5m', 301000000)")).containsExactly("300000000");
    assertThat(rows("SELECT TIME_BUCKET('1s', -1)")).containsExactly("-1000000");
    assertThat(rows("SELECT TIME_BUCKET('1d', 0, 'Europe/Amsterdam')"))
        .containsExactly("-3600000000");
    assertThat(rows("SELECT TIME_BUCKET('1d', 5, '''UTC''')")).containsExactly("0");
    assertThat(rows("SELECT TIME_BUCKET('1d', NULL)")).containsExactly("null");
  }

  @Test
  void badArgumentsAreNamed() {
    assertFails("SELECT TIME_BUCKET('0m', 1)", "TIME_BUCKET: A width must be above zero");
    assertFails("SELECT TIME_BUCKET('1d', 1, 'Mars')", "Mars");
    assertFails("SELECT TIME_BUCKET('1d', 1717488000000000000)", "no time in microseconds");
  }

  @Test
  void withNoClusterNothingIsRead() {
    for (String name : List.of("TIME_JOIN", "PREPOLATION", "INTERPOLATE", "DELTA")) {
      assertFails(
          "SELECT " + name + "('meters', 'a', 'kwh', 1)", name + ": it reads from the one cluster");
    }
  }

  @Test
  void theManualsFormsKeepReadsOnTheClient() throws SQLException {
    assertThat(serverSteps(Queries.SUM_PER_BUCKET))
        .contains("ORDERED DISTINCT ROWS")
        .doesNotContain("DELTA");
    assertThat(serverSteps(Queries.FILTER_OUTSIDE)).doesNotContain("DELTA");
    assertThat(serverSteps(Queries.COUNT_PER_BUCKET)).contains("TIME_BUCKET");
    assertThat(serverSteps("SELECT 1 FROM t WHERE DELTA('s', kwh, 'x', 1) > 0")).contains("DELTA");
  }

  private static String serverSteps(String sql) throws SQLException {
    return rows("EXPLAIN " + sql.replace("$T", "t")).stream()
        .filter(line -> line.contains("SERVER"))
        .collect(Collectors.joining("\n"));
  }

  private static void assertFails(String sql, String message) {
    assertThatThrownBy(() -> rows(sql))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining(message);
  }

  private static List<String> rows(String sql) throws SQLException {
    try (Statement statement = phoenix.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      return SetUnderTest.rowsOf(rows);
    }
  }
}
