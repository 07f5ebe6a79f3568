package io.egret.block.encoding;

import io.egret.block.CorruptBlockException;
import java.util.Arrays;

/**
 * Integers as {@code base + step * offset}, with offsets of {@code width} bits.
 *
 * <p>The offsets are cut into planes of eight bits, and each plane is bit-packed or compressed by
 * itself. So a few outliers, which leave the high planes almost constant, cost almost nothing, and
 * skewed values get an entropy code. A width of zero is a constant.
 */
record PackedIntegers(long base, long step, int width) {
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

  static long[] read(ByteSource in, int count) throws CorruptBlockException {
    in.budget().spend((long) Long.BYTES * count);
    long[] values = new long[count];
    Arrays.fill(values, in.readSigned());
    int width = in.readCount(0, Long.SIZE);
    long step = width == 0 ? 0 : in.readUnsigned();
    for (int shift = 0; shift < width; shift += Byte.SIZE) {
      byte[] plane = Compression.readFrame(in, count);
      if (plane == null) {
        int bits = Math.min(Byte.SIZE, width - shift);
        byte[] packed = in.readRaw(packedLength(count, bits));
        plane = bits == Byte.SIZE ? packed : unpack(packed, bits, count);
      }
      addPlane(values, plane, step << shift);
    }
    return values;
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

  private static void addPlane(long[] values, byte[] plane, long weight) {
    for (int i = 0; i < values.length; i++) {
      values[i] += (plane[i] & 0xFF) * weight;
    }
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

  private static byte[] unpack(byte[] packed, int bits, int count) {
    byte[] padded = Arrays.copyOf(packed, packed.length + 1);
    byte[] plane = new byte[count];
    int mask = (1 << bits) - 1;
    for (int i = 0; i < count; i++) {
      int bit = i * bits;
      int pair = (padded[bit >>> 3] & 0xFF) | (padded[(bit >>> 3) + 1] << Byte.SIZE);
      plane[i] = (byte) ((pair >> (bit & 7)) & mask);
    }
    return plane;
  }
}
