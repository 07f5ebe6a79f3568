package io.egret.block;

import io.egret.block.column.TextVector;
import io.egret.block.column.Texts;
import io.egret.block.column.ValueVector;
import io.egret.block.encoding.LongDictionary;
import io.egret.event.Reserved;
import io.egret.term.Terms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The distinct hashes that go into a column's Bloom filter. */
final class FilterTerms {
  /** Each ASCII character as it stands in a term, or zero if it ends one. */
  private static final byte[] FOLDED = new byte[128];

  static {
    for (char character = 0; character < FOLDED.length; character++) {
      for (String term : Terms.of(String.valueOf(character))) {
        FOLDED[character] = (byte) term.charAt(0);
      }
    }
  }

  private FilterTerms() {}

  /**
   * The terms of the message, or the whole values of another column. Returns null for numbers that
   * pack so well that reading them costs little more than reading a filter.
   */
  static long @Nullable [] of(ColumnValues column, ValueVector values, int encodedBytes) {
    if (values instanceof TextVector text) {
      return column.name.equals(Reserved.MESSAGE)
          ? ofTerms(text.entries())
          : ofValues(text.entries());
    }
    return ofNumbers(column.values, encodedBytes / 2);
  }

  private static long @Nullable [] ofNumbers(List<String> values, int maxBytes) {
    LongDictionary hashes = new LongDictionary();
    for (String value : values) {
      hashes.add(BloomFilter.hash(value));
      if (BloomFilter.sizeFor(hashes.size()) > maxBytes) {
        return null;
      }
    }
    return hashes.values();
  }

  private static long[] ofValues(Texts texts) {
    LongDictionary hashes = new LongDictionary();
    for (int i = 0; i < texts.size(); i++) {
      hashes.add(BloomFilter.hash(texts.bytes(), texts.start(i), texts.end(i)));
    }
    return hashes.values();
  }

  private static long[] ofTerms(Texts texts) {
    LongDictionary hashes = new LongDictionary();
    for (int i = 0; i < texts.size(); i++) {
      if (!addAsciiTerms(texts.bytes(), texts.start(i), texts.end(i), hashes)) {
        for (String term : Terms.of(texts.get(i))) {
          hashes.add(BloomFilter.hash(term));
        }
      }
    }
    return hashes.values();
  }

  /** The fast path, which makes no strings. It gives up at the first byte that is not ASCII. */
  private static boolean addAsciiTerms(byte[] bytes, int from, int to, LongDictionary hashes) {
    long hash = BloomFilter.HASH_START;
    boolean inTerm = false;
    for (int at = from; at < to; at++) {
      if (bytes[at] < 0) {
        return false;
      }
      byte folded = FOLDED[bytes[at]];
      if (folded != 0) {
        hash = BloomFilter.hashStep(hash, folded);
        inTerm = true;
      } else if (inTerm) {
        hashes.add(hash);
        hash = BloomFilter.HASH_START;
        inTerm = false;
      }
    }
    if (inTerm) {
      hashes.add(hash);
    }
    return true;
  }
}
