package io.egret.command;

import io.egret.analyzer.AnalyzedQuery;
import io.egret.analyzer.TableResolver;
import io.egret.analyzer.type.Coercions;
import io.egret.analyzer.type.Value;
import io.egret.engine.expression.Expression;
import io.egret.engine.operator.RowCursor;
import io.egret.execution.PlanExecutor;
import io.egret.phoenix.PhoenixTable;
import io.egret.phoenix.PhoenixTypes;
import io.egret.session.Execution;
import io.egret.sql.Command;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Runs an UPSERT from a query of EventSets into a plain Phoenix table, under the connection's
 * commit mode.
 */
final class PhoenixUpsert {
  private static final int ROWS_PER_BATCH = 1_000;

  private PhoenixUpsert() {}

  static long run(
      Command.Insert insert, AnalyzedQuery source, Execution execution, PlanExecutor executor) {
    List<PhoenixTable.Column> unused = TableResolver.describe(insert.table(), execution);
    String columns =
        insert.columns().stream()
            .map(name -> name.location().text())
            .collect(Collectors.joining(", "));
    String sql =
        "UPSERT INTO %s %s VALUES (%s)"
            .formatted(
                insert.table().location().text(),
                columns.isEmpty() ? "" : "(" + columns + ")",
                String.join(", ", Collections.nCopies(source.columns().size(), "?")));
    return SqlError.unchecked(
        () -> {
          try (PreparedStatement upsert = execution.session().phoenix().prepareStatement(sql)) {
            ParameterMetaData targets = upsert.getParameterMetaData();
            Coercions coercions = new Coercions(execution, insert.table().location());
            List<String> types = new ArrayList<>();
            List<Expression> values = new ArrayList<>();
            for (Value value : source.columns()) {
              types.add(targets.getParameterTypeName(types.size() + 1));
              values.add(coercions.as(PhoenixTypes.widest(types.get(values.size())), value));
            }
            try (RowCursor rows = new RowCursor(executor.start(source.plan(), values))) {
              execution.commitToTypes();
              return copy(rows, types, upsert);
            }
          }
        });
  }

  private static long copy(RowCursor rows, List<String> types, PreparedStatement upsert)
      throws SQLException {
    long count = 0;
    long sent = 0;
    try {
      while (rows.next()) {
        for (int i = 0; i < types.size(); i++) {
          upsert.setObject(i + 1, PhoenixTypes.toParameter(rows.get(i), types.get(i)));
        }
        upsert.addBatch();
        if (++count % ROWS_PER_BATCH == 0) {
          upsert.executeBatch();
          sent = count;
        }
      }
      upsert.executeBatch();
      return count;
    } catch (SQLException | RuntimeException e) {
      if (upsert.getConnection().getAutoCommit()) {
        // Phoenix leaves the rows of a failed batch pending, for any later statement to commit.
        upsert.getConnection().rollback();
        if (sent > 0) {
          throw new SQLException(
              "The UPSERT failed with " + sent + " rows stored: " + e.getMessage(),
              SqlErrorCode.UNFINISHED.state(),
              e);
        }
      }
      throw e;
    }
  }
}
