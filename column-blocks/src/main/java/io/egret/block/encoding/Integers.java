package io.egret.block.encoding;

import org.jspecify.annotations.Nullable;

/**
 * Stores one or more integers, whose count the reader knows. It takes {@link DeltaIntegers} where
 * neighbours are close, then a dictionary where wide values repeat, and {@linkplain PackedIntegers
 * packs} what is left. Arithmetic wraps around, so any longs are stored exactly.
 */
public final class Integers {
  private static final int DELTA = 1;
  private static final int DICTIONARY = 2;

  /** A dictionary is tried only if a value comes this often on average. */
  private static final int MIN_REPEATS = 4;

  private Integers() {}

  public static void write(ByteSink out, long[] values) {
    DeltaEncoding encoding = DeltaEncoding.ifSmaller(values);
    long[] stored = encoding == null ? values : encoding.deltas;
    BitPacking packing = BitPacking.fitting(stored);
    Coded coded = Coded.ifSmaller(stored, packing.width());
    out.writeByte((encoding != null ? DELTA : 0) | (coded != null ? DICTIONARY : 0));
    if (coded != null) {
      coded.write(out);
    } else {
      packing.write(out, stored);
    }
    if (encoding != null) {
      writeSegments(out, encoding);
    }
  }

  public static void write(ByteSink out, int[] values) {
    long[] wide = new long[values.length];
    for (int i = 0; i < wide.length; i++) {
      wide[i] = values[i];
    }
    write(out, wide);
  }

  public static IntegerSequence read(ByteSource in, int count) throws CorruptBlockException {
    int form = in.readCount(0, DELTA | DICTIONARY);
    IntegerSequence stored =
        (form & DICTIONARY) != 0 ? Coded.read(in, count) : PackedIntegers.read(in, count);
    return (form & DELTA) != 0 ? readSegments(in, stored) : stored;
  }

  /** Reads integers that must be at least zero and below {@code bound}. */
  public static IntegerSequence readBelow(ByteSource in, int count, int bound)
      throws CorruptBlockException {
    IntegerSequence values = read(in, count);
    CorruptionChecks.check(values.isWithin(0, bound - 1L), "an index is out of range");
    return values;
  }

  /** Reads indexes below {@code bound} that must ascend strictly. */
  public static int[] readAscending(ByteSource in, int count, int bound)
      throws CorruptBlockException {
    int[] values = readBelow(in, count, bound).toInts();
    for (int i = 1; i < count; i++) {
      CorruptionChecks.check(values[i - 1] < values[i], "positions are out of order");
    }
    return values;
  }

  private static void writeSegments(ByteSink out, DeltaEncoding encoding) {
    out.writeUnsigned(encoding.restarts.length);
    if (encoding.restarts.length == 0) {
      out.writeSigned(encoding.firsts[0]);
    } else {
      write(out, encoding.restarts);
      write(out, encoding.firsts);
    }
  }

  /**
   * Reads the segments of delta-encoded integers. The limit on their number also ends the recursion
   * within a few levels.
   */
  private static DeltaIntegers readSegments(ByteSource in, IntegerSequence deltas)
      throws CorruptBlockException {
    int restarts = in.readCount(0, deltas.size() / DeltaEncoding.MIN_MEAN_SEGMENT);
    int[] starts = new int[restarts + 2];
    starts[restarts + 1] = deltas.size();
    if (restarts == 0) {
      return new DeltaIntegers(starts, new long[] {in.readSigned()}, deltas);
    }
    System.arraycopy(readAscending(in, restarts, deltas.size()), 0, starts, 1, restarts);
    CorruptionChecks.check(starts[1] > 0, "a segment is empty");
    return new DeltaIntegers(starts, read(in, restarts + 1).toArray(), deltas);
  }

  /** Integers as indexes into a list of the distinct ones. */
  private static final class Coded {
    private final LongDictionary entries;
    private final long[] codes;

    private Coded(int count) {
      entries = new LongDictionary(count / MIN_REPEATS);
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
      int bits = size * width + values.length * BitPacking.bitsOf(size - 1);
      return bits < values.length * width * 3 / 4 ? coded : null;
    }

    void write(ByteSink out) {
      long[] distinct = entries.values();
      out.writeUnsigned(distinct.length);
      BitPacking.fitting(distinct).write(out, distinct);
      BitPacking.fitting(codes).write(out, codes);
    }

    static IntegerSequence read(ByteSource in, int count) throws CorruptBlockException {
      long[] distinct = PackedIntegers.read(in, in.readCount(1, count)).expand();
      long[] values = PackedIntegers.read(in, count).expand();
      for (int i = 0; i < values.length; i++) {
        CorruptionChecks.check(
            values[i] >= 0 && values[i] < distinct.length, "an index is out of range");
        values[i] = distinct[(int) values[i]];
      }
      return new IntegerArray(values);
    }
  }
}
