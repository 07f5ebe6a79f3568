package io.egret.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.batch.EventBatch;
import io.egret.block.batch.RowWriter;
import io.egret.datatype.BuiltInDatatypes;
import io.egret.datatype.Datatype;
import io.egret.datatype.DatatypeOption;
import io.egret.event.EventLimits;
import io.egret.event.Reserved;
import io.egret.eventsets.EventSetOptions;
import io.egret.extract.Extractor;
import io.egret.extract.FieldLevels;
import io.egret.extract.FieldMap;
import io.egret.extract.FieldValues;
import io.egret.extract.JsonObjects;
import io.egret.extract.Severity;
import io.egret.ingest.detect.Detector;
import io.egret.ingest.parse.MessageTime;
import io.egret.match.WorkLimit;
import io.egret.store.client.AccessDenials;
import io.egret.store.write.IdentityAssigner;
import io.egret.text.ByteSearch;
import io.egret.timestamp.TimestampResolver;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns {@link ShippedRecord}s into rows of a batch. It finds any missing time, datatype, host and
 * fields as a file load would. Not thread-safe.
 */
final class RecordMaker {
  private static final List<String> MESSAGE_FIELDS = List.of("message", "log");
  private static final List<String> HOST_FIELDS =
      List.of(
          "host.name", "host", "hostname", "host.hostname", "_HOSTNAME", "fromhost", "instance");
  private static final Map<String, List<String>> ID_FIELDS =
      Map.of(
          "trace_id",
          List.of("trace.id", "traceId", "traceID", "trace_Id"),
          "span_id",
          List.of("span.id", "spanId", "spanID"));

  private final LoadOptions options;
  private final AccessDenials.Call<Map<String, Datatype>> datatypes;
  private final Map<String, String> givenFields;
  private final @Nullable String givenDatatype;
  private final @Nullable String givenSource;
  private final @Nullable String hostField;
  private final JsonObjects json = new JsonObjects(name -> true);
  private final FieldMap parsed = new FieldMap();
  private final Map<String, Rules> rulesByName = new HashMap<>();
  private final Text document = new Text();
  private final Text message = new Text();
  private @Nullable Map<String, Datatype> defined;

  /** The rows for one set. */
  static final class Rows {
    final EventBatch batch = new EventBatch();
    final Set<String> textFields = new HashSet<>();
    private final RowWriter writer = new RowWriter(batch);
    private final List<String> keyFields;
    private final IdentityAssigner limits;

    Rows(List<String> keyFields) {
      this.keyFields = keyFields.stream().filter(field -> !Reserved.contains(field)).toList();
      this.limits = new IdentityAssigner(EventSetOptions.DEFAULT.withKeyFields(keyFields));
    }
  }

  /** How a datatype, with the load's options, finds a record's time and stored fields. */
  private record Rules(MessageTime time, List<String> stored, @Nullable Extractor extractor) {}

  /** Valid UTF-8 at the start of an array, as rows take it. */
  private static final class Text {
    byte[] bytes = {};
    int length;

    void set(byte[] from, int start, int end) {
      int stop = end > start && from[end - 1] == '\n' ? end - 1 : end;
      length = (stop > start && from[stop - 1] == '\r' ? stop - 1 : stop) - start;
      if (!ByteSearch.isAscii(from, start, start + length)) {
        bytes = new String(from, start, length, UTF_8).getBytes(UTF_8);
        length = bytes.length;
        return;
      }
      bytes = bytes.length < length ? new byte[length + length / 2] : bytes;
      System.arraycopy(from, start, bytes, 0, length);
    }
  }

  /** The datatypes are read only if a record or an option names one. */
  RecordMaker(LoadOptions options, AccessDenials.Call<Map<String, Datatype>> datatypes) {
    this.options = options;
    this.datatypes = datatypes;
    this.givenFields = options.fields();
    this.givenDatatype = options.datatype().orElse(null);
    this.givenSource = options.get(LoadOptions.SOURCE).orElse(null);
    this.hostField = options.get(LoadOptions.HOST_FIELD).orElse(null);
  }

  /**
   * Adds a record whose identity is already set. Returns null, or the reason why it is refused. A
   * record without a time gets the one in its fields or text, if any.
   */
  @Nullable String add(ShippedRecord record, Rows rows) throws IOException {
    Text text = message;
    boolean isObject;
    try {
      if (record.isDocument) {
        document.set(record.text, record.from, record.to);
        if (!addFieldsOf(document, record)) {
          return "the document is no JSON object";
        }
        FieldMap.Field inner = firstOf(MESSAGE_FIELDS, record.fields);
        if (inner == null) {
          text = document;
        } else {
          message.set(inner.bytes(), inner.start(), inner.end());
        }
      } else {
        message.set(record.text, record.from, record.to);
      }
      isObject =
          text.equals(document)
              || (message.length > 0 && message.bytes[0] == '{' && addFieldsOf(message, record));
    } catch (JsonObjects.TooLarge e) {
      return String.valueOf(e.getMessage());
    }
    String datatype = datatypeOf(record, text, isObject);
    if (datatype != null) {
      applyRules(rulesOf(datatype), record, text, rows);
      addUsualFields(record);
    }
    return write(record, text, datatype, rows);
  }

  private boolean addFieldsOf(Text object, ShippedRecord record) throws JsonObjects.TooLarge {
    parsed.clear();
    json.quotedNumbers().clear();
    if (!json.flatten(object.bytes, 0, object.length, parsed)) {
      return false;
    }
    for (int i = 0; i < parsed.size(); i++) {
      FieldMap.Field field = parsed.at(i);
      if (!record.has(field.getKey())) {
        record.fields.put(field.getKey(), field.bytes(), field.start(), field.end());
      }
    }
    record.nonCanonicalNumbers.addAll(json.quotedNumbers());
    return true;
  }

  /** The record's datatype. Null for a metric's point, which has only fields. */
  private @Nullable String datatypeOf(ShippedRecord record, Text text, boolean isObject)
      throws IOException {
    String own = record.datatype;
    if (own != null) {
      if (givenDatatype == null && Datatype.resolve(own, defined()).isPresent()) {
        return own;
      }
      record.text("sourcetype", own);
    }
    if (text.length == 0 && record.has(Reserved.SERIES)) {
      return null;
    }
    return givenDatatype != null
        ? givenDatatype
        : Detector.datatypeOf(text.bytes, text.length, isObject);
  }

  private void applyRules(Rules rules, ShippedRecord record, Text text, Rows rows) {
    if (record.time == TimestampResolver.NO_TIME) {
      record.time = rules.time().inFields(record.fields, record.seen);
    }
    if (record.time == TimestampResolver.NO_TIME) {
      record.time = rules.time().inText(text.bytes, text.length, record.seen);
    }
    if (rules.extractor() == null || (rules.stored().isEmpty() && rows.keyFields.isEmpty())) {
      return;
    }
    List<String> missing =
        Stream.concat(rules.stored().stream(), rows.keyFields.stream())
            .filter(field -> !record.has(field))
            .toList();
    if (!missing.isEmpty()) {
      Map<String, String> extracted =
          rules
              .extractor()
              .fieldsOf(
                  column ->
                      column.equals(Reserved.MESSAGE)
                          ? new String(text.bytes, 0, text.length, UTF_8)
                          : record.fields.get(column))
              .orElse(Map.of());
      missing.forEach(field -> record.value(field, extracted.getOrDefault(field, "")));
    }
  }

  private static void addUsualFields(ShippedRecord record) {
    Severity severity = record.severity != null ? record.severity : FieldLevels.of(record.fields);
    if (severity != null) {
      record.value(Severity.FIELD, severity.name());
    }
    ID_FIELDS.forEach(
        (name, others) -> {
          FieldMap.Field id = record.has(name) ? null : firstOf(others, record.fields);
          if (id != null) {
            record.value(name, id.bytes(), id.start(), id.end());
          }
        });
  }

  private @Nullable String write(
      ShippedRecord record, Text text, @Nullable String datatype, Rows rows) {
    RowWriter row = rows.writer;
    row.begin(
        record.time == TimestampResolver.NO_TIME ? record.seen : record.time,
        record.stream,
        record.seq,
        text.bytes,
        text.length);
    row.labels(hostOf(record), givenSource != null ? givenSource : record.source, datatype);
    for (int i = 0; i < record.fields.size(); i++) {
      FieldMap.Field field = record.fields.at(i);
      row.field(FieldValues.fieldName(field.getKey()), field.bytes(), field.start(), field.end());
    }
    givenFields.forEach(row::field);
    try {
      rows.limits.assign(rows.batch, row.end());
    } catch (IllegalArgumentException e) {
      rows.batch.removeLast();
      return String.valueOf(e.getMessage());
    }
    if (rows.textFields.size() < EventLimits.MAX_FIELDS) {
      rows.textFields.addAll(record.nonCanonicalNumbers);
    }
    return null;
  }

  /**
   * The record's host. It is part of the identity in most sets, so it must not depend on which
   * server receives a retry.
   */
  private @Nullable String hostOf(ShippedRecord record) {
    String chosen = hostField == null ? null : record.fields.get(hostField);
    if (chosen != null && !chosen.isEmpty()) {
      return chosen;
    }
    if (record.host != null) {
      return record.host;
    }
    FieldMap.Field usual = firstOf(HOST_FIELDS, record.fields);
    return usual != null ? usual.getValue() : options.toMap().get(LoadOptions.HOST);
  }

  private Rules rulesOf(String name) throws IOException {
    Optional<Datatype> datatype =
        Datatype.resolve(name, defined != null || givenDatatype != null ? defined() : Map.of())
            .or(() -> BuiltInDatatypes.resolve(name));
    return rulesByName.computeIfAbsent(
        datatype.map(Datatype::name).orElse(""),
        any -> rulesOf(datatype.orElse(new Datatype(name, Map.of()))));
  }

  private Rules rulesOf(Datatype datatype) {
    Map<String, String> rules = new HashMap<>(datatype.options());
    for (DatatypeOption<?> rule : DatatypeOption.OF_READING) {
      options.get(LoadOptions.flagOf(rule)).ifPresent(value -> rules.put(rule.name(), value));
    }
    return new Rules(
        new MessageTime(new Datatype(datatype.name(), rules)),
        Stream.concat(
                datatype.get(DatatypeOption.STORE).orElse(List.of()).stream(),
                Stream.ofNullable(hostField))
            .toList(),
        datatype.steps().isEmpty() ? null : Extractor.ofAll(datatype.pipeline(), WorkLimit.none()));
  }

  private Map<String, Datatype> defined() throws IOException {
    if (defined == null) {
      defined = datatypes.run();
    }
    return defined;
  }

  private static FieldMap.@Nullable Field firstOf(List<String> names, FieldMap fields) {
    for (String name : names) {
      FieldMap.Field field = fields.find(name);
      if (field != null && field.start() < field.end()) {
        return field;
      }
    }
    return null;
  }
}
