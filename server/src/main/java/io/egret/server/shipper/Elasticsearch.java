package io.egret.server.shipper;

import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.core.JsonGenerator;
import io.egret.ingest.RecordLoad;
import io.egret.ingest.RecordSink;
import io.egret.ingest.ShippedRecord;
import io.egret.server.http.HealthProbe;
import io.egret.server.http.HttpError;
import io.egret.server.http.Metrics;
import io.egret.server.http.Protocol;
import io.egret.server.http.Request;
import io.egret.server.http.Route;
import io.egret.server.wire.JsonCursor;
import io.egret.text.ByteSearch;
import io.egret.text.Utf8;
import io.egret.time.Micros;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Serves Elasticsearch's {@code _bulk} API, and the fixed responses that its clients check before
 * they send.
 */
public record Elasticsearch(HealthProbe health, Metrics metrics) implements Protocol {
  private static final int CREATED = 201;

  /** The stream of the documents that have an {@code _id}. It is part of stored identities. */
  private static final long STREAM_OF_IDS = 0x646f63696473_0001L;

  private static final Map<String, Object> VERSION =
      Map.of(
          "number",
          "8.17.0",
          "build_flavor",
          "default",
          "build_type",
          "tar",
          "build_hash",
          "0",
          "build_date",
          "2024-12-11T00:00:00Z",
          "build_snapshot",
          false,
          "lucene_version",
          "9.12.0",
          "minimum_wire_compatibility_version",
          "7.17.0",
          "minimum_index_compatibility_version",
          "7.0.0");

  /** One action, with the reason why it is refused, if it is. */
  record Item(String action, String index, String id, @Nullable String refusal) {}

  @Override
  public String name() {
    return "elasticsearch";
  }

  @Override
  public List<Route> routes() {
    List<Route> routes = new ArrayList<>();
    routes.add(Route.post("/_bulk", this::bulk));
    routes.add(Route.post("/{index}/_bulk", this::bulk));
    routes.add(Route.post("/{index}/_doc", this::index));
    routes.add(
        fixed(
            "/",
            Map.of(
                "name",
                "egret",
                "cluster_name",
                "egret",
                "cluster_uuid",
                "egret",
                "version",
                VERSION,
                "tagline",
                "You Know, for Search")));
    routes.add(
        fixed(
            "/_license",
            Map.of("license", Map.of("uid", "egret", "type", "basic", "status", "active"))));
    routes.add(
        fixed(
            "/_xpack",
            Map.of("features", Map.of("ilm", Map.of("available", true, "enabled", true)))));
    routes.add(fixed("/_nodes/{rest}", Map.of("nodes", Map.of())));
    for (String path : List.of("/_cluster/health", "/_cat/health")) {
      routes.add(
          health.route(
              path,
              request -> reply(request, 200, Map.of("cluster_name", "egret", "status", "green"))));
    }
    // A set needs none of these, so each is said to exist already.
    for (String kind :
        List.of(
            "_ilm",
            "_index_template",
            "_component_template",
            "_template",
            "_data_stream",
            "_ingest")) {
      routes.add(
          new Route(
              Set.of("GET", "HEAD", "PUT", "POST"),
              "/" + kind + "/{rest}",
              request -> reply(request, 200, Map.of("acknowledged", true))));
    }
    return routes;
  }

  @Override
  public void replyError(Request request, int status, String message) throws IOException {
    reply(request, status, Map.of("error", errorOf(status, message), "status", status));
  }

  /** Each document goes to the set that {@code sets} gives for its index. */
  static List<Item> decode(
      byte[] body, String defaultIndex, UnaryOperator<String> sets, RecordSink sink)
      throws IOException {
    List<Item> items = new ArrayList<>();
    Item action = null;
    Item last = null;
    int lastFrom = 0;
    int lastEnd = 0;
    String set = "";
    for (int from = Utf8.skipByteOrderMark(body, 0, body.length), end;
        from < body.length;
        from = end + 1) {
      end = ByteSearch.indexOf(body, from, body.length, '\n');
      if (action == null && (end == from || (end == from + 1 && body[from] == '\r'))) {
        continue;
      }
      if (action != null) {
        String refusal =
            action.action().equals("update")
                ? refuse(sink, "Egret takes index and create, but not update")
                : add(body, from, end, action, set, sink);
        items.add(
            refusal == null
                ? action
                : new Item(action.action(), action.index(), action.id(), refusal));
        action = null;
        continue;
      }
      // Most bodies have one action line throughout.
      if (last == null || !Arrays.equals(body, from, end, body, lastFrom, lastEnd)) {
        Item read = actionOf(body, from, end, defaultIndex);
        set = last != null && last.index().equals(read.index()) ? set : sets.apply(read.index());
        last = read;
        lastFrom = from;
        lastEnd = end;
      }
      if (last.action().equals("delete")) {
        items.add(
            new Item(
                last.action(),
                last.index(),
                last.id(),
                refuse(sink, "Egret takes index and create; delete with SQL")));
      } else {
        action = last;
      }
    }
    if (action != null) {
      items.add(
          new Item(
              action.action(),
              action.index(),
              action.id(),
              refuse(sink, "the action has no document")));
    }
    return items;
  }

  private static Item actionOf(byte[] body, int from, int end, String defaultIndex)
      throws IOException {
    Map<String, String> parts = new HashMap<>();
    JsonCursor json = new JsonCursor(body, from, end);
    json.nextValue();
    json.members(
        action -> {
          parts.put("", action);
          json.members(
              key ->
                  parts.put(
                      key.equals("_index") || key.equals("_id") ? key : "other", json.scalar()));
        });
    json.finish();
    String action = parts.getOrDefault("", "");
    if (!Set.of("index", "create", "update", "delete").contains(action)) {
      throw new IOException(
          "The line at byte " + from + " is no action: index, create, update or delete");
    }
    return new Item(
        action,
        StringUtils.defaultIfEmpty(parts.get("_index"), defaultIndex),
        parts.getOrDefault("_id", ""),
        null);
  }

  private static @Nullable String add(
      byte[] body, int from, int end, Item action, String set, RecordSink sink) throws IOException {
    ShippedRecord record = sink.next();
    record.set(set);
    record.document(body, from, end);
    if (!action.index().isEmpty()) {
      record.source(action.index());
    }
    if (!action.id().isEmpty()) {
      // The hash includes the document, so that another document with the same id is not lost.
      record.identity(
          STREAM_OF_IDS,
          Hashing.xxh3_64()
                  .hashStream()
                  .putString(action.index())
                  .putString(action.id())
                  .putBytes(body, from, end - from)
                  .getAsLong()
              >>> 2);
    }
    return sink.add();
  }

  private static String refuse(RecordSink sink, String reason) throws IOException {
    sink.refuse(reason);
    return reason;
  }

  private void bulk(Request request) throws IOException {
    Delivery delivery = Delivery.of(request, name(), metrics);
    String index = request.pathPart("index").orElse("");
    byte[] body = request.body();
    RecordLoad.Outcome<List<Item>> outcome =
        delivery.store(
            RecordLoad.Content.LOGS,
            delivery.setFor(index),
            body,
            sink -> decode(body, index, delivery::setFor, sink));
    request.setHeader("X-Elastic-Product", "Elasticsearch");
    try (JsonGenerator json =
        Request.JSON.createGenerator(request.stream(200, "application/json"))) {
      json.writeStartObject();
      json.writeNumberField("took", (Micros.now() - request.received()) / 1_000);
      json.writeBooleanField("errors", outcome.refused() > 0 || !outcome.denied().isEmpty());
      json.writeArrayFieldStart("items");
      for (Item item : outcome.answer()) {
        write(
            item,
            outcome.denied().isEmpty() ? null : outcome.denied().get(delivery.setFor(item.index())),
            json);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
  }

  private void index(Request request) throws IOException {
    Delivery delivery = Delivery.of(request, name(), metrics);
    Item item = new Item("index", request.pathPart("index").orElseThrow(), "", null);
    String set = delivery.setFor(item.index());
    byte[] body = request.body();
    Delivery.requireWhole(
        delivery.store(
            RecordLoad.Content.LOGS,
            set,
            body,
            sink ->
                Optional.ofNullable(
                    add(
                        body,
                        Utf8.skipByteOrderMark(body, 0, body.length),
                        body.length,
                        item,
                        set,
                        sink))));
    reply(
        request,
        CREATED,
        Map.of(
            "_index",
            item.index(),
            "_id",
            "",
            "_version",
            1,
            "result",
            "created",
            "_shards",
            Map.of("total", 1, "successful", 1, "failed", 0)));
  }

  private static void write(Item item, @Nullable String denial, JsonGenerator json)
      throws IOException {
    int status =
        item.refusal() != null
            ? HttpError.BAD_REQUEST
            : denial != null ? HttpError.FORBIDDEN : CREATED;
    json.writeStartObject();
    json.writeObjectFieldStart(item.action());
    json.writeStringField("_index", item.index());
    if (!item.id().isEmpty()) {
      json.writeStringField("_id", item.id());
    }
    json.writeNumberField("status", status);
    String reason = item.refusal() != null ? item.refusal() : denial;
    if (reason == null) {
      json.writeStringField("result", "created");
    } else {
      json.writeObjectField("error", errorOf(status, reason));
    }
    json.writeEndObject();
    json.writeEndObject();
  }

  private static Map<String, String> errorOf(int status, String reason) {
    String type =
        switch (status) {
          case HttpError.UNAUTHORIZED, HttpError.FORBIDDEN -> "security_exception";
          case HttpError.TOO_MANY_REQUESTS, HttpError.UNAVAILABLE ->
              "es_rejected_execution_exception";
          default -> "illegal_argument_exception";
        };
    return Map.of("type", type, "reason", reason);
  }

  private static Route fixed(String path, Map<String, ?> answer) {
    return Route.get(path, request -> reply(request, 200, answer));
  }

  private static void reply(Request request, int status, Map<String, ?> answer) throws IOException {
    request.setHeader("X-Elastic-Product", "Elasticsearch");
    request.replyJson(status, answer);
  }
}
