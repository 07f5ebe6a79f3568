package io.egret.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.encoding.BlockLimits;

/** A Bloom filter stored as a bare bit array, so that it can be probed without decoding. */
public final class BloomFilter {
  static final long HASH_START = 0xCBF29CE484222325L;

  private static final long HASH_PRIME = 0x100000001B3L;
  private static final int PROBES = 8;

  private BloomFilter() {}

  /** A step of 64-bit FNV-1a, which can run inside the loop that finds and folds terms. */
  static long hashStep(long hash, byte next) {
    return (hash ^ (next & 0xFF)) * HASH_PRIME;
  }

  static long hash(byte[] bytes, int from, int to) {
    long hash = HASH_START;
    for (int at = from; at < to; at++) {
      hash = hashStep(hash, bytes[at]);
    }
    return hash;
  }

  public static long hash(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return hash(bytes, 0, bytes.length);
  }

  /** The bytes that this many distinct terms are given. */
  static int sizeFor(int terms, int bitsPerTerm) {
    return Math.max(Long.BYTES, terms * bitsPerTerm / Byte.SIZE);
  }

  static byte[] of(long[] hashes, int maxBytes) {
    return of(hashes, BlockLimits.FILTER_BITS_PER_TERM, maxBytes);
  }

  static byte[] of(long[] hashes, int bitsPerTerm, int maxBytes) {
    byte[] filter = new byte[Math.min(sizeFor(hashes.length, bitsPerTerm), maxBytes)];
    for (long hash : hashes) {
      long mixed = mix(hash);
      for (int probe = 0; probe < PROBES; probe++) {
        int bit = bit(mixed, probe, filter.length);
        filter[bit >>> 3] |= (byte) (1 << (bit & 7));
      }
    }
    return filter;
  }

  public static boolean mayContain(byte[] filter, String text) {
    return mayContain(filter, hash(text));
  }

  /** For a text that is looked for in many filters, and {@linkplain #hash(String) hashed} once. */
  public static boolean mayContain(byte[] filter, long hash) {
    long mixed = mix(hash);
    for (int probe = 0; probe < PROBES; probe++) {
      int bit = bit(mixed, probe, filter.length);
      if ((filter[bit >>> 3] & (1 << (bit & 7))) == 0) {
        return false;
      }
    }
    return true;
  }

  /** The finalizer of SplitMix64. FNV alone spreads the last bytes of a term poorly. */
  private static long mix(long hash) {
    long mixed = (hash ^ (hash >>> 30)) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }

  private static int bit(long mixed, int probe, int filterBytes) {
    long fraction = (mixed + probe * (mixed >>> 32)) & 0xFFFFFFFFL;
    return (int) ((fraction * filterBytes * Byte.SIZE) >>> 32);
  }
}
