package io.egret.engine.hash;

import io.egret.engine.vector.BytesVector;
import io.egret.engine.vector.EncodedVector;
import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A family of 64-bit hash functions, one for each seed. Equal values have equal hashes in any
 * encoding. Without the seed, one cannot choose values that collide. Thread-safe.
 */
public final class Hasher {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long MULTIPLIER = 0xbf58476d1ce4e5b9L;
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private final long mask;
  private final long multiplier;
  private final long initial;

  public Hasher(long seed) {
    mask = splitMix(seed + GOLDEN_RATIO);
    multiplier = splitMix(mask + GOLDEN_RATIO) | 1;
    initial = splitMix(multiplier + GOLDEN_RATIO);
  }

  static Hasher random() {
    return new Hasher(ThreadLocalRandom.current().nextLong());
  }

  /** A hash for each row. All NULLs have the same one. */
  public long[] hashes(Vector vector) {
    long[] hashes = new long[vector.size()];
    if (vector instanceof EncodedVector encoded && encoded.base().size() < vector.size()) {
      long[] ofEntries = hashes(encoded.base());
      int[] codes = encoded.codes();
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] = ofEntries[codes[row]];
      }
      return hashes;
    }
    FlatVector flat = vector.flat();
    if (LongKeys.holds(flat.type())) {
      long[] words = LongKeys.of(flat);
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] = hash(words[row]);
      }
    } else {
      BytesVector values = CanonicalBytes.of(flat);
      byte[] bytes = values.bytes();
      int[] starts = values.starts();
      int[] ends = values.ends();
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] = hash(bytes, starts[row], ends[row]);
      }
    }
    boolean[] nulls = flat.nulls();
    for (int row = 0; nulls != null && row < hashes.length; row++) {
      hashes[row] = nulls[row] ? initial : hashes[row];
    }
    return hashes;
  }

  long hash(long value) {
    long bits = value ^ mask;
    bits = (bits ^ (bits >>> 32)) * MULTIPLIER;
    bits = (bits ^ (bits >>> 29)) * multiplier;
    return bits ^ (bits >>> 32);
  }

  /** Takes 16 bytes with each multiplication, as wyhash does. Both factors depend on the seed. */
  long hash(byte[] bytes, int from, int to) {
    int length = to - from;
    long state = initial;
    if (length <= Long.BYTES) {
      state = fold(shortWord(bytes, from, length) ^ mask, state);
    } else {
      int at = from;
      for (; to - at > 2 * Long.BYTES; at += 2 * Long.BYTES) {
        state = fold(word(bytes, at) ^ mask, word(bytes, at + Long.BYTES) ^ state);
      }
      state =
          fold(
              word(bytes, Math.max(from, to - 2 * Long.BYTES)) ^ mask,
              word(bytes, to - Long.BYTES) ^ state);
    }
    return fold(state + length, multiplier);
  }

  static long word(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  static long shortWord(byte[] bytes, int from, int length) {
    if (length > 0 && bytes.length - from >= Long.BYTES) {
      return word(bytes, from) & (-1L >>> (Long.SIZE - Byte.SIZE * length));
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (bytes[from + i] & 0xffL) << (Byte.SIZE * i);
    }
    return word;
  }

  private static long fold(long left, long right) {
    return (left * right) ^ Math.multiplyHigh(left, right);
  }

  private static long splitMix(long value) {
    long bits = (value ^ (value >>> 30)) * MULTIPLIER;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }
}
