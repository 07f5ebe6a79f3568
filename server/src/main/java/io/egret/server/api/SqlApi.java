package io.egret.server.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.egret.event.EventId;
import io.egret.event.Reserved;
import io.egret.server.http.ClientSocket;
import io.egret.server.http.HttpError;
import io.egret.server.http.JsonBody;
import io.egret.server.http.Protocol;
import io.egret.server.http.Request;
import io.egret.server.http.RequestLogin;
import io.egret.server.http.Route;
import io.egret.server.result.Printer;
import io.egret.server.result.ResultReader;
import io.egret.server.result.TailQuery;
import io.egret.server.session.UserSession;
import io.egret.store.StoredSet;
import io.egret.store.client.Workers;
import io.egret.store.read.Arrivals;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;

/**
 * Serves {@code POST /v1/sql} and {@code POST /v1/tail}, which stream rows until they end or the
 * client disconnects.
 */
public final class SqlApi implements Protocol {
  /** Bounds queries and tails, so that they leave threads for the shippers. */
  private static final int MAX_STREAMS = 64;

  private static final Duration POLL = Duration.ofMillis(250);
  private static final int MAX_LAST_EVENTS = 10_000;

  private final Semaphore turns = new Semaphore(MAX_STREAMS);
  private final Workers workers;

  private interface Work {
    void run(Call call) throws IOException, SQLException;
  }

  private record Call(
      RequestLogin login,
      UserSession session,
      JsonBody body,
      ZoneId zone,
      java.sql.Connection connection,
      ClientSocket client,
      RowStream out) {}

  public SqlApi(Workers workers) {
    this.workers = workers;
  }

  @Override
  public String name() {
    return "sql";
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.post(
            "/v1/sql",
            request ->
                serve(
                    request,
                    Set.of("sql", "parameters", "zone", "timeout", "exact"),
                    request.headerHas("Accept", "text/csv"),
                    this::query)),
        Route.post(
            "/v1/tail",
            request ->
                serve(
                    request,
                    Set.of("set", "where", "last", "zone", "exact"),
                    false,
                    SqlApi::tail)));
  }

  @Override
  public boolean isAlsoUnderSet() {
    return false;
  }

  private void serve(Request request, Set<String> keys, boolean asCsv, Work work)
      throws IOException {
    UserSession session = request.requireLogin(Optional.empty());
    JsonBody body = JsonBody.of(request, keys);
    String zone = body.text("zone", "UTC");
    String timeout = Long.toString(body.count("timeout", Integer.MAX_VALUE));
    if (body.flag("exact") && asCsv) {
      throw new HttpError(HttpError.BAD_REQUEST, "exact is for JSON lines, not for CSV");
    }
    if (!turns.tryAcquire()) {
      throw new HttpError(
          HttpError.TOO_MANY_REQUESTS,
          MAX_STREAMS + " queries and tails are under way; try again shortly");
    }
    ClientSocket client = request.socket();
    RowStream out = new RowStream(request, asCsv);
    try (java.sql.Connection connection =
        session.connect(Map.of("zone", zone, "queryTimeout", timeout))) {
      session.run(
          () -> {
            work.run(
                new Call(request.login(), session, body, ZoneId.of(zone), connection, client, out));
            return true;
          });
    } catch (SQLException e) {
      out.fail(e);
    } finally {
      client.handBack();
      turns.release();
    }
  }

  private void query(Call call) throws IOException, SQLException {
    try (PreparedStatement statement =
        call.connection().prepareStatement(call.body().text("sql", null))) {
      bind(call.body().object().path("parameters"), statement);
      Closeable watch = workers.repeat(POLL, () -> cancelIfGone(call.client(), statement));
      try (watch) {
        if (statement.execute()) {
          ResultReader results = new ResultReader(statement.getResultSet(), call.zone());
          boolean more = results.rows().next();
          Printer printer = printerOf(call, results.labels(), results.types());
          for (; more; more = results.rows().next()) {
            printer.row(results.values());
            call.out().sendIfFull();
          }
        } else {
          printerOf(call, List.of("affected"), List.of("BIGINT"))
              .row(
                  Collections.singletonList(
                      BigDecimal.valueOf(Math.max(0, statement.getUpdateCount()))));
        }
      }
      List<String> warnings = new ArrayList<>();
      for (SQLWarning warning = statement.getWarnings();
          warning != null;
          warning = warning.getNextWarning()) {
        warnings.add(String.valueOf(warning.getMessage()));
      }
      call.out().warn(warnings);
      call.out().send();
    }
  }

  private static Printer printerOf(Call call, List<String> labels, List<String> types)
      throws IOException {
    return call.body().flag("exact")
        ? call.out().exactPrinter(labels, types)
        : call.out().printer(labels);
  }

  private static void tail(Call call) throws IOException, SQLException {
    String name = call.body().text("set", null);
    int last = (int) call.body().count("last", MAX_LAST_EVENTS);
    boolean isExact = call.body().flag("exact");
    StoredSet set =
        call.session()
            .withStore(store -> store.find(name))
            .orElseThrow(() -> new HttpError(HttpError.NOT_FOUND, "There is no EventSet " + name));
    Arrivals arrivals = set.watch();
    TailQuery query =
        new TailQuery(
            call.connection(), set.name(), call.body().text("where", "TRUE"), call.zone());
    TailQuery.Sink sink =
        (id, columns) -> {
          Map<String, Object> line = isExact ? exactOf(id, columns) : columns;
          call.out().printer(List.copyOf(line.keySet())).row(new ArrayList<>(line.values()));
          call.out().sendIfFull();
        };
    query.forLast(last, sink);
    query.follow(arrivals, sink, new TailClient(call));
  }

  private record TailClient(Call call) implements TailQuery.Client {
    @Override
    public boolean flush() throws IOException {
      if (call.client().isClosed()) {
        return false;
      }
      call.out().send();
      return true;
    }

    @Override
    public void checkLogin() throws IOException, SQLException {
      if (!call.login().isStillLoggedIn(call.session())) {
        throw new SQLException("The login has ended", "28000");
      }
    }

    @Override
    public void warn(String message) throws IOException {
      call.out().warn(List.of(message));
    }
  }

  /** An event's columns with numbers as strings, plus its stream, seq and key. */
  private static Map<String, Object> exactOf(EventId id, Map<String, Object> columns) {
    Map<String, Object> line = new LinkedHashMap<>(columns);
    line.replaceAll(
        (name, value) -> value instanceof BigDecimal ? ResultReader.text(value) : value);
    line.put(Reserved.STREAM, Long.toString(id.stream()));
    line.put(Reserved.SEQ, Long.toString(id.seq()));
    line.put(Reserved.KEY, id.key());
    return line;
  }

  private static void cancelIfGone(ClientSocket client, Statement statement) throws IOException {
    try {
      if (client.isClosed() && !statement.isClosed()) {
        statement.cancel();
      }
    } catch (SQLException e) {
      throw new IOException("The query of a client that has gone could not be cancelled", e);
    }
  }

  private static void bind(JsonNode parameters, PreparedStatement statement)
      throws SQLException, HttpError {
    if (!parameters.isArray() && !parameters.isMissingNode() && !parameters.isNull()) {
      throw new HttpError(HttpError.BAD_REQUEST, "parameters is an array, with a value for each ?");
    }
    for (int i = 0; i < parameters.size(); i++) {
      JsonNode value = parameters.get(i);
      switch (value.getNodeType()) {
        case STRING -> statement.setString(i + 1, value.textValue());
        case BOOLEAN -> statement.setBoolean(i + 1, value.booleanValue());
        case NULL -> statement.setNull(i + 1, Types.NULL);
        case NUMBER ->
            statement.setObject(
                i + 1,
                value.isIntegralNumber() && value.canConvertToLong()
                    ? (Object) value.longValue()
                    : numberOf(value));
        default ->
            throw new HttpError(
                HttpError.BAD_REQUEST, "A parameter is a string, a number, true, false or null");
      }
    }
  }

  /** A DECIMAL has 38 digits, and would take gigabytes to spell out 1e999999999. */
  private static Object numberOf(JsonNode value) {
    BigDecimal exact = value.decimalValue();
    return exact.precision() + Math.abs((long) exact.scale()) <= 38
        ? exact
        : (Object) exact.doubleValue();
  }
}
