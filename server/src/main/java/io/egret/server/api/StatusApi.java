package io.egret.server.api;

import io.egret.server.http.HealthProbe;
import io.egret.server.http.Metrics;
import io.egret.server.http.Protocol;
import io.egret.server.http.Request;
import io.egret.server.http.Route;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** {@code /v1/health} and {@code /metrics}, which need no login. */
public record StatusApi(HealthProbe health, Metrics metrics) implements Protocol {
  @Override
  public String name() {
    return "status";
  }

  @Override
  public List<Route> routes() {
    return List.of(
        health.route("/v1/health", request -> request.replyJson(200, Map.of("status", "ok"))),
        Route.get("/metrics", metrics::reply));
  }

  @Override
  public boolean isAlsoUnderSet() {
    return false;
  }

  @Override
  public void replyError(Request request, int status, String message) throws IOException {
    request.replyJson(status, Map.of("status", "unavailable", "error", message));
  }
}
