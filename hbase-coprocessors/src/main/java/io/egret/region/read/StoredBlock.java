package io.egret.region.read;

import io.egret.block.Block;
import io.egret.block.BlockHeader;
import io.egret.block.IdentityColumns;
import io.egret.block.part.PartName;
import io.egret.block.part.PartSource;
import io.egret.block.template.MessageIndex;
import io.egret.engine.scan.VectorCache;
import io.egret.engine.vector.Vector;
import io.egret.rowkey.RowKey;
import io.egret.table.BlockId;
import io.egret.table.StoredRows;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A block stored in a region. Its header is in memory, and its columns are fetched on demand. */
public final class StoredBlock implements VectorCache {
  private final RegionReader reader;
  private final RowKey span;

  private final DecodedCache.CachedBlock cached;
  private final Block block;
  private boolean opened;

  /** The bytes fetched since a column was last found missing from the cache. */
  private long bytesSinceMiss;

  /** Opens the block of a cell that holds a header, in a row that ends with the block's id. */
  public StoredBlock(RegionReader reader, RowKey span, StoredCell headerCell) throws IOException {
    this(reader, span, reader.decodeHeader(span, headerCell));
  }

  StoredBlock(RegionReader reader, RowKey span, DecodedCache.CachedBlock cached) {
    this.reader = reader;
    this.span = span;
    this.cached = cached;
    this.block = Block.open(cached.header, new Payload());
  }

  /** The same block, without the columns that this object has fetched and decoded. */
  public StoredBlock reopened() {
    return new StoredBlock(reader, span, cached);
  }

  public Block block() {
    return block;
  }

  public BlockHeader header() {
    return block.header();
  }

  /** The cell that holds the header. Its timestamp is no earlier than that of any payload cell. */
  public StoredCell headerCell() {
    return cached.cell;
  }

  public BlockId id() {
    return BlockId.atEndOf(cached.cell.row().bytes());
  }

  public RowKey span() {
    return span;
  }

  public RowKey firstRow() {
    return cached.firstRow;
  }

  public RowKey lastRow() {
    return cached.lastRow;
  }

  /**
   * The identities of its events, cached since each late write is checked against them. The caller
   * holds the span's lock, so one thread at a time uses them.
   */
  public IdentityColumns identitiesForWrite() throws IOException {
    DecodedCache.Entry entry = cached.get(IdentityColumns.class);
    if (entry != null) {
      return (IdentityColumns) entry.value();
    }
    IdentityColumns identities = block.identities();
    cached.put(IdentityColumns.class, identities, identities.retainedBytes(), 0);
    return identities;
  }

  /** How many of the block's events come before this row. Reads nothing if that is all or none. */
  public int countBefore(RowKey row) throws IOException {
    if (!firstRow().isBefore(row)) {
      return 0;
    }
    int high = header().count();
    if (lastRow().isBefore(row)) {
      return high;
    }
    int low = 0;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (reader.rowKeys().rowOf(span, block.id(middle)).isBefore(row)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  @Override
  public @Nullable Vector get(Key key) {
    return (Vector) lookUp(key);
  }

  @Override
  public void put(Key key, Vector vector) {
    cached.put(key, vector, vector.retainedBytes(), bytesSinceMiss);
  }

  @Override
  public @Nullable MessageIndex getIndex() {
    return (MessageIndex) lookUp(MessageIndex.class);
  }

  @Override
  public void putIndex(MessageIndex index) {
    cached.put(MessageIndex.class, index, index.retainedBytes(), bytesSinceMiss);
  }

  /** What is cached counts as read, so that a query's cost does not depend on those before it. */
  private @Nullable Object lookUp(Object name) {
    DecodedCache.Entry entry = cached.get(name);
    bytesSinceMiss = 0;
    if (entry == null) {
      return null;
    }
    count(entry.storedBytes(), entry.storedBytes() > 0);
    return entry.value();
  }

  private void count(long bytes, boolean isColumn) {
    reader.countBytes(bytes);
    if (isColumn && !opened) {
      opened = true;
      reader.countBlock();
    }
  }

  private final class Payload implements PartSource {
    @Override
    public Map<PartName, byte[]> fetch(Collection<PartName> names) throws IOException {
      Map<PartName, byte[]> parts =
          names.isEmpty() ? Map.of() : reader.parts(StoredRows.payload(span, id()), names);
      parts.forEach(
          (name, bytes) -> {
            count(bytes.length, !name.isFilter());
            bytesSinceMiss += bytes.length;
          });
      return parts;
    }

    @Override
    public byte @Nullable [] kept(PartName name) {
      DecodedCache.Entry entry = name.isFilter() ? cached.get(name) : null;
      if (entry == null) {
        return null;
      }
      count(entry.storedBytes(), false);
      return (byte[]) entry.value();
    }

    @Override
    public void keep(PartName name, byte[] bytes) {
      if (name.isFilter() && reader.isCaching()) {
        cached.put(name, bytes, bytes.length, bytes.length);
      }
    }
  }
}
