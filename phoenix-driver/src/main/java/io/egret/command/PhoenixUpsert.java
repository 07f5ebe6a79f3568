package io.egret.command;

import io.egret.function.Use;
import io.egret.function.Value;
import io.egret.plan.Execution;
import io.egret.plan.PhoenixTable;
import io.egret.plan.PlannedQuery;
import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.SqlType;
import io.egret.row.Term;
import io.egret.sql.Command;
import io.egret.sql.SqlError;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a query of EventSets to a plain Phoenix table, under the connection's commit mode. */
final class PhoenixUpsert {
  private static final int ROWS_PER_BATCH = 1_000;

  private PhoenixUpsert() {}

  static long run(Command.Insert insert, PlannedQuery source, Execution execution) {
    PhoenixTable.require(insert.table(), execution);
    String columns =
        insert.columns().stream()
            .map(name -> name.place().text())
            .collect(Collectors.joining(", "));
    String sql =
        "UPSERT INTO %s %s VALUES (%s)"
            .formatted(
                insert.table().place().text(),
                columns.isEmpty() ? "" : "(" + columns + ")",
                String.join(", ", Collections.nCopies(source.columns().size(), "?")));
    return SqlError.unchecked(
        () -> {
          try (PreparedStatement upsert = execution.session().phoenix().prepareStatement(sql)) {
            return copy(
                source,
                fitted(
                    source.columns(),
                    upsert.getParameterMetaData(),
                    execution.use(insert.table().place())),
                upsert);
          }
        });
  }

  private static List<Term> fitted(List<Value> values, ParameterMetaData targets, Use use)
      throws SQLException {
    List<Term> terms = new ArrayList<>();
    for (Value value : values) {
      int position = terms.size() + 1;

      String name = targets.getParameterTypeName(position);
      Term term = use.as(SqlType.widest(name, targets.getParameterType(position)), value);
      terms.add(
          term.map(term.type(), any -> any instanceof Instant time ? asJdbc(time, name) : any));
    }
    return terms;
  }

  /** Phoenix's DATE and TIME hold milliseconds, but refuse a Timestamp that has any. */
  private static Object asJdbc(Instant time, String type) {
    return type.endsWith("TIMESTAMP") ? Timestamp.from(time) : new Date(time.toEpochMilli());
  }

  private static long copy(PlannedQuery source, List<Term> terms, PreparedStatement upsert)
      throws SQLException {
    long count = 0;
    try (Rows rows = source.rows().get()) {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        for (int i = 0; i < terms.size(); i++) {
          upsert.setObject(i + 1, terms.get(i).evaluate(row));
        }
        upsert.addBatch();
        if (++count % ROWS_PER_BATCH == 0) {
          upsert.executeBatch();
        }
      }
    }
    upsert.executeBatch();
    return count;
  }
}
