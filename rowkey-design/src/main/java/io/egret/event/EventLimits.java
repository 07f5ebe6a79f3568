package io.egret.event;

import io.egret.text.Utf8;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How large an event may be. */
public final class EventLimits {
  /** Keeps any one value, and so any one column of a block, under HBase's 10 MB per cell. */
  public static final int MAX_VALUE_BYTES = 8 << 20;

  /** All of an event's text: a message at its limit, the same again as fields, and their names. */
  public static final int MAX_EVENT_BYTES = 3 * MAX_VALUE_BYTES;

  public static final int MAX_FIELDS = 2_000;

  /** The key is part of every row key, and field names are part of every header. */
  public static final int MAX_NAME_BYTES = 1 << 10;

  /** 0001-01-01T00:00:00Z. With {@link #MAX_TIME}, keeps calendar arithmetic from overflowing. */
  public static final long MIN_TIME = -62_135_596_800_000_000L;

  /** The last microsecond of the year 9999. */
  public static final long MAX_TIME = 253_402_300_799_999_999L;

  private EventLimits() {}

  /**
   * Checks an event against the limits.
   *
   * @throws IllegalArgumentException naming the limit that it passes
   */
  public static void check(Event event) {
    if (event.time() < MIN_TIME || event.time() > MAX_TIME) {
      throw new IllegalArgumentException(
          "The time " + event.time() + " (microseconds) is outside the years 1 to 9999");
    }
    if (event.fields().size() > MAX_FIELDS) {
      throw new IllegalArgumentException(
          "An event has " + event.fields().size() + " fields; the limit is " + MAX_FIELDS);
    }
    checkName("A key", event.key());
    long characters =
        checkValue(Reserved.MESSAGE, event.message())
            + checkValue(Reserved.HOST, event.host())
            + checkValue(Reserved.SOURCE, event.source())
            + checkValue(Reserved.DATATYPE, event.datatype());
    for (Map.Entry<String, String> field : event.fields().entrySet()) {
      checkName("A field name", field.getKey());
      characters += field.getKey().length() + checkValue(field.getKey(), field.getValue());
    }
    if (characters * 3 > MAX_EVENT_BYTES && Utf8.longerThan(allText(event), MAX_EVENT_BYTES)) {
      throw new IllegalArgumentException(
          "An event's message and fields are over " + (MAX_EVENT_BYTES >> 20) + " MB together");
    }
  }

  private static String allText(Event event) {
    StringBuilder text = new StringBuilder();
    text.append(event.message()).append(event.host());
    text.append(event.source()).append(event.datatype());
    event.fields().forEach((name, value) -> text.append(name).append(value));
    return text.toString();
  }

  private static void checkName(String what, String name) {
    if (Utf8.longerThan(name, MAX_NAME_BYTES)) {
      throw new IllegalArgumentException(
          what + " is over " + (MAX_NAME_BYTES >> 10) + " KB: " + name.substring(0, 40) + "...");
    }
  }

  private static long checkValue(String name, @Nullable String value) {
    if (value == null) {
      return 0;
    }
    if (Utf8.longerThan(value, MAX_VALUE_BYTES)) {
      throw new IllegalArgumentException(name + " is over " + (MAX_VALUE_BYTES >> 20) + " MB");
    }
    return value.length();
  }
}
