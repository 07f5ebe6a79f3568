package io.egret.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeFormats;
import io.egret.timestamp.TimeStarts;
import java.util.List;
import java.util.stream.Stream;

/**
 * Recognizes and parses field values that consist of a date or a timestamp with a year. For one
 * thread.
 */
public final class TimeValues {
  private static final int MIN_LENGTH = "1/1/24".length();
  private static final int MAX_LENGTH = 80;
  private static final List<TimeFormat> CLEAR =
      Stream.of("iso", "access", "ctime", "rfc1123", "english", "year_first", "dotted", "chinese")
          .map(TimeFormats::parse)
          .toList();
  private static final TimeFormat DAY_FIRST = TimeFormats.parse("day_first");
  private static final TimeFormat MONTH_FIRST = TimeFormats.parse("month_first");

  private final ParsedTimestamp timestamp = new ParsedTimestamp();

  /** The values of a field mostly have one format, so the latest is tried first. */
  private int latest;

  /** The parts of the value that was read last. */
  public ParsedTimestamp timestamp() {
    return timestamp;
  }

  /**
   * Reads UTF-8 into the {@link #timestamp}. False if it is no time, or needs an order that is
   * unknown.
   */
  public boolean read(byte[] text, int from, int to, DateOrder order) {
    if (!mayBeTime(text, from, to)) {
      return false;
    }
    if (readClear(text, from, to)) {
      return true;
    }
    if (order != DateOrder.UNKNOWN) {
      return reads(order == DateOrder.DAY_FIRST ? DAY_FIRST : MONTH_FIRST, text, from, to);
    }
    ValueKind kind = kindByOrder(text, from, to);
    return kind == ValueKind.DATE
        || kind == ValueKind.TIMESTAMP
        || (kind.order() != DateOrder.UNKNOWN && read(text, from, to, kind.order()));
  }

  /** The kind of a value that {@link ValueKind#of} calls text. */
  public ValueKind kindOf(byte[] text, int from, int to) {
    if (!mayBeTime(text, from, to)) {
      return ValueKind.TEXT;
    }
    return readClear(text, from, to)
        ? either(ValueKind.DATE, ValueKind.TIMESTAMP)
        : kindByOrder(text, from, to);
  }

  /** The kind of any value, as the catalog records it. */
  public ValueKind kindOf(String value) {
    ValueKind kind = ValueKind.of(value);
    if (kind != ValueKind.TEXT || value.length() > MAX_LENGTH) {
      return kind;
    }
    byte[] text = value.getBytes(UTF_8);
    return kindOf(text, 0, text.length);
  }

  private static boolean mayBeTime(byte[] text, int from, int to) {
    return to - from >= MIN_LENGTH
        && to - from <= MAX_LENGTH
        && TimeStarts.mayStartAt(text, from, to);
  }

  private boolean readClear(byte[] text, int from, int to) {
    for (int tried = 0; tried < CLEAR.size(); tried++) {
      int format = (latest + tried) % CLEAR.size();
      if (reads(CLEAR.get(format), text, from, to)) {
        latest = format;
        return true;
      }
    }
    return false;
  }

  private ValueKind kindByOrder(byte[] text, int from, int to) {
    if (!reads(DAY_FIRST, text, from, to)) {
      return reads(MONTH_FIRST, text, from, to)
          ? either(ValueKind.MONTH_FIRST_DATE, ValueKind.MONTH_FIRST_TIMESTAMP)
          : ValueKind.TEXT;
    }
    long dayFirst = timestamp.localMicros();
    ValueKind ifOnly = either(ValueKind.DAY_FIRST_DATE, ValueKind.DAY_FIRST_TIMESTAMP);
    if (!reads(MONTH_FIRST, text, from, to)) {
      return ifOnly;
    }
    return timestamp.localMicros() == dayFirst
        ? either(ValueKind.DATE, ValueKind.TIMESTAMP)
        : either(ValueKind.AMBIGUOUS_DATE, ValueKind.AMBIGUOUS_TIMESTAMP);
  }

  private boolean reads(TimeFormat format, byte[] text, int from, int to) {
    return format.read(text, from, to, timestamp) == to;
  }

  private ValueKind either(ValueKind date, ValueKind withClock) {
    return timestamp.hasClock() ? withClock : date;
  }
}
