package io.egret.ingest.parse;

import io.egret.datatype.Datatype;
import io.egret.datatype.DatatypeOption;
import io.egret.text.ByteSearch;
import io.egret.time.Micros;
import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeFormats;
import io.egret.timestamp.TimestampResolver;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the timestamp of a single record that is not part of a file, such as a shipped one. Not
 * thread-safe.
 */
public final class MessageTime {
  /** A smaller number in a field called {@code time} is a duration. */
  private static final long FIRST_YEAR = 365 * Micros.PER_DAY;

  private final ZoneId zone;
  private final FieldTime inFields;
  private final LineTime inLine;
  private final ParsedTimestamp timestamp = new ParsedTimestamp();

  /** Takes the zone, the time's format and its field from the rules. */
  public MessageTime(Datatype rules) {
    Optional<TimeFormat> format = rules.get(DatatypeOption.TIME_FORMAT);
    String field = rules.get(DatatypeOption.TIME_FIELD).orElse(null);
    TimeRule rule =
        TimeRule.inFields(
            format.orElse(TimeFormats.parse("iso")),
            format.isPresent(),
            field,
            field != null,
            Map.of());
    this.zone = rules.get(DatatypeOption.ZONE).orElse(ZoneOffset.UTC);
    this.inFields = new FieldTime(rule);
    this.inLine = new LineTime(rule);
  }

  /** The time in a field, or {@link TimestampResolver#NO_TIME}. */
  public long inFields(Map<String, String> fields, long seen) {
    long time =
        !fields.isEmpty() && inFields.find(fields, timestamp) && timestamp.hasClock()
            ? TimestampResolver.nearest(timestamp, zone, seen)
            : TimestampResolver.NO_TIME;
    return time >= 0 && time < FIRST_YEAR ? TimestampResolver.NO_TIME : time;
  }

  /** The time near the start of a text, or {@link TimestampResolver#NO_TIME}. */
  public long inText(byte[] text, int length, long seen) {
    return inLine.find(text, ByteSearch.indexOf(text, 0, length, '\n'), timestamp)
        ? TimestampResolver.nearest(timestamp, zone, seen)
        : TimestampResolver.NO_TIME;
  }
}
