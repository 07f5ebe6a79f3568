package io.egret.ingest.parse;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.egret.event.EventLimits;
import io.egret.text.ByteSearch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * A buffer of a file's undecoded bytes, so that offsets are true file offsets in any encoding. Its
 * stream may end and be followed by another, as when a file grows.
 */
final class Input {
  /**
   * Detection opens a dozen inputs on a body that may have a few lines, so the buffer starts small.
   */
  private static final int FIRST_BUFFER_BYTES = 2 << 10;

  private static final int MAX_BUFFER_BYTES = 64 << 10;

  /** Room for a byte-order mark and a CR, which are not part of an event. */
  private static final int SLACK_BYTES = 4;

  byte[] buffer = new byte[FIRST_BUFFER_BYTES];
  final Charset charset;
  final int unitBytes;
  final char newline;
  int at;
  int end;

  private final int highByte;
  private long bufferOffset;
  private long lineNumber;
  private InputStream in = InputStream.nullInputStream();
  private boolean last;
  private boolean skipping;
  private @Nullable Listener oversized;

  /** Takes text with a byte for each code unit. A unit that does not fit is 0xff. */
  interface Listener {
    void accept(byte[] text, int from, int to);
  }

  /** The line number is that of the offset, or 0 if it is unknown. */
  Input(Syntax syntax, long offset, long lineNumber) {
    charset = Charset.forName(syntax.encoding());
    unitBytes = unitBytes(charset);
    highByte = charset.equals(UTF_16LE) ? 1 : 0;
    newline = syntax.newline();
    bufferOffset = offset;
    this.lineNumber = lineNumber;
  }

  static int unitBytes(Charset charset) {
    return charset.equals(UTF_16LE) || charset.equals(UTF_16BE) ? 2 : 1;
  }

  void feed(InputStream more, boolean isLast) {
    in = more;
    last = isLast;
  }

  /** Whether nothing follows the present stream. */
  boolean isLast() {
    return last;
  }

  /** Buffers at least one code unit, or returns false if the current stream has ended. */
  boolean fill() throws IOException {
    while (end - at < unitBytes) {
      boolean grows = end == buffer.length && end < MAX_BUFFER_BYTES;
      byte[] next = grows ? new byte[2 * end] : buffer;
      System.arraycopy(buffer, at, next, 0, end - at);
      buffer = next;
      bufferOffset += at;
      end -= at;
      at = 0;
      int count = in.read(buffer, end, buffer.length - end);
      if (count < 0) {
        in = InputStream.nullInputStream();
        return false;
      }
      end += count;
    }
    return true;
  }

  /** Moves past the next line end, in an encoding of one-byte units. */
  void skipLine() throws IOException {
    while (fill()) {
      at = ByteSearch.indexOf(buffer, at, end, newline);
      if (at < end) {
        at++;
        return;
      }
    }
  }

  int unit(int index) {
    return unit(buffer, index);
  }

  /** The index of the next line end or NUL, or else that after the last whole unit. */
  int nextBreak() {
    int index = at;
    if (unitBytes == 1) {
      return ByteSearch.indexOfEither(buffer, at, end, newline, 0);
    }
    while (index + unitBytes <= end && unit(index) != newline && unit(index) != 0) {
      index += unitBytes;
    }
    return index;
  }

  /** Moves the bytes before an index into a record, or drops them once that is oversized. */
  void moveTo(RawRecord record, int index) {
    if (!skipping
        && record.length + index - at > EventLimits.MAX_VALUE_BYTES * unitBytes + SLACK_BYTES) {
      skipping = true;
      showOversized(record.bytes, 0, record.length);
      record.refuseAsTooLong("");
    }
    if (skipping) {
      showOversized(buffer, at, index);
    } else {
      record.append(buffer, at, index - at);
    }
    at = index;
  }

  /** Whether the record that is being read is oversized. */
  boolean isSkipping() {
    return skipping;
  }

  /** Gives the listener every code unit of each oversized record, since the record keeps few. */
  void onOversized(Listener listener) {
    oversized = listener;
  }

  void countLine() {
    lineNumber += lineNumber > 0 ? 1 : 0;
  }

  void begin(RawRecord record) {
    record.begin(offset(), lineNumber);
  }

  void endRecord() {
    skipping = false;
  }

  long offset() {
    return bufferOffset + at;
  }

  private int unit(byte[] bytes, int index) {
    return unitBytes == 1
        ? bytes[index] & 0xff
        : (bytes[index + highByte] & 0xff) << 8 | (bytes[index + 1 - highByte] & 0xff);
  }

  private void showOversized(byte[] bytes, int from, int to) {
    if (oversized == null) {
      return;
    }
    if (unitBytes == 1) {
      oversized.accept(bytes, from, to);
      return;
    }
    byte[] narrow = new byte[(to - from) / unitBytes];
    for (int i = 0; i < narrow.length; i++) {
      narrow[i] = (byte) Math.min(unit(bytes, from + i * unitBytes), 0xff);
    }
    oversized.accept(narrow, 0, narrow.length);
  }
}
