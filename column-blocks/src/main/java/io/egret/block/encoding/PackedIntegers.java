package io.egret.block.encoding;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.egret.block.BlockLimits;
import io.egret.block.CorruptBlockException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * Integers as {@code base + step * offset}, with offsets of {@code width} bits.
 *
 * <p>The offsets are cut into planes of eight bits, and each plane is bit-packed or compressed by
 * itself. So a few outliers, which leave the high planes almost constant, cost almost nothing, and
 * skewed values get an entropy code. A width of zero is a constant.
 */
record PackedIntegers(long base, long step, int width) {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);
  private static final byte[] ZEROS = new byte[BlockLimits.MAX_EVENTS];

  /** The tightest packing of at least one value. */
  static PackedIntegers fitting(long[] values) {
    long min = values[0];
    long max = min;
    for (long value : values) {
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    long range = max - min;
    long step = range > 0 ? commonStep(values, min, range) : 1;
    return new PackedIntegers(min, step, bitsOf(step == 1 ? range : range / step));
  }

  static int bitsOf(long unsigned) {
    return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
  }

  void write(ByteSink out, long[] values) {
    out.writeSigned(base);
    out.writeUnsigned(width);
    if (width == 0) {
      return;
    }
    out.writeUnsigned(step);
    long[] offsets = offsets(values);
    for (int shift = 0; shift < width; shift += Byte.SIZE) {
      byte[] plane = plane(offsets, shift);
      int bits = Math.min(Byte.SIZE, width - shift);
      int packedLength = packedLength(plane.length, bits);
      if (!Compression.writeFrame(out, plane, packedLength)) {
        out.writeRaw(bits == Byte.SIZE ? plane : pack(plane, bits), 0, packedLength);
      }
    }
  }

  /** Returns the values after {@code spare} zeros. */
  static long[] read(ByteSource in, int count, int spare) throws CorruptBlockException {
    in.budget().spend((long) Long.BYTES * count);
    long[] values = new long[spare + count];
    long base = in.readSigned();
    int width = in.readCount(0, Long.SIZE);
    if (width == 0) {
      Arrays.fill(values, spare, values.length, base);
      return values;
    }
    long step = in.readUnsigned();
    // Four planes a pass: the passes over the longs, not the arithmetic, take the time.
    for (int shift = 0; shift < width; shift += Integer.SIZE) {
      byte[] first = readPlane(in, width - shift, count);
      byte[] second = readPlane(in, width - shift - 8, count);
      byte[] third = readPlane(in, width - shift - 16, count);
      byte[] fourth = readPlane(in, width - shift - 24, count);
      long offset = shift == 0 ? base : 0;
      long weight = step << shift;
      for (int i = 0; i < count; i++) {
        int bits =
            (first[i] & 0xFF) | (second[i] & 0xFF) << 8 | (third[i] & 0xFF) << 16 | fourth[i] << 24;
        values[spare + i] += offset + Integer.toUnsignedLong(bits) * weight;
      }
    }
    return values;
  }

  private static byte[] readPlane(ByteSource in, int bitsLeft, int count)
      throws CorruptBlockException {
    if (bitsLeft <= 0) {
      return count <= ZEROS.length ? ZEROS : new byte[count];
    }
    byte[] plane = Compression.readFrame(in, count);
    if (plane != null) {
      return plane;
    }
    int bits = Math.min(Byte.SIZE, bitsLeft);
    byte[] packed = in.readRaw(packedLength(count, bits));
    return bits == Byte.SIZE ? packed : unpack(packed, bits, count);
  }

  private static long commonStep(long[] values, long min, long range) {
    long step = range;
    for (int i = 0; i < values.length && step > 1; i++) {
      long rest = values[i] - min;
      while (rest != 0) {
        long divisor = step;
        rest %= divisor;
        if (rest != 0) {
          step = rest;
          rest = divisor;
        }
      }
    }
    return step;
  }

  private long[] offsets(long[] values) {
    long[] offsets = new long[values.length];
    for (int i = 0; i < values.length; i++) {
      offsets[i] = step == 1 ? values[i] - base : (values[i] - base) / step;
    }
    return offsets;
  }

  private static byte[] plane(long[] offsets, int shift) {
    byte[] plane = new byte[offsets.length];
    for (int i = 0; i < plane.length; i++) {
      plane[i] = (byte) (offsets[i] >>> shift);
    }
    return plane;
  }

  private static int packedLength(int count, int bits) {
    return (count * bits + Byte.SIZE - 1) / Byte.SIZE;
  }

  private static byte[] pack(byte[] plane, int bits) {
    byte[] packed = new byte[packedLength(plane.length, bits) + 1];
    for (int i = 0; i < plane.length; i++) {
      int bit = i * bits;
      int shifted = plane[i] << (bit & 7);
      packed[bit >>> 3] |= (byte) shifted;
      packed[(bit >>> 3) + 1] = (byte) (shifted >>> Byte.SIZE);
    }
    return packed;
  }

  /** The plane, with some slack at its end. */
  private static byte[] unpack(byte[] packed, int bits, int count) {
    byte[] padded = Arrays.copyOf(packed, packed.length + Long.BYTES);
    byte[] plane = new byte[count + Long.BYTES];
    long one = (1L << bits) - 1;
    long two = (1L << (2 * bits)) - 1;
    long four = (1L << (4 * bits)) - 1;
    long pairs = two * 0x0000_0001_0000_0001L;
    long singles = one * 0x0001_0001_0001_0001L;
    // Eight values fill a whole number of bytes. Three halvings spread them to a byte each.
    for (int eighth = 0; eighth * Byte.SIZE < count; eighth++) {
      long word = (long) LONGS.get(padded, eighth * bits);
      word = (word & four) | ((word >>> (4 * bits)) & four) << 32;
      word = (word & pairs) | ((word >>> (2 * bits)) & pairs) << 16;
      word = (word & singles) | ((word >>> bits) & singles) << 8;
      LONGS.set(plane, eighth * Long.BYTES, word);
    }
    return plane;
  }
}
