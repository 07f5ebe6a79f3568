package io.egret.engine.hash;

import io.egret.engine.vector.FlatVector;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The hash table for a single fixed-width key, held as a long. While the keys lie close together,
 * as status codes and serial numbers do, it uses an array indexed by value instead of hashing.
 */
final class WordTable implements HashTable {
  /** Keys are indexed by value if their range is within this many, or a few for each key. */
  private static final int SMALL_RANGE = 1 << 10;

  private static final int RANGE_PER_KEY = 4;
  private static final int MAX_RANGE = 1 << 28;
  private static final int[] NO_INDEX = {};

  private final Type type;
  private final Hasher hasher = Hasher.random();
  private long[] words = {};
  private int size;
  private int nullId = ABSENT;

  /** Null while the keys are indexed by value. */
  private @Nullable Slots slots;

  /** At a word's distance from the origin, its id plus one. */
  private int[] index = NO_INDEX;

  private long origin;

  WordTable(Type type) {
    this.type = type;
  }

  @Override
  public int[] lookUp(Vector[] keys, int rows, boolean insert) {
    FlatVector key = keys[0].flat();
    long[] values = LongKeys.of(key);
    boolean[] nulls = key.nulls();
    int[] ids = new int[rows];
    int[] hashes = new int[Math.min(rows, Slots.CHUNK_ROWS)];
    int[] guesses = new int[hashes.length];
    for (int from = 0; from < rows; ) {
      int to = Math.min(rows, from + Slots.CHUNK_ROWS);
      if (insert && size + to - from > words.length) {
        words = Arrays.copyOf(words, Slots.capacityFor(size + to - from));
        if (slots != null) {
          rebuild(values, nulls, from, rows);
        }
      }
      if (slots != null) {
        guess(slots, values, from, to, hashes, guesses, ids);
        probe(slots, values, nulls, from, to, hashes, ids, insert);
        from = to;
      } else {
        from = lookUpByValue(values, nulls, from, to, ids, insert);
        if (from < to) {
          rebuild(values, nulls, from, rows);
        }
      }
    }
    return ids;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Vector[] keys(int[] ids) {
    long[] values = new long[ids.length];
    boolean[] nulls = nullId == ABSENT ? null : new boolean[ids.length];
    for (int i = 0; i < ids.length; i++) {
      values[i] = words[ids[i]];
      if (nulls != null) {
        nulls[i] = ids[i] == nullId;
      }
    }
    return new Vector[] {LongKeys.toVector(type, values, nulls)};
  }

  @Override
  public long retainedBytes() {
    return (long) Long.BYTES * words.length
        + (slots == null ? (long) Integer.BYTES * index.length : slots.retainedBytes());
  }

  @Override
  public long growthBytes(int more) {
    return size + more <= words.length ? 0 : 2L * Long.BYTES * Slots.capacityFor(size + more);
  }

  /** Returns the row that it came to, which is short of the end if a new key is out of range. */
  private int lookUpByValue(
      long[] values, boolean @Nullable [] nulls, int from, int to, int[] ids, boolean insert) {
    int[] known = index;
    long first = origin;
    for (int row = from; row < to; row++) {
      long at = values[row] - first;
      if (nulls != null && nulls[row]) {
        ids[row] = idOfNull(insert);
      } else if (at >= 0 && at < known.length) {
        int id = known[(int) at] - 1;
        if (id == ABSENT && insert) {
          id = append(values[row]);
          known[(int) at] = id + 1;
        }
        ids[row] = id;
      } else if (insert) {
        return row;
      } else {
        ids[row] = ABSENT;
      }
    }
    return to;
  }

  /** Finds the ids of most known keys, and leaves the other rows {@link #ABSENT}. */
  private void guess(
      Slots table, long[] values, int from, int to, int[] hashes, int[] guesses, int[] ids) {
    for (int i = 0; i < to - from; i++) {
      hashes[i] = (int) hasher.hash(values[from + i]);
    }
    table.guess(hashes, to - from, guesses);
    for (int i = 0; i < to - from; i++) {
      long difference = words[Math.max(0, guesses[i])] ^ values[from + i];
      ids[from + i] = guesses[i] | (int) ((difference | -difference) >> 63);
    }
  }

  private void probe(
      Slots table,
      long[] values,
      boolean @Nullable [] nulls,
      int from,
      int to,
      int[] hashes,
      int[] ids,
      boolean insert) {
    for (int row = from; row < to; row++) {
      if (nulls != null && nulls[row]) {
        ids[row] = idOfNull(insert);
        continue;
      }
      if (ids[row] != ABSENT) {
        continue;
      }
      int hash = hashes[row - from];
      int at = table.probe(hash, hash);
      int id = table.idAt(at);
      while (id != ABSENT && words[id] != values[row]) {
        at = table.probe(at + 1, hash);
        id = table.idAt(at);
      }
      if (id == ABSENT && insert) {
        id = append(values[row]);
        table.set(at, hash, id);
      }
      ids[row] = id;
    }
  }

  private int idOfNull(boolean insert) {
    if (nullId == ABSENT && insert) {
      nullId = append(0);
    }
    return nullId;
  }

  private int append(long word) {
    words[size] = word;
    return size++;
  }

  /** Chooses between an index and hashing for the known keys and those that are about to come. */
  private void rebuild(long[] values, boolean @Nullable [] nulls, int from, int to) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int row = from; row < to; row++) {
      if (nulls == null || !nulls[row]) {
        min = Math.min(min, values[row]);
        max = Math.max(max, values[row]);
      }
    }
    for (int id = 0; id < size; id++) {
      if (id != nullId) {
        min = Math.min(min, words[id]);
        max = Math.max(max, words[id]);
      }
    }
    long range = max - min;
    if (range >= 0 && range < Math.min(MAX_RANGE, SMALL_RANGE + (long) RANGE_PER_KEY * size)) {
      // The room on both sides makes the range grow geometrically. The origin may wrap around.
      int room = (int) range / 4 + 1;
      slots = null;
      origin = min - room;
      index = new int[(int) range + 1 + 2 * room];
      for (int id = 0; id < size; id++) {
        if (id != nullId) {
          index[(int) (words[id] - origin)] = id + 1;
        }
      }
    } else {
      index = NO_INDEX;
      Slots table = new Slots(words.length);
      for (int id = 0; id < size; id++) {
        if (id != nullId) {
          table.add((int) hasher.hash(words[id]), id);
        }
      }
      slots = table;
    }
  }
}
