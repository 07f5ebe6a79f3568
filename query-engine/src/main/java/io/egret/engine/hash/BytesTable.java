package io.egret.engine.hash;

import io.egret.engine.vector.BytesVector;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import java.util.Arrays;

/** The hash table for a single text or binary key. */
final class BytesTable implements HashTable {
  /** A hash, an address and two slots. */
  private static final int BYTES_PER_KEY = 3 * Integer.BYTES + Long.BYTES;

  /** Fewer keys than this are in the cache already. */
  private static final int MIN_PREFETCHED_KEYS = 1 << 13;

  private final Type type;
  private final Hasher hasher = Hasher.random();
  private final BytesStore store = new BytesStore();
  private Slots slots = new Slots(0);
  private int[] keyHashes = {};
  private int size;
  private int nullId = ABSENT;

  BytesTable(Type type) {
    this.type = type;
  }

  @Override
  public int[] lookUp(Vector[] keys, int rows, boolean insert) {
    BytesVector key = (BytesVector) keys[0].flat();
    int[] ids = new int[rows];
    int[] hashes = new int[Math.min(rows, Slots.CHUNK_ROWS)];
    int[] guesses = new int[hashes.length];
    for (int from = 0; from < rows; from += Slots.CHUNK_ROWS) {
      int to = Math.min(rows, from + Slots.CHUNK_ROWS);
      if (insert && size + to - from > keyHashes.length) {
        growTo(size + to - from);
      }
      hash(key, from, to, hashes);
      guess(key, from, to, hashes, guesses, ids);
      probe(key, from, to, hashes, ids, insert);
    }
    return ids;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Vector[] keys(int[] ids) {
    return new Vector[] {store.toVector(type, ids, nullId)};
  }

  @Override
  public long retainedBytes() {
    return store.retainedBytes() + slots.retainedBytes() + (long) Integer.BYTES * keyHashes.length;
  }

  @Override
  public long growthBytes(int more) {
    return size + more <= keyHashes.length
        ? 0
        : (long) BYTES_PER_KEY * Slots.capacityFor(size + more);
  }

  private void hash(BytesVector key, int from, int to, int[] hashes) {
    byte[] bytes = key.bytes();
    int[] starts = key.starts();
    int[] ends = key.ends();
    for (int row = from; row < to; row++) {
      hashes[row - from] = (int) hasher.hash(bytes, starts[row], ends[row]);
    }
  }

  /** Finds the ids of most known keys, and leaves the other rows {@link #ABSENT}. */
  private void guess(BytesVector key, int from, int to, int[] hashes, int[] guesses, int[] ids) {
    slots.guess(hashes, to - from, guesses);
    if (size >= MIN_PREFETCHED_KEYS) {
      store.prefetch(guesses, to - from, ids, from);
    }
    byte[] bytes = key.bytes();
    int[] starts = key.starts();
    int[] ends = key.ends();
    for (int row = from; row < to; row++) {
      int id = guesses[row - from];
      ids[row] = id != ABSENT && store.matches(id, bytes, starts[row], ends[row]) ? id : ABSENT;
    }
  }

  private void probe(BytesVector key, int from, int to, int[] hashes, int[] ids, boolean insert) {
    byte[] bytes = key.bytes();
    int[] starts = key.starts();
    int[] ends = key.ends();
    boolean[] nulls = key.nulls();
    Slots table = slots;
    for (int row = from; row < to; row++) {
      if (nulls != null && nulls[row]) {
        if (nullId == ABSENT && insert) {
          nullId = append(0, bytes, 0, 0);
        }
        ids[row] = nullId;
        continue;
      }
      if (ids[row] != ABSENT) {
        continue;
      }
      int hash = hashes[row - from];
      int at = table.probe(hash, hash);
      int id = table.idAt(at);
      while (id != ABSENT && !store.matches(id, bytes, starts[row], ends[row])) {
        at = table.probe(at + 1, hash);
        id = table.idAt(at);
      }
      if (id == ABSENT && insert) {
        id = append(hash, bytes, starts[row], ends[row]);
        table.set(at, hash, id);
      }
      ids[row] = id;
    }
  }

  private int append(int hash, byte[] bytes, int from, int to) {
    keyHashes[size] = hash;
    store.set(size, bytes, from, to);
    return size++;
  }

  private void growTo(int keys) {
    slots = new Slots(keys);
    keyHashes = Arrays.copyOf(keyHashes, slots.capacity());
    store.growTo(slots.capacity());
    for (int id = 0; id < size; id++) {
      if (id != nullId) {
        slots.add(keyHashes[id], id);
      }
    }
  }
}
