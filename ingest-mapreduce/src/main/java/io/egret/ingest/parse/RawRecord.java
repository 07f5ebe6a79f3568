package io.egret.ingest.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.event.EventLimits;
import io.egret.text.ByteSearch;
import io.egret.text.Utf8;
import io.egret.timestamp.ParsedTimestamp;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The UTF-8 bytes of a line or a record, and its offsets in the file. A splitter reuses the object.
 */
public final class RawRecord {

  /** What is kept of an oversized record: enough to find its timestamp and to tell its kind. */
  private static final int HEAD_BYTES = 4 << 10;

  byte[] bytes;
  int length;
  int firstLineLength;
  long start;

  /** The offset after its last line end. */
  long after;

  long lineNumber;

  /** The start of the following line, if it took that line to show that this record is complete. */
  long closerStart;

  long closerAfter;
  boolean unfinished;
  boolean grown;
  boolean malformed;

  /** The limit that it exceeds, if any. Only its first bytes may have been kept then. */
  @Nullable String refusal;

  /** In a container's log, the time that the runtime gave its first line. */
  @Nullable String envelopeTime;

  Map<String, String> labels = Map.of();

  /** The time that showed its first line to start an event, so that it need not be read twice. */
  final ParsedTimestamp timestamp = new ParsedTimestamp();

  boolean hasTimestamp;

  RawRecord() {
    this(512);
  }

  RawRecord(int capacity) {
    bytes = new byte[capacity];
  }

  /** The offset of its first line. */
  public long start() {
    return start;
  }

  public long after() {
    return after;
  }

  /** Whether the input ended so early in this record that its time or key may yet change. */
  public boolean isUnfinished() {
    return unfinished;
  }

  /** Whether it was handed out before, when the input paused, and has more lines now. */
  public boolean hasGrown() {
    return grown;
  }

  public boolean hasSeveralLines() {
    return firstLineLength < length;
  }

  public boolean hasEnvelope() {
    return envelopeTime != null;
  }

  int lineCount() {
    int count = 1;
    for (int at = firstLineLength;
        at < length;
        at = ByteSearch.indexOf(bytes, at + 1, length, '\n')) {
      count += bytes[at] == '\n' ? 1 : 0;
    }
    return count;
  }

  /** Whether this record might have had other text when the file ended at this offset. */
  public boolean isAlteredByCut(long offset) {
    return (start < offset && offset < after) || (closerStart < offset && offset < closerAfter);
  }

  public byte[] firstLine() {
    return Arrays.copyOf(bytes, firstLineLength);
  }

  /** The number of its first line, or 0 where reading began in mid-file. */
  public long lineNumber() {
    return lineNumber;
  }

  /** The limit that it was found to exceed while it was split and parsed, if any. */
  public @Nullable String refusal() {
    return refusal;
  }

  void begin(long offset, long line) {
    length = 0;
    start = offset;
    lineNumber = line;
    closerAfter = 0;
    hasTimestamp = false;
    unfinished = false;
    grown = false;
    malformed = false;
    refusal = null;
    envelopeTime = null;
    labels = Map.of();
  }

  void beginWith(RawRecord line) {
    begin(line.start, line.lineNumber);
    append(line.bytes, 0, line.length);
    firstLineLength = length;
    after = line.after;
    unfinished = line.unfinished;
    refusal = line.refusal;
    envelopeTime = line.envelopeTime;
    labels = line.labels;
    hasTimestamp = line.hasTimestamp;
    if (hasTimestamp) {
      timestamp.copyFrom(line.timestamp);
    }
  }

  /** Adds a line that continues it, after what stood between them. */
  void extend(RawRecord gap, RawRecord line) {
    if (line.refusal != null) {
      refuse(line.refusal);
    } else if (length + gap.length + line.length > EventLimits.MAX_VALUE_BYTES) {
      refuseAsTooLong("; if its lines are events of their own, give --first-line or --time-format");
    }
    if (refusal == null) {
      append(gap.bytes, 0, gap.length);
      append(line.bytes, 0, line.length);
    }
    after = line.after;
  }

  /** Whether it is one line that starts and ends as a JSON object does. */
  boolean isOneObject() {
    int last = length - 1;
    while (last > 0 && WordPosition.isSpace(bytes[last])) {
      last--;
    }
    return last > 0 && !hasSeveralLines() && bytes[0] == '{' && bytes[last] == '}';
  }

  void append(byte[] from, int offset, int count) {
    if (length + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + count, bytes.length / 2 * 3));
    }
    System.arraycopy(from, offset, bytes, length, count);
    length += count;
  }

  /** Turns the bytes as read into UTF-8 without a byte-order mark. */
  void decodeFrom(Charset charset) {
    if (!charset.equals(UTF_8)) {
      set(new String(bytes, 0, length, charset));
    }
    int mark = Utf8.skipByteOrderMark(bytes, 0, length);
    if (mark > 0) {
      length -= mark;
      System.arraycopy(bytes, mark, bytes, 0, length);
    }
    firstLineLength = length;
  }

  void set(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    length = 0;
    append(encoded, 0, encoded.length);
  }

  String text(int from, int to) {
    return new String(bytes, from, to - from, UTF_8);
  }

  boolean isBlank() {
    for (int i = 0; i < length; i++) {
      if (bytes[i] < 0 || bytes[i] > ' ') {
        return false;
      }
    }
    return refusal == null;
  }

  /** Marks it as past a limit, and drops all but its start. The first reason stays. */
  void refuse(String reason) {
    refusal = refusal == null ? reason : refusal;
    length = Math.min(length, HEAD_BYTES);
    firstLineLength = Math.min(firstLineLength, length);
  }

  void refuseAsTooLong(String advice) {
    refuse("an event is over " + (EventLimits.MAX_VALUE_BYTES >> 20) + " MB" + advice);
  }
}
