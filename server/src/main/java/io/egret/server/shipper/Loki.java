package io.egret.server.shipper;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.ingest.RecordLoad;
import io.egret.ingest.RecordSink;
import io.egret.ingest.ShippedRecord;
import io.egret.server.http.HealthProbe;
import io.egret.server.http.Metrics;
import io.egret.server.http.Protocol;
import io.egret.server.http.Request;
import io.egret.server.http.Route;
import io.egret.server.wire.Fields;
import io.egret.server.wire.JsonCursor;
import io.egret.server.wire.Message;
import io.egret.server.wire.MessageReader;
import io.egret.time.Micros;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hbase.thirdparty.com.google.common.math.LongMath;
import org.apache.hbase.thirdparty.com.google.common.primitives.Longs;

/**
 * Serves Loki's push API, in JSON or snappy-compressed protobuf. A Loki stream's labels become
 * fields of its lines.
 */
public record Loki(HealthProbe health, Metrics metrics) implements Protocol {
  @Override
  public String name() {
    return "loki";
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.post("/loki/api/v1/push", this::push),
        health.route("/ready", request -> request.replyText(200, "ready")));
  }

  @Override
  public void replyError(Request request, int status, String message) throws IOException {
    request.replyText(status, message);
  }

  static boolean decodeJson(byte[] body, RecordSink sink) throws IOException {
    JsonCursor json = new JsonCursor(body, 0, body.length);
    json.nextValue();
    boolean[] hasStreams = {false};
    json.members(
        key -> {
          if (key.equals("streams")) {
            hasStreams[0] = true;
            json.elements(() -> readStream(body, json, sink));
          }
        });
    if (!hasStreams[0] || json.nextValue()) {
      throw new IOException("The body is not one JSON object with \"streams\"");
    }
    json.finish();
    return true;
  }

  static boolean decodeProtobuf(byte[] body, RecordSink sink) throws IOException {
    Message.of(body, false)
        .forEach(
            Fields.UNNAMED,
            1,
            request -> {
              Message stream = request.message();
              StringBuilder text = new StringBuilder();
              stream.forEach(Fields.UNNAMED, 1, in -> text.append(in.string()));
              Labels labels = LokiLabels.parse(text.toString());
              stream.forEach(
                  Fields.UNNAMED,
                  2,
                  in -> {
                    if (labels == null) {
                      sink.refuse("its labels are not of the form {a=\"b\"}");
                    } else {
                      readEntry(in, begin(labels, sink));
                      sink.add();
                    }
                  });
            });
    return true;
  }

  private void push(Request request) throws IOException {
    Delivery delivery = Delivery.of(request, name(), metrics);
    // Loki takes all but JSON for protobuf, but curl's default type means that none was chosen.
    boolean isJson =
        request.headerHas("Content-Type", "json")
            || request.headerHas("Content-Type", "urlencoded");
    byte[] body = isJson ? request.body() : request.snappyBody();
    Delivery.requireWhole(
        delivery.store(
            RecordLoad.Content.LOGS,
            delivery.setFor(""),
            body,
            sink -> isJson ? decodeJson(body, sink) : decodeProtobuf(body, sink)));
    request.reply(204);
  }

  private static void readStream(byte[] body, JsonCursor json, RecordSink sink) throws IOException {
    Labels labels = new Labels();
    // The lines may come before their labels.
    int[] values = {0, 0};
    json.members(
        key -> {
          if (key.equals("stream")) {
            json.members(name -> labels.put(name, json.scalar(), json.isString()));
          } else if (key.equals("values") && json.isArray()) {
            values[0] = json.offset();
            values[1] = json.skip();
          }
        });
    JsonCursor lines = new JsonCursor(body, values[0], values[1]);
    if (lines.nextValue()) {
      lines.elements(() -> readLine(body, lines, labels, sink));
    }
    lines.finish();
  }

  /** Such as {@code ["1717488000000000000", "paid", {"trace": "ab12"}]}. */
  private static void readLine(byte[] body, JsonCursor json, Labels labels, RecordSink sink)
      throws IOException {
    ShippedRecord record = begin(labels, sink);
    List<String> texts = new ArrayList<>(2);
    if (json.isArray()) {
      json.elements(
          () -> {
            if (texts.size() < 2) {
              if (json.isObject() || json.isArray()) {
                int from = json.offset();
                texts.add(new String(body, from, json.skip() - from, UTF_8));
              } else {
                texts.add(json.scalar());
              }
            } else if (json.isObject()) {
              json.members(name -> record.text(name, json.scalar()));
            }
          });
    }
    Long nanos = texts.size() < 2 ? null : Longs.tryParse(texts.get(0));
    if (nanos == null) {
      sink.refuse("an entry is a time in nanoseconds and a line");
      return;
    }
    record.time(EpochTimes.ofNanos(nanos));
    record.line(texts.get(1));
    sink.add();
  }

  private static void readEntry(MessageReader in, ShippedRecord record) throws IOException {
    in.enter();
    for (int field = in.next(Fields.UNNAMED); field != 0; field = in.next(Fields.UNNAMED)) {
      switch (field) {
        case 1 -> record.time(readTime(in));
        case 2 -> record.line(in.string());
        case 3 -> PrometheusWrite.readLabel(in, record::text);
        default -> {}
      }
    }
  }

  private static long readTime(MessageReader in) throws IOException {
    long seconds = 0;
    int nanos = 0;
    in.enter();
    for (int field = in.next(Fields.UNNAMED); field != 0; field = in.next(Fields.UNNAMED)) {
      seconds = field == 1 ? in.varint() : seconds;
      nanos = field == 2 ? (int) in.varint() : nanos;
    }
    return LongMath.saturatedAdd(
        EpochTimes.scaled(seconds, Micros.PER_SECOND), Math.max(0, nanos) / 1_000);
  }

  private static ShippedRecord begin(Labels labels, RecordSink sink) {
    ShippedRecord record = sink.next();
    labels.addTo(record);
    String source = labels.first("filename", "service_name", "job", "app");
    if (source != null) {
      record.source(source);
    }
    return record;
  }
}
