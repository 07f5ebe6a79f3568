package io.egret.plan;

import io.egret.event.FieldType;
import io.egret.function.Value;
import io.egret.query.Condition;
import io.egret.query.TypedColumn;
import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.Slot;
import io.egret.row.SqlType;
import io.egret.sql.Expr;
import io.egret.sql.From;
import io.egret.sql.Problem;
import io.egret.sql.SqlError;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A read of a plain Phoenix table, as a query that Phoenix itself plans. */
public final class PhoenixTable implements Plan, FilterTarget {
  private final String name;
  private final Execution execution;
  private final Map<String, Slot> wanted = new LinkedHashMap<>();
  private final Map<String, FieldType> testable = new HashMap<>();
  private final List<String> tests = new ArrayList<>();
  private final List<Object> parameters = new ArrayList<>();

  private PhoenixTable(Expr.Name name, Execution execution) {
    this.name = name.place().text();
    this.execution = execution;
  }

  /** Fails, with the name as it was typed, unless it is that of a Phoenix table. */
  public static void require(Expr.Name name, Execution execution) {
    new PhoenixTable(name, execution).describe(name);
  }

  static Relation of(From.Table syntax, Execution execution) {
    PhoenixTable table = new PhoenixTable(syntax.name(), execution);
    Columns columns = new Columns(table.describe(syntax.name()));
    return new Relation(table, Scope.of(syntax.alias(), columns), List::of, table, null);
  }

  /**
   * Lets Phoenix narrow its scan. The condition is still checked, since its rules differ a little.
   */
  @Override
  public boolean absorb(Expr expr, Binder binder) {
    Condition condition = new PushConditions(this, binder).translate(expr).orElse(Condition.TRUE);
    if (condition instanceof Condition.TextIn in) {
      String marks = String.join(", ", Collections.nCopies(in.values().size(), "?"));
      test(in.column(), FieldType.VARCHAR, "IN (" + marks + ")", in.values());
    } else if (condition instanceof Condition.CompareText text) {
      test(
          text.column(),
          FieldType.VARCHAR,
          text.comparison().symbol() + " ?",
          List.of(text.value()));
    } else if (condition instanceof Condition.CompareNumber number
        && number.value() instanceof Long whole) {
      test(number.column(), FieldType.BIGINT, number.comparison().symbol() + " ?", List.of(whole));
    }
    return false;
  }

  @Override
  public Rows open() {
    return SqlError.unchecked(
        () -> {
          PreparedStatement query = execution.session().phoenix().prepareStatement(sql());
          try {
            for (int i = 0; i < parameters.size(); i++) {
              query.setObject(i + 1, parameters.get(i));
            }
            ResultSet rows = query.executeQuery();
            return execution.read(() -> rows.next() ? toRow(rows) : null, query::close);
          } catch (SQLException | RuntimeException e) {
            query.close();
            throw e;
          }
        });
  }

  @Override
  public List<String> explain() {
    return List.of("read Phoenix table: " + sql());
  }

  private List<Column> describe(Expr.Name syntax) {
    try (PreparedStatement query =
        execution.session().phoenix().prepareStatement("SELECT * FROM " + name)) {
      ResultSetMetaData described = query.getMetaData();
      List<Column> columns = new ArrayList<>();
      for (int i = 1; i <= described.getColumnCount(); i++) {
        columns.add(
            column(
                described.getColumnLabel(i),
                described.getColumnTypeName(i),
                described.getColumnType(i)));
      }
      return columns;
    } catch (SQLException e) {
      // Phoenix's parser refuses some names that no table can have either.
      throw Problem.isOfStatement(e)
          ? execution.unknown("EventSet or table", syntax)
          : SqlError.of(e);
    }
  }

  private Column column(String label, String typeName, int jdbcCode) {
    SqlType type = SqlType.widest(typeName, jdbcCode);
    // No test is sent for a DOUBLE, which stands for every type that Phoenix compares in its own
    // way.
    FieldType tested =
        switch (typeName) {
          case "VARCHAR" -> FieldType.VARCHAR;
          case "BIGINT", "INTEGER" -> FieldType.BIGINT;
          default -> FieldType.DOUBLE;
        };
    testable.put(label, tested);
    return new Column(
        label,
        new Column.Origin(this, new TypedColumn(label, tested)),
        () -> Value.of(wanted.computeIfAbsent(label, any -> execution.newSlot(type)).term()));
  }

  private void test(String column, FieldType type, String test, Collection<?> values) {
    if (testable.get(column) == type) {
      tests.add(quoted(column) + " " + test);
      parameters.addAll(values);
    }
  }

  private String sql() {
    String columns =
        wanted.isEmpty()
            ? "1"
            : wanted.keySet().stream().map(PhoenixTable::quoted).collect(Collectors.joining(", "));
    return "SELECT "
        + columns
        + " FROM "
        + name
        + (tests.isEmpty() ? "" : " WHERE " + String.join(" AND ", tests));
  }

  private Row toRow(ResultSet rows) throws SQLException {
    Row row = new Row();
    int position = 1;
    for (Slot slot : wanted.values()) {
      row.set(slot.index(), SqlType.widen(rows.getObject(position++)));
    }
    return row;
  }

  /** Phoenix's names cannot hold a quote. */
  private static String quoted(String column) {
    return '"' + column + '"';
  }
}
