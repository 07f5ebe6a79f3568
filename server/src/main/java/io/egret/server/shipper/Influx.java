package io.egret.server.shipper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.ingest.RecordLoad;
import io.egret.server.auth.Credentials;
import io.egret.server.http.HealthProbe;
import io.egret.server.http.HttpError;
import io.egret.server.http.Metrics;
import io.egret.server.http.Protocol;
import io.egret.server.http.Request;
import io.egret.server.http.Route;
import io.egret.server.session.UserSession;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Serves InfluxDB's write routes of versions 1 and 2, and the health checks that its clients make
 * first.
 */
public record Influx(HealthProbe health, Metrics metrics) implements Protocol {
  /** Nanoseconds in each unit, as either version spells it. */
  private static final Map<String, Long> PRECISIONS =
      Map.of(
          "n",
          1L,
          "ns",
          1L,
          "u",
          1_000L,
          "us",
          1_000L,
          "µ",
          1_000L,
          "ms",
          1_000_000L,
          "s",
          1_000_000_000L,
          "m",
          60_000_000_000L,
          "h",
          3_600_000_000_000L);

  @Override
  public String name() {
    return "influx";
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.post("/write", request -> write(request, request.parameter("db").orElse(""))),
        // Version 1.8 takes database/policy for a bucket.
        Route.post(
            "/api/v2/write",
            request ->
                write(
                    request,
                    StringUtils.substringBefore(request.parameter("bucket").orElse(""), "/"))),
        Route.get(
            "/ping",
            request -> {
              request.setHeader("X-Influxdb-Version", "1.8.10");
              request.reply(204);
            }),
        health.route(
            "/health",
            request -> request.replyJson(200, Map.of("name", "egret", "status", "pass"))),
        new Route(Set.of("GET", "POST"), "/query", Influx::query));
  }

  /** With the keys of both versions. */
  @Override
  public void replyError(Request request, int status, String message) throws IOException {
    String code =
        switch (status) {
          case HttpError.UNAUTHORIZED -> "unauthorized";
          case HttpError.FORBIDDEN -> "forbidden";
          case HttpError.TOO_LARGE -> "request too large";
          case HttpError.TOO_MANY_REQUESTS -> "too many requests";
          case HttpError.UNAVAILABLE -> "unavailable";
          default -> "invalid";
        };
    request.replyJson(status, Map.of("error", message, "code", code, "message", message));
  }

  private void write(Request request, String database) throws IOException {
    Delivery delivery = new Delivery(request, logIn(request), name(), metrics);
    Long unit = PRECISIONS.get(request.parameter("precision").orElse("ns"));
    if (unit == null) {
      throw new HttpError(HttpError.BAD_REQUEST, "precision is ns, us, ms, s, m or h");
    }
    byte[] body = request.body();
    Delivery.requireWhole(
        delivery.store(
            RecordLoad.Content.METRICS,
            delivery.setFor(database),
            body,
            sink -> new InfluxLines(body, unit).decode(sink)));
    request.reply(204);
  }

  /** Telegraf creates its database first. A set is made by its first write. */
  private static void query(Request request) throws IOException {
    UserSession unused = logIn(request);
    String query =
        request.parameter("q").isPresent()
            ? request.parameter("q").get()
            : new String(request.body(), UTF_8);
    if (!Pattern.compile("(?i)(?:^|q=)\\s*CREATE(?:\\s|\\+|%20)+DATABASE")
        .matcher(StringUtils.left(query, 1_000))
        .find()) {
      throw new HttpError(HttpError.BAD_REQUEST, "Egret speaks no InfluxQL; send SQL to /v1/sql");
    }
    request.replyJson(200, Map.of("results", List.of(Map.of("statement_id", 0))));
  }

  private static UserSession logIn(Request request) throws IOException {
    return request.requireLogin(
        request
            .parameter("p")
            .map(password -> new Credentials(request.parameter("u").orElse(""), password)));
  }
}
