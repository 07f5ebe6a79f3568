package io.egret.server.postgres.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing array of bytes, with numbers in network order. For one thread. */
public final class MessageBuffer {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final int FIRST_BYTES = 1 << 10;
  private static final int KEPT_BYTES = 256 << 10;

  private byte[] bytes = new byte[FIRST_BYTES];
  private int size;

  /** The array itself, valid until the next write. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void truncate(int length) {
    size = length;
  }

  /** Also gives back the memory that one large value took. */
  public void clear() {
    size = 0;
    if (bytes.length > KEPT_BYTES) {
      bytes = new byte[FIRST_BYTES];
    }
  }

  public void int8(int value) {
    int at = extend(1);
    bytes[at] = (byte) value;
  }

  public void int16(int value) {
    int8(value >> 8);
    int8(value);
  }

  public void int32(int value) {
    int at = extend(Integer.BYTES);
    INT.set(bytes, at, value);
  }

  public void int64(long value) {
    int32((int) (value >> 32));
    int32((int) value);
  }

  /** Leaves room for a length, and gives the offset for {@link #endLength}. */
  public int startLength() {
    return extend(Integer.BYTES);
  }

  /** Fills in the number of bytes that have followed the length, plus an extra. */
  public void endLength(int offset, int extra) {
    INT.set(bytes, offset, size - offset - Integer.BYTES + extra);
  }

  public void bytes(byte[] source, int from, int to) {
    int at = extend(to - from);
    System.arraycopy(source, from, bytes, at, to - from);
  }

  public void bytes(byte[] source) {
    bytes(source, 0, source.length);
  }

  public void text(String text) {
    bytes(text.getBytes(UTF_8));
  }

  /**
   * Writes a NUL-terminated string. A NUL within it is replaced, or a user's text could forge the
   * next field.
   */
  public void string(String text) {
    text(text.replace('\0', '\ufffd'));
    int8(0);
  }

  /** In decimal digits. */
  public void decimal(long value) {
    if (value == Long.MIN_VALUE) {
      text(Long.toString(value));
      return;
    }
    if (value < 0) {
      int8('-');
    }
    long magnitude = Math.abs(value);
    int count = 1;
    for (long bound = 10; count < 19 && magnitude >= bound; bound *= 10) {
      count++;
    }
    digits(magnitude, count);
  }

  /** The last digits of a number that is not negative, with leading zeros. */
  public void digits(long value, int count) {
    int start = extend(count);
    long rest = value;
    for (int at = start + count - 1; at >= start; at--) {
      bytes[at] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
  }

  /** A point and the digits of some millionths, without trailing zeros. Nothing for none. */
  public void millionths(long value) {
    if (value != 0) {
      int8('.');
      digits(value, 6);
      while (bytes[size - 1] == '0') {
        size--;
      }
    }
  }

  private int extend(int length) {
    int start = size;
    if (length > bytes.length - start) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(start, length), 2 * bytes.length));
    }
    size += length;
    return start;
  }
}
