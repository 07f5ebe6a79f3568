package io.egret.ingest.parse;

import io.egret.timestamp.Stamp;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeFormats;
import java.util.Map;

/** Finds a record's timestamp. For one thread. */
public interface TimeFinder {
  static TimeFinder of(Syntax syntax) {
    TimeRule rule = syntax.time();
    if (syntax.shape() != Syntax.Shape.TEXT) {
      return new FieldTime(rule);
    }
    WordPosition position = rule == null ? null : rule.position();
    if (rule == null || position == null) {
      return (record, fields, stamp) -> false;
    }
    TimeFormat format = TimeFormats.parse(rule.format());
    return (record, fields, stamp) -> position.read(record, format, stamp);
  }

  /** Reads the timestamp into the stamp, and says whether there is one. */
  boolean find(RawRecord record, Map<String, String> fields, Stamp stamp);
}
