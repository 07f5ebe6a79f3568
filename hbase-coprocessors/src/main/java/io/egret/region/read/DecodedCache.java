package io.egret.region.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.egret.block.BlockHeader;
import io.egret.block.template.MessageIndex;
import io.egret.rowkey.RowKey;
import io.egret.rowkey.RowKeys;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A server-wide cache of decoded block headers, Bloom filters, columns, word indexes and
 * identities. Thread-safe.
 *
 * <p>Nothing needs invalidating: an UPDATE changes the header's bytes, which gives the block a new
 * entry, and all that is decoded from a block is keyed by that entry. Values are softly referenced,
 * so the cache empties when the heap is full.
 */
public final class DecodedCache {
  /**
   * A scan holds the headers of a run until it has seen them all, so larger runs are not cached.
   */
  static final int MAX_RUN_BLOCKS = 2_048;

  /** A key, an entry and their node. */
  private static final int ENTRY_BYTES = 200;

  /** About what a header takes once it is decoded, for each stored byte. */
  private static final int HEADER_EXPANSION = 12;

  /** Caffeine's eviction keeps what is used often, so one large scan does not push it all out. */
  private final Cache<Key, Entry> entries;

  /**
   * Word indexes have their own room. Among the columns, a new one would be refused until it had
   * been built as often as those were read, and each build costs many times what a column does.
   */
  private final Cache<Key, Entry> indexes;

  public DecodedCache() {
    this(Runtime.getRuntime().maxMemory());
  }

  DecodedCache(long heapBytes) {
    this.entries = newCache(heapBytes / 8);
    this.indexes = newCache(heapBytes / 16);
  }

  private static Cache<Key, Entry> newCache(long maxBytes) {
    return Caffeine.newBuilder()
        .maximumWeight(maxBytes)
        .<Key, Entry>weigher((key, entry) -> entry.weight())
        .softValues()
        .executor(Runnable::run)
        .build();
  }

  private record Key(Object owner, Object name) {}

  private record CachedRun(List<CachedBlock> blocks) {}

  /** A cached value, and the stored bytes that it was made from. */
  record Entry(Object value, int weight, long storedBytes) {}

  /**
   * A decoded header. The identity of this object is the cache key for the block's columns and
   * filters.
   */
  static final class CachedBlock {
    final BlockHeader header;
    final RowKey firstRow;
    final RowKey lastRow;
    final StoredCell cell;
    private final @Nullable DecodedCache cache;

    private CachedBlock(@Nullable DecodedCache cache, RowKeys rowKeys, RowKey span, StoredCell cell)
        throws IOException {
      this.cache = cache;
      this.cell = cell;
      this.header = BlockHeader.decode(cell.value());
      this.firstRow = rowKeys.rowOf(span, header.first());
      this.lastRow = rowKeys.rowOf(span, header.last());
    }

    private long weight() {
      return (long) HEADER_EXPANSION * cell.value().length;
    }

    @Nullable Entry get(Object name) {
      return cache == null ? null : cache.cacheFor(name).getIfPresent(new Key(this, name));
    }

    void put(Object name, Object value, long heapBytes, long storedBytes) {
      if (cache != null) {
        cache.put(new Key(this, name), value, heapBytes, storedBytes);
      }
    }
  }

  /**
   * Returns the cached header, or decodes it. The table is part of the key, so that a crafted block
   * cannot be mistaken for a block of a table that its writer may not read.
   */
  CachedBlock of(Object table, RowKeys rowKeys, RowKey span, StoredCell header) throws IOException {
    Key key = new Key(table, header.row());
    Entry entry = entries.getIfPresent(key);
    if (entry != null
        && entry.value() instanceof CachedBlock known
        && known.cell.timestamp() == header.timestamp()
        && Arrays.equals(known.cell.value(), header.value())) {
      return known;
    }
    CachedBlock block = new CachedBlock(this, rowKeys, span, header);
    put(key, block, block.weight(), 0);
    return block;
  }

  /** Decodes a header without caching it. */
  static CachedBlock unshared(RowKeys rowKeys, RowKey span, StoredCell header) throws IOException {
    return new CachedBlock(null, rowKeys, span, header);
  }

  /** All the headers of one version of a run, in order. */
  @Nullable List<CachedBlock> run(String region, Object version) {
    Entry entry = entries.getIfPresent(new Key(region, version));
    return entry != null && entry.value() instanceof CachedRun run ? run.blocks() : null;
  }

  void putRun(String region, Object version, List<CachedBlock> blocks) {
    put(
        new Key(region, version),
        new CachedRun(blocks),
        blocks.stream().mapToLong(CachedBlock::weight).sum(),
        0);
  }

  RunFilters filters(String region, Object name, Supplier<RunFilters> maker) {
    Key key = new Key(region, name);
    Entry entry = entries.getIfPresent(key);
    if (entry != null && entry.value() instanceof RunFilters known) {
      return known;
    }
    RunFilters filters = maker.get();
    put(key, filters, filters.weight(), 0);
    return filters;
  }

  private void put(Key key, Object value, long heapBytes, long storedBytes) {
    int weight = (int) Math.min(Integer.MAX_VALUE, ENTRY_BYTES + heapBytes);
    cacheFor(key.name()).put(key, new Entry(value, weight, storedBytes));
  }

  private Cache<Key, Entry> cacheFor(Object name) {
    return name.equals(MessageIndex.class) ? indexes : entries;
  }
}
