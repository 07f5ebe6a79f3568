package io.egret.engine.hash;

import io.egret.engine.vector.BytesBuilder;
import io.egret.engine.vector.BytesVector;
import io.egret.engine.vector.Type;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Stores byte strings by id. They are length-prefixed and kept in pages, so growing the store
 * copies none of them.
 */
final class BytesStore {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int FIRST_PAGE_BYTES = 256;

  /** Below the size at which the G1 collector gives an array regions of its own. */
  private static final int MAX_PAGE_BYTES = 256 << 10;

  private byte[][] pages = {new byte[FIRST_PAGE_BYTES]};
  private int lastPage;
  private int used;
  private long pageBytes = FIRST_PAGE_BYTES;

  /** The page in the high half, and the offset in the low one. */
  private long[] addresses = {};

  void growTo(int capacity) {
    addresses = Arrays.copyOf(addresses, capacity);
  }

  void set(int id, byte[] bytes, int from, int to) {
    int needed = Integer.BYTES + to - from;
    if (needed > pages[lastPage].length - used) {
      addPage(needed);
    }
    byte[] page = pages[lastPage];
    addresses[id] = (long) lastPage << Integer.SIZE | used;
    INTS.set(page, used, to - from);
    System.arraycopy(bytes, from, page, used + Integer.BYTES, to - from);
    used += needed;
  }

  boolean matches(int id, byte[] bytes, int from, int to) {
    long address = addresses[id];
    byte[] page = pages[(int) (address >>> Integer.SIZE)];
    int start = (int) address + Integer.BYTES;
    int length = to - from;
    if ((int) INTS.get(page, (int) address) != length) {
      return false;
    }
    if (length < Long.BYTES) {
      return Hasher.shortWord(page, start, length) == Hasher.shortWord(bytes, from, length);
    }
    if (length > 2 * Long.BYTES) {
      return Arrays.equals(page, start, start + length, bytes, from, to);
    }
    // Two words that may overlap are quicker than the call, for addresses and other short keys.
    return Hasher.word(page, start) == Hasher.word(bytes, from)
        && Hasher.word(page, start + length - Long.BYTES) == Hasher.word(bytes, to - Long.BYTES);
  }

  /** Loads both ends of some values into the cache. What it writes only keeps the loads alive. */
  void prefetch(int[] ids, int count, int[] scratch, int offset) {
    for (int i = 0; i < count; i++) {
      scratch[offset + i] = (int) addresses[Math.max(0, ids[i])];
    }
    for (int i = 0; i < count; i++) {
      byte[] page = pages[(int) (addresses[Math.max(0, ids[i])] >>> Integer.SIZE)];
      int at = scratch[offset + i];
      scratch[offset + i] = page[at + Integer.BYTES - 1 + (int) INTS.get(page, at)];
    }
  }

  private int length(int id) {
    long address = addresses[id];
    return (int) INTS.get(pages[(int) (address >>> Integer.SIZE)], (int) address);
  }

  /** Copies the values of these ids. */
  BytesVector toVector(Type type, int[] ids, int nullId) {
    long total = 0;
    for (int id : ids) {
      total += length(id);
    }
    BytesBuilder out = BytesBuilder.sized(type, ids.length, Math.toIntExact(total));
    for (int id : ids) {
      if (id == nullId) {
        out.addNull();
      } else {
        int start = (int) addresses[id] + Integer.BYTES;
        out.add(pages[(int) (addresses[id] >>> Integer.SIZE)], start, start + length(id));
      }
    }
    return out.build();
  }

  long retainedBytes() {
    return pageBytes + (long) Long.BYTES * addresses.length;
  }

  private void addPage(int needed) {
    if (++lastPage == pages.length) {
      pages = Arrays.copyOf(pages, 2 * pages.length);
    }
    pages[lastPage] = new byte[Math.max(needed, (int) Math.min(MAX_PAGE_BYTES, pageBytes / 2))];
    pageBytes += pages[lastPage].length;
    used = 0;
  }
}
