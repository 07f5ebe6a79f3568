package io.egret.block.column;

import io.egret.block.encoding.LongDictionary;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Finds the distinct ones among some texts, by their bytes. */
final class TextDictionary {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private TextDictionary() {}

  /**
   * Returns null as soon as there are more than {@code maxEntries}. So it does if two texts have
   * one 64-bit hash, since going without a dictionary is always right and never slow.
   */
  static @Nullable TextVector of(Texts texts, int maxEntries) {
    ByteBuffer bytes = ByteBuffer.wrap(texts.bytes());
    LongDictionary hashes = new LongDictionary();
    int[] firstWithCode = new int[maxEntries];
    int[] codes = new int[texts.size()];
    for (int i = 0; i < codes.length; i++) {
      int next = hashes.size();
      int code = hashes.add(hash(bytes, texts.start(i), texts.end(i)));
      if (code == maxEntries) {
        return null;
      }
      if (code == next) {
        firstWithCode[code] = i;

      } else if (texts.compare(i, firstWithCode[code]) != 0) {
        return null;
      }
      codes[i] = code;
    }
    TextsBuilder entries = new TextsBuilder();
    for (int code = 0; code < hashes.size(); code++) {
      entries.add(texts, firstWithCode[code]);
    }
    return new TextVector(entries.build(), codes);
  }

  /** Eight bytes a step. It is never stored. */
  private static long hash(ByteBuffer bytes, int from, int to) {
    long hash = (long) to - from;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      hash = Long.rotateLeft(hash * MULTIPLIER, 29) ^ bytes.getLong(at);
    }
    long tail = 0;
    for (; at < to; at++) {
      tail = (tail << Byte.SIZE) | (bytes.get(at) & 0xFF);
    }
    return Long.rotateLeft(hash * MULTIPLIER, 29) ^ tail;
  }
}
