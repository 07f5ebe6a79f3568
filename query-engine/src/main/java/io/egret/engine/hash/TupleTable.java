package io.egret.engine.hash;

import io.egret.engine.vector.Vector;
import java.util.Arrays;

/** The hash table for a composite key, which it stores as packed by a {@link TupleLayout}. */
final class TupleTable implements HashTable {
  private final Hasher hasher = Hasher.random();
  private final TupleLayout layout;
  private final int width;
  private Slots slots = new Slots(0);
  private long[] tuples;
  private int size;

  TupleTable(TupleLayout layout) {
    this.layout = layout;
    width = layout.width();
    tuples = new long[width * slots.capacity()];
  }

  @Override
  public int[] lookUp(Vector[] keys, int rows, boolean insert) {
    return lookUp(layout.pack(keys, rows, insert), insert);
  }

  int[] lookUp(long[] packed, boolean insert) {
    int rows = packed.length / width;
    int[] ids = new int[rows];
    int[] hashes = new int[Math.min(rows, Slots.CHUNK_ROWS)];
    int[] guesses = new int[hashes.length];
    for (int from = 0; from < rows; from += Slots.CHUNK_ROWS) {
      int to = Math.min(rows, from + Slots.CHUNK_ROWS);
      if (insert && size + to - from > slots.capacity()) {
        growTo(size + to - from);
      }
      hash(packed, from, to, hashes);
      guess(packed, from, to, hashes, guesses, ids);
      probe(packed, from, to, hashes, ids, insert);
    }
    return ids;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Vector[] keys(int[] ids) {
    return layout.unpack(tuples, ids);
  }

  @Override
  public long retainedBytes() {
    return (long) Long.BYTES * tuples.length
        + slots.retainedBytes()
        + layout.sumOverTables(GroupByHash::retainedBytes);
  }

  @Override
  public long keyBytes() {
    return (long) Long.BYTES * width * size
        + layout.sumOverTables(values -> values.sharedKeyBytes(size));
  }

  @Override
  public long growthBytes(int more) {
    long own =
        size + more <= slots.capacity()
            ? 0
            : (width + 1L) * Long.BYTES * Slots.capacityFor(size + more);
    return own + layout.sumOverTables(values -> values.growthBytes(more));
  }

  private void hash(long[] packed, int from, int to, int[] hashes) {
    for (int row = from; row < to; row++) {
      long hash = 0;
      for (int word = 0; word < width; word++) {
        hash = hasher.hash(hash + packed[row * width + word]);
      }
      hashes[row - from] = (int) hash;
    }
  }

  /** Finds the ids of most known keys, and leaves the other rows {@link #ABSENT}. */
  private void guess(long[] packed, int from, int to, int[] hashes, int[] guesses, int[] ids) {
    slots.guess(hashes, to - from, guesses);
    // This only loads the tuples into the cache.
    for (int i = 0; i < to - from; i++) {
      ids[from + i] = (int) tuples[Math.max(0, guesses[i]) * width];
    }
    for (int word = 0; word < width; word++) {
      for (int i = 0; i < to - from; i++) {
        long difference =
            tuples[Math.max(0, guesses[i]) * width + word] ^ packed[(from + i) * width + word];
        guesses[i] |= (int) ((difference | -difference) >> 63);
      }
    }
    System.arraycopy(guesses, 0, ids, from, to - from);
  }

  private void probe(long[] packed, int from, int to, int[] hashes, int[] ids, boolean insert) {
    Slots table = slots;
    for (int row = from; row < to; row++) {
      if (ids[row] != ABSENT) {
        continue;
      }
      int hash = hashes[row - from];
      int at = table.probe(hash, hash);
      int id = table.idAt(at);
      while (id != ABSENT && !matches(id, packed, row)) {
        at = table.probe(at + 1, hash);
        id = table.idAt(at);
      }
      if (id == ABSENT && insert) {
        id = size++;
        System.arraycopy(packed, row * width, tuples, id * width, width);
        table.set(at, hash, id);
      }
      ids[row] = id;
    }
  }

  private boolean matches(int id, long[] packed, int row) {
    long difference = 0;
    for (int word = 0; word < width; word++) {
      difference |= tuples[id * width + word] ^ packed[row * width + word];
    }
    return difference == 0;
  }

  private void growTo(int keys) {
    slots = new Slots(keys);
    tuples = Arrays.copyOf(tuples, Math.multiplyExact(width, slots.capacity()));
    int[] hashes = new int[Math.min(size, Slots.CHUNK_ROWS)];
    for (int from = 0; from < size; from += Slots.CHUNK_ROWS) {
      int to = Math.min(size, from + Slots.CHUNK_ROWS);
      hash(tuples, from, to, hashes);
      for (int id = from; id < to; id++) {
        slots.add(hashes[id - from], id);
      }
    }
  }
}
