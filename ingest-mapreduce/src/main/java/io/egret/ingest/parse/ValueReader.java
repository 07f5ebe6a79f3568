package io.egret.ingest.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.extract.FieldMap;
import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeStarts;

/** Tries time formats on the whole of a field's value. For one thread. */
public final class ValueReader {
  private static final int LONGEST_TIME = 80;

  private final byte[] bytes = new byte[3 * LONGEST_TIME];
  private int length;

  /** Takes the value to try formats on, and says whether it could be a time at all. */
  public boolean load(String padded) {
    String value = padded.strip();
    length = value.length();
    if (length > LONGEST_TIME) {
      return false;
    }
    boolean hasDigit = false;
    boolean isAscii = true;
    for (int i = 0; i < length; i++) {
      char character = value.charAt(i);
      hasDigit |= character >= '0' && character <= '9';
      isAscii &= character < 0x80;
      bytes[i] = (byte) character;
    }
    if (hasDigit && !isAscii) {
      byte[] encoded = value.getBytes(UTF_8);
      length = encoded.length;
      System.arraycopy(encoded, 0, bytes, 0, length);
    }
    return hasDigit;
  }

  /** The same for a field, which is decoded only if it may have spaces around it. */
  boolean load(FieldMap.Field field) {
    byte[] text = field.bytes();
    int size = field.end() - field.start();
    if (size == 0
        || size > LONGEST_TIME
        || text[field.start()] < '0'
        || text[field.start()] > '9'
        || text[field.end() - 1] <= ' ') {
      return load(field.getValue());
    }
    System.arraycopy(text, field.start(), bytes, 0, size);
    length = size;
    return true;
  }

  /**
   * Whether the format matches the whole value. A zone name may follow an offset, as in Java's
   * {@code +02:00[Europe/Paris]} or JavaScript's {@code GMT+0200 (CEST)}.
   */
  public boolean reads(TimeFormat format, ParsedTimestamp timestamp) {
    int end = format.read(bytes, 0, length, timestamp);
    if (end == TimeFormat.NO_MATCH || end == length) {
      return end == length;
    }
    boolean inBrackets = bytes[end] == '[' && bytes[length - 1] == ']';
    boolean inParentheses = bytes[end] == ' ' && bytes[end + 1] == '(' && bytes[length - 1] == ')';
    return timestamp.hasOffset() && (inBrackets || inParentheses);
  }

  /** False if none of the built-in formats needs to be tried on the value. */
  public boolean mayBeBuiltInTime() {
    return TimeStarts.mayStartAt(bytes, 0, length);
  }

  void addClock(String value, ParsedTimestamp timestamp) {
    if (load(value)) {
      TimeFormat.addClock(bytes, length, timestamp);
    }
  }
}
