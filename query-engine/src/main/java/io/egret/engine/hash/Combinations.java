package io.egret.engine.hash;

import io.egret.engine.vector.EncodedVector;
import io.egret.engine.vector.LongVector;
import io.egret.engine.vector.Rows;
import io.egret.engine.vector.RunVector;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row of a batch a small code, such that rows with the same code have the same keys.
 * Only the first row of each code then needs a hash table look-up. The code is a mixed-radix number
 * with a digit for each key: its dictionary code, or a code made on the spot for a flat,
 * fixed-width key with few values.
 */
final class Combinations {
  /** With more possible codes than this for each row, their array costs more than it saves. */
  private static final int MAX_CODES_PER_ROW = 2;

  /** A flat key gets codes only if at least an eighth of this many first rows are repeats. */
  private static final int SAMPLE_ROWS = 256;

  private final int[] codes;
  private final int count;

  private Combinations(int[] codes, int count) {
    this.codes = codes;
    this.count = count;
  }

  /** Null if the keys may have too many combinations. */
  static @Nullable Combinations of(Vector[] keys, int size) {
    long limit = Math.min((long) MAX_CODES_PER_ROW * size, Integer.MAX_VALUE);
    long encodedCount = 1;
    for (Vector key : keys) {
      if (key instanceof EncodedVector encoded) {
        encodedCount *= encoded.base().size();
      } else if (keys.length == 1 || !LongKeys.holds(key.type())) {
        return null;
      }
      if (encodedCount > limit) {
        return null;
      }
    }
    Combinations all = null;
    long spare = limit / encodedCount;
    for (Vector key : keys) {
      if (key instanceof RunVector runs && runs.isConstant()) {
        continue;
      }
      Combinations next =
          key instanceof EncodedVector encoded
              ? new Combinations(encoded.codes(), encoded.base().size())
              : ofFlat(key, spare);
      if (next == null) {
        return null;
      }
      spare /= key instanceof EncodedVector ? 1 : next.count;
      all = all == null ? next : all.and(next);
    }
    return all;
  }

  /** Takes codes below a count, and renumbers them if few of those can occur. */
  static Combinations ofCodes(int[] codes, int count) {
    if (count <= MAX_CODES_PER_ROW * codes.length) {
      return new Combinations(codes, count);
    }
    Vector[] key = {
      new LongVector(Type.BIGINT, Arrays.stream(codes).asLongStream().toArray(), null)
    };
    WordTable values = new WordTable(Type.BIGINT);
    int[] fewer = values.lookUp(key, codes.length, true);
    return new Combinations(fewer, values.size());
  }

  /** The first row of each code that occurs, in ascending order. */
  int[] firstRows() {
    boolean[] seen = new boolean[count];
    int[] rows = new int[Math.min(count, codes.length)];
    int found = 0;
    for (int row = 0; row < codes.length; row++) {
      if (!seen[codes[row]]) {
        seen[codes[row]] = true;
        rows[found++] = row;
        if (found == count) {
          return rows;
        }
      }
    }
    return Arrays.copyOf(rows, found);
  }

  /** The id of each row, given those of the first rows. */
  int[] spread(int[] firstRows, int[] ids) {
    int[] idOfCode = new int[count];
    for (int i = 0; i < firstRows.length; i++) {
      idOfCode[codes[firstRows[i]]] = ids[i];
    }
    return Rows.gather(idOfCode, codes);
  }

  private Combinations and(Combinations next) {
    int[] combined = new int[codes.length];
    int radix = next.count;
    for (int row = 0; row < combined.length; row++) {
      combined[row] = codes[row] * radix + next.codes[row];
    }
    return new Combinations(combined, count * radix);
  }

  /** Null if the key has more values than the limit, or looks as if it had. */
  private static @Nullable Combinations ofFlat(Vector key, long limit) {
    WordTable values = new WordTable(key.type());
    int sample = Math.min(SAMPLE_ROWS, key.size());
    values.lookUp(new Vector[] {key.slice(0, sample)}, sample, true);
    if (values.size() > Math.min(limit, sample - sample / 8)) {
      return null;
    }
    int[] codes = values.lookUp(new Vector[] {key}, key.size(), true);
    return values.size() > limit ? null : new Combinations(codes, values.size());
  }
}
