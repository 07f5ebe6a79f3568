package io.egret.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.event.EventLimits;
import io.egret.extract.FieldMap;
import io.egret.extract.JsonObjects;
import io.egret.extract.Severity;
import io.egret.timestamp.TimestampResolver;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One event as a log shipper's protocol describes it. A decoder fills it, and anything that it
 * leaves unset is found in the message, as in a file. The object is reused for the next event.
 */
public final class ShippedRecord {
  private static final byte[] NOTHING = {};
  private static final int BYTES_PER_FIELD = 16;

  final FieldMap fields = new FieldMap();

  /** The fields with text such as "1.10", which a number type would change. */
  final List<String> nonCanonicalNumbers = new ArrayList<>();

  byte[] text = NOTHING;
  int from;
  int to;
  boolean isDocument;
  long time;
  long seen;
  @Nullable String set;
  @Nullable String host;
  @Nullable String source;
  @Nullable String datatype;
  @Nullable Severity severity;
  long stream;
  long seq;

  /** The approximate number of bytes that have been put into it. */
  long weight;

  ShippedRecord() {}

  /**
   * The message, which is read for fields if it is a JSON object. Its bytes may be invalid UTF-8.
   */
  public void line(byte[] bytes, int start, int end) {
    text = bytes;
    from = start;
    to = end;
    weight += end - start;
  }

  public void line(String message) {
    byte[] bytes = message.getBytes(UTF_8);
    line(bytes, 0, bytes.length);
  }

  /**
   * A JSON object of fields. The message is its {@code message} or {@code log}, or else all of it.
   */
  public void document(byte[] bytes, int start, int end) {
    line(bytes, start, end);
    isDocument = true;
  }

  /** Sets the event's time, in microseconds. */
  public void time(long own) {
    time = own;
  }

  /**
   * Sets when the event was first seen, which is used if it has no time. The default is the
   * request's time.
   */
  public void seenAt(long micros) {
    seen = micros;
  }

  /** Sends the event to another set than the load's own. The name must be valid. */
  public void set(String name) {
    set = name;
  }

  public void host(@Nullable String name) {
    host = label(name);
  }

  public void source(@Nullable String name) {
    source = label(name);
  }

  /**
   * Sets the datatype. A name that is not a known datatype becomes the field {@code sourcetype}.
   */
  public void sourceType(@Nullable String name) {
    datatype = label(name);
  }

  public void severity(@Nullable Severity level) {
    severity = level;
  }

  /**
   * Sets the stream, which must be odd, and the sequence number. With the time and the key they
   * identify the event.
   */
  public void identity(long ownStream, long ownSeq) {
    stream = ownStream;
    seq = ownSeq;
  }

  /** Sets a field to valid UTF-8, which takes the type that it looks like. */
  public void value(String name, byte[] utf8, int start, int end) {
    weight += BYTES_PER_FIELD + name.length() + end - start;
    if (fields.size() <= EventLimits.MAX_FIELDS) {
      fields.put(name, utf8, start, end);
    }
  }

  public void value(String name, String value) {
    byte[] utf8 = value.getBytes(UTF_8);
    value(name, utf8, 0, utf8.length);
  }

  /** Sets a field that the protocol says is a string, so that it keeps its spelling. */
  public void text(String name, byte[] utf8) {
    value(name, utf8, 0, utf8.length);
    FieldMap.Field field = utf8.length == 0 || utf8[0] > '9' ? null : fields.find(name);
    if (field != null
        && nonCanonicalNumbers.size() < EventLimits.MAX_FIELDS
        && JsonObjects.isNonCanonicalNumber(field)) {
      nonCanonicalNumbers.add(name);
    }
  }

  public void text(String name, String value) {
    text(name, value.getBytes(UTF_8));
  }

  public boolean has(String name) {
    return fields.containsKey(name);
  }

  void clear(long received) {
    fields.clear();
    nonCanonicalNumbers.clear();
    weight = 0;
    line(NOTHING, 0, 0);
    isDocument = false;
    time = TimestampResolver.NO_TIME;
    seen = received;
    set = null;
    host = null;
    source = null;
    datatype = null;
    severity = null;
    identity(0, 0);
  }

  private @Nullable String label(@Nullable String name) {
    weight += name == null ? 0 : name.length();
    return name == null || name.isEmpty() ? null : name;
  }
}
