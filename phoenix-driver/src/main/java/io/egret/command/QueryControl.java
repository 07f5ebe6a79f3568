package io.egret.command;

import io.egret.engine.vector.Type;
import io.egret.session.Execution;
import io.egret.session.RunningQueries;
import io.egret.sql.SourceLocation;
import io.egret.sql.SqlError;
import io.egret.sql.SqlErrorCode;
import io.egret.store.access.Superusers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs SHOW QUERIES and KILL QUERY. A superuser sees all the queries in this process, and other
 * users see their own.
 */
record QueryControl(Execution execution) {
  PreparedQuery list() {
    List<List<?>> rows =
        visible()
            .<List<?>>map(
                query ->
                    List.of(
                        query.id(),
                        query.user(),
                        query.started(),
                        Duration.between(query.started(), Instant.now()).toMillis(),
                        query.memory().used(),
                        query.sql()))
            .toList();
    return PreparedQuery.of(
        List.of("id", "user", "started", "elapsed_ms", "memory", "query"),
        Map.of(
            "id",
            Type.BIGINT,
            "started",
            Type.TIMESTAMP,
            "elapsed_ms",
            Type.BIGINT,
            "memory",
            Type.BIGINT),
        rows);
  }

  /** Another user's query looks like one that has ended. */
  void kill(String id, SourceLocation location) {
    visible()
        .filter(query -> Long.toString(query.id()).equals(id))
        .findFirst()
        .orElseThrow(
            () ->
                SqlErrorCode.UNKNOWN_QUERY.at(
                    location,
                    "There is no query " + id + "; SHOW QUERIES lists those that you may end"))
        .kill();
  }

  private Stream<RunningQueries.Entry> visible() {
    RunningQueries.Entry own = execution.entry();
    boolean seesAll =
        SqlError.unchecked(
            () -> Superusers.mayUseThisProcess(execution.session().store().connection()));
    return execution.session().queries().list().stream()
        .filter(query -> query.id() != own.id() && (seesAll || query.user().equals(own.user())));
  }
}
