package io.egret.block.encoding;

import io.egret.block.CorruptBlockException;
import io.egret.block.Intact;
import org.jspecify.annotations.Nullable;

/**
 * Stores one or more integers, whose count the reader knows. It takes differences where neighbours
 * are close, then a dictionary where wide values repeat, and {@linkplain PackedIntegers packs} what
 * is left. Arithmetic wraps around, so any longs are stored exactly.
 */
public final class Integers {
  private static final int DELTA = 1;
  private static final int DICTIONARY = 2;

  /** A dictionary is tried only if a value comes this often on average. */
  private static final int MIN_REPEATS = 4;

  private Integers() {}

  public static void write(ByteSink out, long[] values) {
    boolean delta = deltasAreSmaller(values);
    long[] stored = delta ? deltas(values) : values;
    PackedIntegers packing = PackedIntegers.fitting(stored);
    Coded coded = Coded.ifSmaller(stored, packing.width());
    out.writeByte((delta ? DELTA : 0) | (coded != null ? DICTIONARY : 0));
    if (delta) {
      out.writeSigned(values[0]);
    }
    if (coded != null) {
      coded.write(out);
    } else {
      packing.write(out, stored);
    }
  }

  public static void write(ByteSink out, int[] values) {
    long[] wide = new long[values.length];
    for (int i = 0; i < wide.length; i++) {
      wide[i] = values[i];
    }
    write(out, wide);
  }

  public static long[] read(ByteSource in, int count) throws CorruptBlockException {
    int form = in.readCount(0, DELTA | DICTIONARY);
    boolean delta = (form & DELTA) != 0;
    long first = delta ? in.readSigned() : 0;
    int spare = delta ? 1 : 0;
    long[] values =
        (form & DICTIONARY) != 0
            ? Coded.read(in, count - spare, spare)
            : PackedIntegers.read(in, count - spare, spare);
    if (delta) {
      sumUp(first, values);
    }
    return values;
  }

  /** Reads integers that must be at least zero and below {@code bound}. */
  public static int[] readBelow(ByteSource in, int count, int bound) throws CorruptBlockException {
    long[] wide = read(in, count);
    int[] values = new int[count];
    for (int i = 0; i < count; i++) {
      values[i] = index(wide[i], bound);
    }
    return values;
  }

  /** Reads indexes below {@code bound} that must ascend strictly. */
  public static int[] readAscending(ByteSource in, int count, int bound)
      throws CorruptBlockException {
    int[] values = readBelow(in, count, bound);
    for (int i = 1; i < count; i++) {
      Intact.check(values[i - 1] < values[i], "positions are out of order");
    }
    return values;
  }

  private static int index(long value, int bound) throws CorruptBlockException {
    Intact.check(value >= 0 && value < bound, "an index is out of range");
    return (int) value;
  }

  private static boolean deltasAreSmaller(long[] values) {
    long min = values[0];
    for (long value : values) {
      min = Math.min(min, value);
    }
    long bitsSaved = 0;
    for (int i = 1; i < values.length; i++) {
      long delta = values[i] - values[i - 1];
      bitsSaved +=
          PackedIntegers.bitsOf(values[i] - min)
              - PackedIntegers.bitsOf((delta << 1) ^ (delta >> 63));
    }
    return bitsSaved > values.length / 2;
  }

  private static long[] deltas(long[] values) {
    long[] deltas = new long[values.length - 1];
    for (int i = 0; i < deltas.length; i++) {
      deltas[i] = values[i + 1] - values[i];
    }
    return deltas;
  }

  private static void sumUp(long first, long[] deltas) {
    long sum = first;
    for (int i = 0; i < deltas.length; i++) {
      sum += deltas[i];
      deltas[i] = sum;
    }
  }

  /** Integers as indexes into a list of the distinct ones. */
  private static final class Coded {
    private final LongDictionary entries = new LongDictionary();
    private final long[] codes;

    private Coded(int count) {
      codes = new long[count];
    }

    static @Nullable Coded ifSmaller(long[] values, int width) {
      // Within one plane, compression finds the repeats by itself.
      if (width <= Byte.SIZE) {
        return null;
      }
      Coded coded = new Coded(values.length);
      for (int i = 0; i < values.length; i++) {
        coded.codes[i] = coded.entries.add(values[i]);
        if (coded.entries.size() > values.length / MIN_REPEATS) {
          return null;
        }
      }
      int size = coded.entries.size();
      int bits = size * width + values.length * PackedIntegers.bitsOf(size - 1);
      return bits < values.length * width * 3 / 4 ? coded : null;
    }

    void write(ByteSink out) {
      long[] distinct = entries.values();
      out.writeUnsigned(distinct.length);
      PackedIntegers.fitting(distinct).write(out, distinct);
      PackedIntegers.fitting(codes).write(out, codes);
    }

    static long[] read(ByteSource in, int count, int spare) throws CorruptBlockException {
      long[] distinct = PackedIntegers.read(in, in.readCount(1, count), 0);
      long[] values = PackedIntegers.read(in, count, spare);
      for (int i = spare; i < values.length; i++) {
        values[i] = distinct[index(values[i], distinct.length)];
      }
      return values;
    }
  }
}
