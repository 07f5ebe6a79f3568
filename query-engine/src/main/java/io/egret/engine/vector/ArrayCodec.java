package io.egret.engine.vector;

import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.block.encoding.CorruptionChecks;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Serializes primitive arrays whose length the reader knows. It favours speed over size. */
final class ArrayCodec {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private ArrayCodec() {}

  /** The least value, and then each one's distance from it in as few whole bytes as all need. */
  static void write(ByteSink out, long[] values) {
    long min = values.length == 0 ? 0 : values[0];
    long max = min;
    for (long value : values) {
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    int width = widthOf(max - min);
    byte[] packed = new byte[Math.addExact(Math.multiplyExact(width, values.length), Long.BYTES)];
    for (int i = 0; i < values.length; i++) {
      LONGS.set(packed, i * width, values[i] - min);
    }
    out.writeSigned(min);
    out.writeByte(width);
    out.writeRaw(packed, 0, width * values.length);
  }

  /** The same form, for integers that are not negative. */
  static void write(ByteSink out, int[] values) {
    int bits = 0;
    for (int value : values) {
      bits |= value;
    }
    int width = widthOf(bits);
    byte[] packed = new byte[Math.addExact(Math.multiplyExact(width, values.length), Long.BYTES)];
    for (int i = 0; i < values.length; i++) {
      LONGS.set(packed, i * width, (long) values[i]);
    }
    out.writeSigned(0);
    out.writeByte(width);
    out.writeRaw(packed, 0, width * values.length);
  }

  static void write(ByteSink out, boolean[] flags) {
    byte[] bits = new byte[(flags.length + 7) / 8];
    for (int i = 0; i < flags.length; i++) {
      bits[i >>> 3] |= (byte) ((flags[i] ? 1 : 0) << (i & 7));
    }
    out.writeRaw(bits, 0, bits.length);
  }

  static void write(ByteSink out, double[] values) {
    ByteBuffer bytes =
        ByteBuffer.allocate(Math.multiplyExact(Double.BYTES, values.length))
            .order(ByteOrder.LITTLE_ENDIAN);
    bytes.asDoubleBuffer().put(values);
    out.writeRaw(bytes.array(), 0, bytes.capacity());
  }

  static long[] readLongs(ByteSource in, int size) throws IOException {
    long min = in.readSigned();
    int width = in.readCount(1, Long.BYTES);
    byte[] packed = in.readRaw(width * size, Long.BYTES);
    long mask = maskOf(width);
    long[] values = new long[size];
    for (int i = 0; i < size; i++) {
      values[i] = min + ((long) LONGS.get(packed, i * width) & mask);
    }
    return values;
  }

  /** Reads integers from zero up to and including {@code max}. */
  static int[] readInts(ByteSource in, int size, int max) throws IOException {
    long min = in.readSigned();
    int width = in.readCount(1, Long.BYTES);
    byte[] packed = in.readRaw(width * size, Long.BYTES);
    long mask = maskOf(width);
    int[] values = new int[size];
    long outside = 0;
    for (int i = 0; i < size; i++) {
      long value = min + ((long) LONGS.get(packed, i * width) & mask);
      outside |= value | (max - value);
      values[i] = (int) value;
    }
    CorruptionChecks.check(outside >= 0, "an index is out of range");
    return values;
  }

  static boolean[] readFlags(ByteSource in, int size) throws IOException {
    byte[] bits = in.readRaw((size + 7) / 8);
    boolean[] flags = new boolean[size];
    for (int i = 0; i < size; i++) {
      flags[i] = (bits[i >>> 3] >> (i & 7) & 1) != 0;
    }
    return flags;
  }

  static double[] readDoubles(ByteSource in, int size) throws IOException {
    byte[] bytes = in.readRaw(Double.BYTES * size);
    double[] values = new double[size];
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer().get(values);
    return values;
  }

  private static long maskOf(int width) {
    return -1L >>> (Long.SIZE - Byte.SIZE * width);
  }

  /** At least one, so that no reader makes an array larger than the bytes justify. */
  private static int widthOf(long range) {
    return Math.max(1, (Long.SIZE + 7 - Long.numberOfLeadingZeros(range)) / 8);
  }
}
