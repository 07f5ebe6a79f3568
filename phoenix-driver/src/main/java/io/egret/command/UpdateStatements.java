package io.egret.command;

import io.egret.analyzer.AnalyzedQuery;
import io.egret.analyzer.Analyzer;
import io.egret.analyzer.type.Value;
import io.egret.block.batch.EventBatch;
import io.egret.engine.expression.Expression;
import io.egret.engine.operator.Operator;
import io.egret.engine.vector.Batch;
import io.egret.event.Reserved;
import io.egret.eventsets.Cursor;
import io.egret.execution.PlanExecutor;
import io.egret.session.Execution;
import io.egret.sql.Command;
import io.egret.sql.Expr;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.store.StoredSet;
import io.egret.store.read.Cursors;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Runs UPDATE and DELETE. It sends the store each event's identity with its new values already
 * computed, so applying a change is idempotent, even for {@code n = n + 1}.
 */
record UpdateStatements(Execution execution, Analyzer analyzer, PlanExecutor executor) {
  long run(Command.Change change) {
    SourceLocation location = change.table().location();
    StoredSet set =
        execution
            .find(change.table())
            .orElseThrow(
                () ->
                    SqlErrorCode.UNSUPPORTED.at(
                        location,
                        location.text() + " is no EventSet, so this statement cannot read one"));
    long count = changeEvents(change, set, columnsOf(change, set));
    if (count > 0 && execution.isCancelled()) {
      execution.warn(
          "The statement had begun to change events when it was to be stopped, so it was finished");
    }
    return count;
  }

  private long changeEvents(Command.Change change, StoredSet set, List<String> columns) {
    try {
      return SqlErrorCode.BAD_VALUE.guard(
          change.table().location(),
          () -> set.change(Set.copyOf(columns), () -> read(change, set, columns)));
    } catch (SqlError e) {
      throw SqlErrorCode.CANCELLED.state().equals(e.toSqlException().getSQLState())
          ? SqlErrorCode.CANCELLED.error(e.getMessage() + ", and changed nothing")
          : e;
    }
  }

  /**
   * Plans and runs the query that finds the events. It is called only after earlier changes to the
   * set have finished, since one of them may have changed a field's type.
   */
  private Cursor<EventBatch> read(Command.Change change, StoredSet set, List<String> columns) {
    execution.readLatestOf(set);
    AnalyzedQuery query = analyzer.inner(change.events());
    List<Expression> outputs = new ArrayList<>();
    for (Value value : query.columns()) {
      outputs.add(
          outputs.size() < UpdateConverter.FIRST_VALUE
              ? value.expression()
              : analyzer.coercions(change.table().location()).asText(value));
    }
    Operator batches = executor.open(query.plan(), outputs);
    UpdateConverter converter = new UpdateConverter(columns);
    return Cursors.of(
        () -> {
          Batch batch = batches.next();
          return batch == null ? null : converter.convert(batch);
        },
        batches::close);
  }

  private List<String> columnsOf(Command.Change change, StoredSet set) {
    List<String> columns = new ArrayList<>();
    for (Expr.Name name : change.columns()) {
      String column = InsertConverter.columnNamed(name, set, execution);
      if (column.equals(Reserved.TIME)
          || InsertConverter.isComputed(column)
          || set.options().keyFields().contains(column)) {
        throw SqlErrorCode.BAD_VALUE.at(
            name.location(),
            column
                + " is part of an event's identity, and cannot be updated; INSERT the events anew and DELETE the old ones");
      }
      if (columns.contains(column)) {
        throw SqlErrorCode.AMBIGUOUS_COLUMN.at(
            name.location(), "The column " + column + " is given twice");
      }
      columns.add(column);
    }
    return columns;
  }
}
