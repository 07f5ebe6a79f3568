package io.egret.server.shipper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.ingest.LoadOptions;
import io.egret.ingest.RecordLoad;
import io.egret.ingest.RecordSink;
import io.egret.ingest.ShippedRecord;
import io.egret.ingest.report.LoadCounts;
import io.egret.server.http.HealthProbe;
import io.egret.server.http.HttpError;
import io.egret.server.http.Metrics;
import io.egret.server.http.Protocol;
import io.egret.server.http.Request;
import io.egret.server.http.Route;
import io.egret.server.wire.JsonCursor;
import io.egret.timestamp.TimestampResolver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Splunk's HTTP Event Collector. */
public record SplunkHec(HealthProbe health, Metrics metrics) implements Protocol {
  private static final String ROOT = "/services/collector";
  private static final int INVALID_DATA = 6;

  /** The parts of one event's envelope. */
  private static final class Envelope {
    final Map<String, String> metadata = new HashMap<>();
    boolean hasEvent;
    boolean hasFields;
  }

  @Override
  public String name() {
    return "splunk";
  }

  @Override
  public List<Route> routes() {
    List<Route> routes = new ArrayList<>(List.of(Route.post(ROOT, this::events)));
    for (String version : List.of("", "/1.0")) {
      routes.add(Route.post(ROOT + "/event" + version, this::events));
      routes.add(Route.post(ROOT + "/raw" + version, this::raw));
      routes.add(
          health.route(
              ROOT + "/health" + version,
              request -> request.replyJson(200, Map.of("text", "HEC is healthy", "code", 17))));
    }
    // Splunk's logging driver for Docker asks this before it starts a container.
    routes.add(new Route(Set.of("OPTIONS"), ROOT + "/event/1.0", request -> request.reply(200)));
    return routes;
  }

  @Override
  public void replyError(Request request, int status, String message) throws IOException {
    int code =
        switch (status) {
          case HttpError.UNAUTHORIZED -> request.header("Authorization").isEmpty() ? 2 : 3;
          case HttpError.FORBIDDEN -> 4;
          case HttpError.TOO_MANY_REQUESTS, HttpError.UNAVAILABLE -> 9;
          default -> INVALID_DATA;
        };
    request.replyJson(status, Map.of("text", message, "code", code));
  }

  /**
   * Objects in a row, or an array of them. The defaults are for the metadata that an event lacks.
   */
  static boolean decode(
      byte[] body, Map<String, String> defaults, UnaryOperator<String> sets, RecordSink sink)
      throws IOException {
    JsonCursor json = new JsonCursor(body, 0, body.length);
    while (json.nextValue()) {
      if (json.isArray()) {
        json.elements(() -> readEvent(body, json, defaults, sets, sink));
      } else {
        readEvent(body, json, defaults, sets, sink);
      }
    }
    json.finish();
    return true;
  }

  private static void readEvent(
      byte[] body,
      JsonCursor json,
      Map<String, String> defaults,
      UnaryOperator<String> sets,
      RecordSink sink)
      throws IOException {
    ShippedRecord record = sink.next();
    Envelope envelope = new Envelope();
    envelope.metadata.putAll(defaults);
    json.members(
        key -> {
          switch (key) {
            case "event" -> envelope.hasEvent = readMessage(body, json, record);
            case "fields" -> envelope.hasFields = readFields(body, json, record);
            case "time", "host", "source", "sourcetype", "index" ->
                envelope.metadata.compute(key, unlessEmpty(json.scalar()));
            default -> {}
          }
        });
    String time = envelope.metadata.get("time");
    OptionalLong micros =
        time == null ? OptionalLong.of(TimestampResolver.NO_TIME) : EpochTimes.ofEpoch(time);
    // A metric has only its fields.
    if (micros.isEmpty() || !(envelope.hasEvent || envelope.hasFields)) {
      sink.refuse(micros.isEmpty() ? "time is no number" : "event is missing or blank");
      return;
    }
    record.time(micros.getAsLong());
    record.host(envelope.metadata.get("host"));
    record.source(envelope.metadata.getOrDefault("source", "splunk"));
    record.sourceType(envelope.metadata.get("sourcetype"));
    record.set(sets.apply(envelope.metadata.getOrDefault("index", "")));
    sink.add();
  }

  private static BiFunction<String, @Nullable String, @Nullable String> unlessEmpty(String value) {
    return (key, before) -> value.isEmpty() ? before : value;
  }

  private static boolean readMessage(byte[] body, JsonCursor json, ShippedRecord record)
      throws IOException {
    if (json.isObject()) {
      record.document(body, json.offset(), json.skip());
    } else if (json.isArray()) {
      record.line(body, json.offset(), json.skip());
    } else {
      record.line(json.scalar());
      return !json.scalar().isEmpty();
    }
    return true;
  }

  private static boolean readFields(byte[] body, JsonCursor json, ShippedRecord record)
      throws IOException {
    if (!json.isObject()) {
      return false;
    }
    json.members(
        name -> {
          if (json.isArray() || json.isObject()) {
            int from = json.offset();
            record.value(name, new String(body, from, json.skip() - from, UTF_8));
          } else if (json.isString()) {
            record.text(name, json.scalar());
          } else {
            record.value(name, json.scalar());
          }
        });
    return true;
  }

  private void events(Request request) throws IOException {
    Delivery delivery = Delivery.of(request, name(), metrics);
    byte[] body = request.body();
    if (body.length == 0) {
      request.replyJson(HttpError.BAD_REQUEST, Map.of("text", "No data", "code", 5));
      return;
    }
    Map<String, String> defaults = new HashMap<>();
    List.of("time", "source", "sourcetype", "index")
        .forEach(name -> request.parameter(name).ifPresent(value -> defaults.put(name, value)));
    Map<String, String> sets = new HashMap<>();
    RecordLoad.Outcome<Boolean> outcome =
        delivery.store(
            RecordLoad.Content.LOGS,
            delivery.setFor(""),
            body,
            sink ->
                decode(
                    body, defaults, index -> sets.computeIfAbsent(index, delivery::setFor), sink));
    if (!outcome.denied().isEmpty()) {
      request.replyJson(
          HttpError.BAD_REQUEST,
          Map.of(
              "text", "partial write: " + String.join("; ", outcome.denied().values()), "code", 7));
      return;
    }
    Delivery.requireWhole(outcome);
    succeed(request);
  }

  private void raw(Request request) throws IOException {
    Delivery delivery = Delivery.of(request, name(), metrics);
    LoadOptions.Builder options = delivery.options();
    Optional<String> type = request.parameter("sourcetype");
    if (type.isPresent()
        && request.parameter("datatype").isEmpty()
        && delivery
            .session()
            .withStore(store -> store.datatypes().resolve(type.get()))
            .isPresent()) {
      options.datatype(type.get());
    } else {
      type.ifPresent(name -> options.field("sourcetype", name));
    }
    LoadCounts counts =
        delivery.storeAsFile(
            delivery.setFor(request.parameter("index").orElse("")), options.build());
    if (counts.refusals().count() > 0) {
      throw new HttpError(
          HttpError.BAD_REQUEST, "partial write: " + counts.refusals().first().get(0).text());
    }
    succeed(request);
  }

  private static void succeed(Request request) throws IOException {
    request.replyJson(200, Map.of("text", "Success", "code", 0));
  }
}
