package io.egret.block;

import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import io.egret.term.Terms;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collection;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A block's columns as a query sees them, stored or computed. For one thread. Arrays are shared,
 * and the caller must not change them.
 */
public interface BlockView {
  BlockHeader header();

  /** What is known of a column without reading it, or null if nothing is. */
  @Nullable ColumnSummary summary(String name);

  /**
   * Whether the column's values have to be worked out from others, row by row: a field that is
   * extracted on read, or a message that is rebuilt from its template. Load only the rows needed.
   */
  boolean computes(String name);

  /** Whether {@link #column} is now right only in the rows that were loaded, and not in all. */
  boolean isPartial(String name);

  /** The time of each row. */
  long[] times() throws IOException;

  IdentityColumns identities() throws IOException;

  /** Gets columns ready in one fetch. Those that are computed are then right only in these rows. */
  void load(Collection<String> names, BitSet rows) throws IOException;

  /** A field or a reserved column. One that the block lacks has no values. */
  Column column(String name) throws IOException;

  /** The part with a Bloom filter of the column's values, or of the message's terms, if any. */
  @Nullable PartRef filterOf(String name);

  /** Whether {@link #mayContainValue} can save reading the column. */
  boolean hasUsefulFilter(String name);

  /** Whether each number in the column is written as {@link Long#toString} writes it. */
  boolean hasPlainIntegers(String name);

  /** False only if an index proves that no row has exactly this text. */
  boolean mayContainValue(String name, String text) throws IOException;

  /** A test of one of {@link Terms#of} that is false only if no message has that term. */
  Predicate<String> messageTerms() throws IOException;
}
