package io.egret.ingest.parse;

import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeFormats;
import java.util.Map;

/** Finds a record's timestamp. For one thread. */
public interface TimeFinder {
  static TimeFinder of(Syntax syntax) {
    TimeRule rule = syntax.time();
    LineTime nearStart = new LineTime(rule);
    TimeFinder inLine =
        (record, fields, timestamp) ->
            syntax.grouping() != null
                && nearStart.find(record.bytes, record.firstLineLength, timestamp);
    if (syntax.envelope() != null) {
      ValueReader reader = new ValueReader();
      TimeFormat iso = TimeFormats.parse("iso");
      return (record, fields, timestamp) ->
          record.envelopeTime == null
              ? inLine.find(record, fields, timestamp)
              : reader.load(record.envelopeTime) && reader.reads(iso, timestamp);
    }
    if (syntax.shape() != Syntax.Shape.TEXT) {
      TimeFinder inFields = new FieldTime(rule);
      return syntax.shape() == Syntax.Shape.CSV
          ? inFields
          : (record, fields, timestamp) ->
              inFields.find(record, fields, timestamp)
                  || (record.bytes[0] != '{' && inLine.find(record, fields, timestamp));
    }
    WordPosition position = rule == null ? null : rule.position();
    if (rule == null || position == null) {
      return inLine;
    }
    TimeFormat format = TimeFormats.parse(rule.format());
    if (format.equals(TimeFormats.TIME_OF_DAY)) {
      // Try a full timestamp first, since its last part would also match as a time of day.
      return (record, fields, timestamp) ->
          inLine.find(record, fields, timestamp) || position.read(record, format, timestamp);
    }
    return (record, fields, timestamp) -> {
      if (record.hasTimestamp) {
        timestamp.copyFrom(record.timestamp);
        return true;
      }
      return position.read(record, format, timestamp) || inLine.find(record, fields, timestamp);
    };
  }

  /** Reads the timestamp into the timestamp, and says whether there is one. */
  boolean find(RawRecord record, Map<String, String> fields, ParsedTimestamp timestamp);
}
