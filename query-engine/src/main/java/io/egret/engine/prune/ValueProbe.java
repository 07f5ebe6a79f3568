package io.egret.engine.prune;

import io.egret.block.BlockView;
import io.egret.block.BloomFilter;
import io.egret.block.PartRef;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks for any of the values that {@code =} or IN compares a field with. */
final class ValueProbe implements BloomProbe {
  private final ScanColumn column;
  private final List<String> texts;
  private final long[] hashes;

  ValueProbe(ScanColumn column, List<String> texts) {
    this.column = column;
    this.texts = texts;
    this.hashes = texts.stream().mapToLong(BloomFilter::hash).toArray();
  }

  @Override
  public ScanColumn column() {
    return column;
  }

  @Override
  public boolean mayPass(BlockView block) throws IOException {
    if (!block.hasUsefulFilter(column.name()) || !hasOneSpelling(block)) {
      return true;
    }
    for (String text : texts) {
      if (block.mayContainValue(column.name(), text)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public @Nullable PartRef filterIn(BlockView block) {
    return hasOneSpelling(block) ? block.filterOf(column.name()) : null;
  }

  @Override
  public boolean mayPass(byte[] filter) {
    for (long hash : hashes) {
      if (BloomFilter.mayContain(filter, hash)) {
        return true;
      }
    }
    return false;
  }

  /** A filter holds texts, and 7 may be written 07. */
  private boolean hasOneSpelling(BlockView block) {
    return column.type().isText() || block.hasPlainIntegers(column.name());
  }
}
