package io.egret.timestamp;

import static io.egret.timestamp.TimeElements.afterLetters;
import static io.egret.timestamp.TimeElements.twoDigits;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.egret.timestamp.ParsedTimestamp.Part;
import java.util.Arrays;
import java.util.Map;

/**
 * Reads {@code Z}, {@code +02:00}, {@code GMT+2} or {@code PDT}.
 *
 * @param strict whether the text may as well be the start of a message, so that {@code Z} and
 *     {@code -12} are not offsets
 */
record OffsetElement(boolean strict) implements TimeElement {
  private static final int LEFT_TO_THE_ZONE = Integer.MIN_VALUE;
  private static final int MAX_HOURS = 14;

  private static final Map<String, Integer> HOURS =
      Map.ofEntries(
          Map.entry("UTC", 0),
          Map.entry("GMT", 0),
          Map.entry("EST", -5),
          Map.entry("EDT", -4),
          Map.entry("CDT", -5),
          Map.entry("MST", -7),
          Map.entry("MDT", -6),
          Map.entry("PST", -8),
          Map.entry("PDT", -7),
          Map.entry("BST", 1),
          Map.entry("CET", 1),
          Map.entry("CEST", 2),
          Map.entry("EET", 2),
          Map.entry("EEST", 3),
          Map.entry("MSK", 3),
          Map.entry("HKT", 8),
          Map.entry("SGT", 8),
          Map.entry("JST", 9),
          Map.entry("KST", 9),
          Map.entry("AEST", 10),
          Map.entry("AEDT", 11),
          Map.entry("NZST", 12),
          Map.entry("NZDT", 13),
          // China or Chicago; India, Ireland or Israel.
          Map.entry("CST", LEFT_TO_THE_ZONE),
          Map.entry("IST", LEFT_TO_THE_ZONE));

  private static final byte[][] NAMES =
      HOURS.keySet().stream().map(name -> name.getBytes(US_ASCII)).toArray(byte[][]::new);
  private static final int[] NAMED_HOURS =
      Arrays.stream(NAMES).map(name -> new String(name, US_ASCII)).mapToInt(HOURS::get).toArray();

  @Override
  public int read(byte[] text, int at, int end, ParsedTimestamp timestamp) {
    int next = afterLetters(text, at, end);
    if (next == at) {
      return signed(text, at, end, timestamp, strict);
    }
    if (next == at + 1 && (text[at] == 'Z' || text[at] == 'z') && !strict) {
      timestamp.set(Part.OFFSET_SECONDS, 0);
      return next;
    }
    int hours = NO_MATCH;
    boolean named = false;
    for (int i = 0; i < NAMES.length && !named; i++) {
      named =
          NAMES[i][0] == text[at] && Arrays.equals(text, at, next, NAMES[i], 0, NAMES[i].length);
      hours = NAMED_HOURS[i];
    }
    if (!named) {
      return NO_MATCH;
    }
    // Go writes both, as in "+0530 IST", and the number is the one to trust.
    if (hours != LEFT_TO_THE_ZONE && !timestamp.hasOffset()) {
      timestamp.set(Part.OFFSET_SECONDS, hours * 3600L);
    }
    return hours == 0 ? Math.max(next, signed(text, next, end, timestamp, false)) : next;
  }

  private static int signed(
      byte[] text, int sign, int end, ParsedTimestamp timestamp, boolean strict) {
    if (sign >= end || (text[sign] != '+' && text[sign] != '-')) {
      return NO_MATCH;
    }
    int digits = TimeElements.afterDigits(text, sign + 1, end) - sign - 1;
    if (digits == 0 || digits == 3 || digits > 4) {
      return NO_MATCH;
    }
    int at = sign + 1 + Math.min(digits, 2);
    long hours = TimeElements.leadingDigits(text, sign + 1, at, at - sign - 1);
    int minutesAt = at < end && text[at] == ':' ? at + 1 : at;
    int minutes = twoDigits(text, minutesAt, end);
    // PostgreSQL writes "-03 [pid]". No count starts with a zero.
    boolean isWholeHours =
        digits == 2
            && minutes == NO_MATCH
            && (text[sign + 1] == '0'
                || at == end
                || text[at] == ']'
                || (at + 1 < end && text[at] == ' ' && text[at + 1] == '['));
    boolean usual = isWholeHours || minutes == 0 || minutes == 30 || minutes == 45;
    if (hours > MAX_HOURS || minutes > 59 || (strict && !usual)) {
      return NO_MATCH;
    }
    long seconds = hours * 3600 + Math.max(minutes, 0) * 60L;
    timestamp.set(Part.OFFSET_SECONDS, text[sign] == '-' ? -seconds : seconds);
    return minutes == NO_MATCH ? at : minutesAt + 2;
  }
}
