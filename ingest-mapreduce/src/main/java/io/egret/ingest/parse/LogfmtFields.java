package io.egret.ingest.parse;

import static io.egret.ingest.parse.WordPosition.isSpace;

import io.egret.event.EventLimits;
import java.util.Map;

/** Reads the {@code key=value} pairs of a first line, for a time or a host. They are not stored. */
final class LogfmtFields implements FieldParser {
  static boolean startsWithPair(RawRecord line) {
    int at = afterKey(line, 0);
    return at > 0 && at < line.firstLineLength && line.bytes[at] == '=';
  }

  @Override
  public boolean parse(RawRecord record, Map<String, String> fields) {
    byte[] text = record.bytes;
    int end = record.firstLineLength;
    for (int at = 0; at < end && fields.size() < EventLimits.MAX_FIELDS; at++) {
      int key = at;
      at = afterKey(record, key);
      if (at > key && at < end && text[at] == '=') {
        String name = record.text(key, at);
        boolean quoted = at + 1 < end && text[at + 1] == '"';
        int value = at + (quoted ? 2 : 1);
        at = value;
        while (at < end && (quoted ? text[at] != '"' : !isSpace(text[at]))) {
          at += quoted && text[at] == '\\' ? 2 : 1;
        }
        fields.put(name, record.text(value, Math.min(at, end)));
      }
    }
    return startsWithPair(record);
  }

  private static int afterKey(RawRecord line, int from) {
    int at = from;
    while (at < line.firstLineLength
        && line.bytes[at] != '='
        && line.bytes[at] != '"'
        && !isSpace(line.bytes[at])) {
      at++;
    }
    return at;
  }
}
