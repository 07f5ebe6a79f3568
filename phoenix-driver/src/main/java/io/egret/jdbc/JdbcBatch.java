package io.egret.jdbc;

import io.egret.command.Commands;
import io.egret.session.Execution;
import io.egret.session.FieldTypeChanged;
import io.egret.sql.Command;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * Runs a JDBC batch. Consecutive {@code INSERT ... VALUES} statements share their catalog look-ups
 * and one flush.
 */
final class JdbcBatch {
  private final Supplier<Execution> executions;
  private final Statement phoenix;
  private final List<Long> counts = new ArrayList<>();
  private Execution execution;
  private Commands commands;
  private int durable;

  JdbcBatch(Supplier<Execution> executions, Statement phoenix) {
    this.executions = executions;
    this.phoenix = phoenix;
    this.execution = executions.get();
    this.commands = new Commands(execution);
  }

  /**
   * Stops at the first failure, whose update counts are those of the statements that took effect.
   */
  long[] run(List<BoundStatement> statements) throws SQLException {
    try {
      boolean forEgret =
          SqlError.checked(() -> statements.stream().anyMatch(bound -> bound.isFor(commands)));
      return forEgret ? runInTurn(statements) : runInPhoenix(statements);
    } finally {
      execution.close();
    }
  }

  /** As one batch of Phoenix's, which commits once. */
  private long[] runInPhoenix(List<BoundStatement> statements) throws SQLException {
    Statement holder = phoenix;
    try {
      for (BoundStatement bound : statements) {
        holder = bound.batchInPhoenix(phoenix);
      }
      return Arrays.stream(holder.executeBatch()).asLongStream().toArray();
    } finally {
      holder.clearBatch();
    }
  }

  private long[] runInTurn(List<BoundStatement> statements) throws SQLException {
    try {
      return SqlError.checked(
          () -> {
            try {
              for (BoundStatement bound : statements) {
                add(bound);
              }
            } finally {
              flush();
            }
            return durableCounts();
          });
    } catch (SQLException e) {
      throw new BatchUpdateException(
          "Entry " + (durable + 1) + " of the batch failed: " + e.getMessage(),
          e.getSQLState(),
          e.getErrorCode(),
          durableCounts(),
          e);
    }
  }

  private void add(BoundStatement bound) throws SQLException {
    Command command = bound.isFor(commands) ? bound.read() : null;
    if (command instanceof Command.Insert insert && insert.query() == null) {
      counts.add(commands.update(command));
      return;
    }
    flush();
    long count =
        command == null
            ? bound.runInPhoenix(phoenix).getUpdateCount()
            : command.givesRows() ? -1 : update(command);
    if (count < 0) {
      throw SqlErrorCode.MISUSE.error("A batch cannot hold a query; run it with executeQuery");
    }
    counts.add(count);
    flush();
  }

  private long update(Command command) {
    for (int starts = 1; ; starts++) {
      try {
        if (starts == Execution.MAX_STARTS) {
          execution.commitToTypes();
        }
        return commands.update(command);
      } catch (FieldTypeChanged e) {
        flush();
      }
    }
  }

  /** Also forgets the catalog, which the next statement must see as it is by then. */
  private void flush() {
    int pending = counts.size();
    // Should the flush fail, its statements must not count, even after a later one.
    List<Long> flushed = List.copyOf(counts.subList(durable, pending));
    counts.subList(durable, pending).clear();
    commands.close();
    counts.addAll(flushed);
    durable = pending;
    execution.close();
    execution = executions.get();
    commands = new Commands(execution);
  }

  private long[] durableCounts() {
    return counts.stream().mapToLong(Long::longValue).toArray();
  }
}
