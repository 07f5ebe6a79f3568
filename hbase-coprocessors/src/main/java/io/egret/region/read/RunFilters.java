package io.egret.region.read;

import io.egret.block.PartRef;
import io.egret.region.read.DecodedCache.CachedBlock;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One column's Bloom filters for all the blocks of a run, in an array. It fetches nothing, and
 * fills up with the filters that scans have cached. Thread-safe.
 */
final class RunFilters {
  /** A slot in each array, a part's reference, and the header of a filter's own array. */
  private static final int BYTES_PER_BLOCK = 64;

  private final @Nullable PartRef[] parts;
  private final AtomicReferenceArray<byte @Nullable []> filters;

  RunFilters(List<CachedBlock> blocks, Function<CachedBlock, @Nullable PartRef> filterOf) {
    this.parts = new PartRef[blocks.size()];
    this.filters = new AtomicReferenceArray<>(blocks.size());
    for (int index = 0; index < parts.length; index++) {
      parts[index] = filterOf.apply(blocks.get(index));
    }
  }

  /** Null if that block of the run has no filter, or no scan has fetched it yet. */
  byte @Nullable [] get(List<CachedBlock> blocks, int index) {
    byte[] filter = filters.get(index);
    PartRef part = parts[index];
    if (filter == null && part != null) {
      DecodedCache.Entry fetched = blocks.get(index).get(part.name());
      filter = fetched == null ? null : (byte[]) fetched.value();
      filters.set(index, filter);
    }
    return filter;
  }

  /** What it retains once it is full. */
  long weight() {
    long bytes = 0;
    for (PartRef part : parts) {
      bytes += BYTES_PER_BLOCK + (part == null ? 0 : part.length());
    }
    return bytes;
  }
}
