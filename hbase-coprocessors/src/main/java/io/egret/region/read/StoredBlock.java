package io.egret.region.read;

import io.egret.block.Block;
import io.egret.block.BlockHeader;
import io.egret.block.PartName;
import io.egret.rowkey.RowKey;
import io.egret.table.BlockId;
import io.egret.table.StoredRows;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;

/** A block in a region. Only its header has been read until something asks for more. */
public final class StoredBlock {
  private final RegionReader reader;
  private final RowKey span;
  private final StoredCell headerCell;
  private final Block block;
  private final RowKey firstRow;
  private final RowKey lastRow;
  private boolean opened;

  /** Opens the block of a cell that holds a header, in a row that ends with the block's id. */
  public StoredBlock(RegionReader reader, RowKey span, StoredCell headerCell) throws IOException {
    BlockHeader header = reader.decodeHeader(headerCell.value());
    this.reader = reader;
    this.span = span;
    this.headerCell = headerCell;
    this.firstRow = reader.rowKeys().rowOf(span, header.first());
    this.lastRow = reader.rowKeys().rowOf(span, header.last());
    this.block = Block.open(header, this::fetch);
  }

  public Block block() {
    return block;
  }

  public BlockHeader header() {
    return block.header();
  }

  /** Its timestamp is no earlier than that of any cell of the payload. */
  public StoredCell headerCell() {
    return headerCell;
  }

  public BlockId id() {
    return BlockId.atEndOf(headerCell.row().bytes());
  }

  public RowKey span() {
    return span;
  }

  public RowKey firstRow() {
    return firstRow;
  }

  public RowKey lastRow() {
    return lastRow;
  }

  /** How many of the block's events come before this row. Reads nothing if that is all or none. */
  public int countBefore(RowKey row) throws IOException {
    if (!firstRow.isBefore(row)) {
      return 0;
    }
    int high = header().count();
    if (lastRow.isBefore(row)) {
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

  private Map<PartName, byte[]> fetch(Collection<PartName> names) throws IOException {
    if (names.isEmpty()) {
      return Map.of();
    }
    if (!opened && !names.stream().allMatch(PartName::isFilter)) {
      opened = true;
      reader.countBlock();
    }
    return reader.parts(StoredRows.payload(span, id()), names);
  }
}
