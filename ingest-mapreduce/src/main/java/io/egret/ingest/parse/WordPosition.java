package io.egret.ingest.parse;

import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimeFormat;

/**
 * The position of the timestamp in an event's first line, counted in words. Part of a {@link
 * Syntax}.
 *
 * @param word how many words come before the one in which it starts
 * @param lead the byte before it, such as a bracket, or 0 if it starts its word
 * @param needsClock whether a date alone is not enough
 */
public record WordPosition(int word, byte lead, boolean needsClock) {
  /** The first word of an indented line, which elsewhere continues an event. */
  public static final int INDENTED = -1;

  public static final int ANY_WORD = Integer.MAX_VALUE;

  public static boolean isSpace(byte character) {
    return character == ' ' || character == '\t';
  }

  /** Steps over a terminal's colour codes, which may stand before any timestamp. */
  public static int afterColours(byte[] text, int from, int end) {
    int at = from;
    while (at + 2 < end && text[at] == '\033' && text[at + 1] == '[') {
      at += 2;
      while (at + 1 < end && text[at] < '@') {
        at++;
      }
      at++;
    }
    return at;
  }

  /** Reads the timestamp of a record's first line, and says whether there is one. */
  boolean read(RawRecord record, TimeFormat format, ParsedTimestamp timestamp) {
    byte[] text = record.bytes;
    int end = record.firstLineLength;
    if (word <= 0 && isSpace(text[0]) != (word == INDENTED)) {
      return false;
    }
    int at = afterSpaces(text, 0, end);
    for (int skipped = 0; word != ANY_WORD && skipped < word && at < end; skipped++) {
      while (at < end && !isSpace(text[at])) {
        at++;
      }
      at = afterSpaces(text, at, end);
    }
    if (lead == 0) {
      return readsAt(text, at, end, format, timestamp);
    }
    for (; at < end && (word == ANY_WORD || !isSpace(text[at])); at++) {
      if (text[at] == lead && readsAt(text, at + 1, end, format, timestamp)) {
        return true;
      }
    }
    return false;
  }

  private boolean readsAt(
      byte[] text, int at, int end, TimeFormat format, ParsedTimestamp timestamp) {
    return format.read(text, afterColours(text, at, end), end, timestamp) != TimeFormat.NO_MATCH
        && (timestamp.hasClock() || !needsClock);
  }

  private static int afterSpaces(byte[] text, int from, int end) {
    int at = from;
    while (at < end && isSpace(text[at])) {
      at++;
    }
    return at;
  }
}
