package io.egret.block.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing array of bytes. {@link ByteSource} reads what it writes. */
public final class ByteSink {
  private static final int MAX_VARINT_BYTES = 10;

  private byte[] bytes;
  private int size;

  public ByteSink() {
    this(64);
  }

  public ByteSink(int capacity) {
    bytes = new byte[capacity];
  }

  public int size() {
    return size;
  }

  public void writeByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  public void writeBoolean(boolean value) {
    writeByte(value ? 1 : 0);
  }

  /** Seven bits a byte, lowest first; the top bit says that more follow. */
  public void writeUnsigned(long value) {
    reserve(MAX_VARINT_BYTES);
    long rest = value;
    while ((rest & ~0x7FL) != 0) {
      bytes[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[size++] = (byte) rest;
  }

  /** Zigzag, so that small negative values are short too. */
  public void writeSigned(long value) {
    writeUnsigned((value << 1) ^ (value >> 63));
  }

  /** The lowest {@code length} bytes of the value, highest first. */
  public void writeFixed(long value, int length) {
    for (int shift = Byte.SIZE * (length - 1); shift >= 0; shift -= Byte.SIZE) {
      writeByte((int) (value >>> shift));
    }
  }

  public void writeDouble(double value) {
    writeFixed(Double.doubleToLongBits(value), Long.BYTES);
  }

  public void writeRaw(byte[] source, int from, int length) {
    reserve(length);
    System.arraycopy(source, from, bytes, size, length);
    size += length;
  }

  /** The length, then the bytes. */
  public void writeBytes(byte[] source) {
    writeUnsigned(source.length);
    writeRaw(source, 0, source.length);
  }

  public void writeString(String text) {
    writeBytes(text.getBytes(UTF_8));
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  private void reserve(int length) {
    if (length > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, length), 2 * bytes.length));
    }
  }
}
