package io.egret.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.egret.time.Width;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ParsedSqlTest {
  @Test
  void operatorsBindAsInSql() {
    reads("1 + 2 * -a", "+(1, *(2, -(0, a)))");
    reads("a - b - c", "-(-(a, b), c)");
    reads("NOT a = 1 AND b OR c IS NOT NULL", "OR(AND(NOT(=(a, 1)), b), NOT(IS NULL(c)))");
    reads("a NOT BETWEEN 1 AND 2 AND b != 3", "AND(NOT(AND(>=(a, 1), <=(a, 2))), <>(b, 3))");
    reads("a || 1 + 2 LIKE 'x'", "LIKE(||(a, +(1, 2)), x)");
    reads("CASE a WHEN 1 THEN end END", "CASE(=(a, 1), end, null)");
    reads("COUNT(DISTINCT a) + count(*)", "+(count(a), count())");
  }

  @Test
  void literalsKeepTheirExactValue() {
    assertThat(literal("-9223372036854775808")).isEqualTo(Long.MIN_VALUE);
    assertThat(literal("9223372036854775808")).isEqualTo(new BigDecimal("9223372036854775808"));
    assertThat(literal("1.10")).isEqualTo(new BigDecimal("1.10"));
    assertThat(literal("1e3")).isEqualTo(1000.0);
    assertThat(literal("15M")).isEqualTo(Width.parse("15m"));
    assertThat(literal("'it''s \\n'")).isEqualTo("it's \\n");
  }

  @Test
  void fieldsNeedFewQuotes() {
    for (String name :
        List.of(
            "_time",
            "温度",
            "Größe",
            "@version",
            "time",
            "left",
            "desc",
            "limit",
            "values",
            "first",
            "http.from",
            "a.b.c")) {
      reads(name, name);
    }
    reads("\"a \"\"b\"\"\"", "a \"b\"");
  }

  @Test
  void findsTheTablesEvenInTextThatItCannotParse() {
    names("SELECT (SELECT 1 FROM a) FROM b x, s.c JOIN \"D\" ON 1 = 1", "a", "b", "s.c", "D");
    names("UPSERT INTO a (x) VALUES (1) ON DUPLICATE KEY IGNORE", "a");
    names("DELETE FROM a WHERE x = 'FROM b' -- FROM c", "a");
    names("SELECT NEXT VALUE FOR s FROM SYSTEM.CATALOG");
  }

  @Test
  void knowsItsOwnStatementsByTheirStart() {
    assertThat(
            List.of(
                "show eventsets",
                "Create or replace DATATYPE",
                "DESCRIBE x y",
                "INSERT",
                "ALTER EVENTSET a SET (x = 1)"))
        .allMatch(sql -> new ParsedSql(sql).isEgretOnly());
    assertThat(List.of("", "SHOW TABLES", "CREATE TABLE eventset (a)", "UPSERT INTO a"))
        .noneMatch(sql -> new ParsedSql(sql).isEgretOnly());
  }

  @Test
  void errorsSayWhere() {
    refuses("SELECT a\nFROM t WHERE", "the end of the statement", "line 2");
    refuses("SELECT a FROM t GROUP a", "at a", "column 23");
    refuses("SELECT a FROM t WHERE a = 'x", "never closed", "column 27");
    refuses("SELECT a FROM t TIME JOIN u WITHIN 1h BEFORE", "at BEFORE", "WHERE");
    refuses("SELECT a\nFROM t\nORDER a", "expected BY\nORDER a\n      ^");
    refuses("SELECT a FROM t WHERE (a = 1", "')'");
    refuses("SELECT a + FROM t GROUP", "an expression");
    refuses("SELECT sum(a) FROM t GROUP BY time(1m) FILL(0), b FILL(1)", "one FILL");
    refuses("SELECT a FROM t; SELECT 1", "column 18");
    refuses("SELECT now() - 1.5h FROM t", "'1.5h' is no width");
    refuses("SELECT 1e999 FROM t", "too large");

    refuses("SELECT ? FROM t", "Parameter 1 has no value");
    refuses("CREATE EVENTSET t WITH (key = 'a', KEY = 'b')", "given twice");
  }

  @Test
  void statementsPastALimitAreRefused() {
    refuses("SELECT " + "(".repeat(101) + "1" + ")".repeat(101), "100");
    refuses("SELECT " + "(SELECT ".repeat(5_000) + "1" + ")".repeat(5_000), "100");
    refuses("SELECT " + "CASE WHEN a THEN ".repeat(5_000) + "1" + " END".repeat(5_000), "100");
    refuses("SELECT " + "NOT ".repeat(50_000) + "a", "100");
    refuses("SELECT 1" + " + 1".repeat(50_000), "1000");
    refuses("SELECT 1" + ", 1".repeat(600_000), "1000000");
  }

  private static Expr expr(String text) {
    Query query = (Query) new ParsedSql("SELECT " + text + " FROM t").read(Map.of());
    return ((Query.Select) query.body()).items().get(0).expr();
  }

  private static Object literal(String text) {
    return ((Expr.Literal) expr(text)).value();
  }

  private static void reads(String text, String tree) {
    assertThat(show(expr(text))).isEqualTo(tree);
  }

  private static String show(Expr expr) {
    if (expr instanceof Expr.Call call) {
      return call.arguments().stream()
          .map(ParsedSqlTest::show)
          .collect(Collectors.joining(", ", call.name() + "(", ")"));
    }
    return expr instanceof Expr.Name name
        ? name.dotted()
        : String.valueOf(((Expr.Literal) expr).value());
  }

  private static void names(String sql, String... tables) {
    assertThat(new ParsedSql(sql).tables()).extracting(Expr.Name::dotted).containsExactly(tables);
  }

  private static void refuses(String sql, String... mentions) {
    assertThatThrownBy(() -> new ParsedSql(sql).read(Map.of()))
        .isInstanceOf(SqlError.class)
        .hasMessageContainingAll(mentions);
  }
}
