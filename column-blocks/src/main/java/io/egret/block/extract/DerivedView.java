package io.egret.block.extract;

import static java.util.Objects.requireNonNull;

import io.egret.block.BlockHeader;
import io.egret.block.BlockView;
import io.egret.block.IdentityColumns;
import io.egret.block.PartRef;
import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A view of a block that adds {@link DerivedColumns} to the columns of another view. */
final class DerivedView implements BlockView {
  private final BlockView below;
  private final DerivedColumns derived;
  private final Map<String, Column> columns = new HashMap<>();
  private BitSet computedRows = new BitSet();
  private @Nullable Function<String, Column> pass;

  DerivedView(BlockView below, DerivedColumns derived) {
    this.below = below;
    this.derived = derived;
  }

  @Override
  public BlockHeader header() {
    return below.header();
  }

  @Override
  public @Nullable ColumnSummary summary(String name) {
    return isOwn(name) ? null : below.summary(name);
  }

  @Override
  public boolean computes(String name) {
    return isOwn(name) || below.computes(name);
  }

  @Override
  public boolean isPartial(String name) {
    return isOwn(name) ? computedRows.cardinality() < header().count() : below.isPartial(name);
  }

  @Override
  public long[] times() throws IOException {
    return below.times();
  }

  @Override
  public IdentityColumns identities() throws IOException {
    return below.identities();
  }

  @Override
  public void load(Collection<String> names, BitSet rows) throws IOException {
    List<String> needed = new ArrayList<>(names);
    boolean computes = needed.removeIf(this::isOwn) && !hasComputed(rows);
    if (computes) {
      needed.addAll(derived.inputs());
    }
    below.load(needed, rows);
    if (computes) {
      pass = derived.compute(below, rows);
      computedRows = (BitSet) rows.clone();
      columns.clear();
    }
  }

  @Override
  public Column column(String name) throws IOException {
    return isOwn(name)
        ? columns.computeIfAbsent(name, requireNonNull(pass, "a computed column must be loaded"))
        : below.column(name);
  }

  @Override
  public @Nullable PartRef filterOf(String name) {
    return isOwn(name) ? null : below.filterOf(name);
  }

  @Override
  public boolean hasUsefulFilter(String name) {
    return isOwn(name) ? pass == null : below.hasUsefulFilter(name);
  }

  @Override
  public boolean hasPlainIntegers(String name) {
    return isOwn(name) ? derived.hasPlainIntegers(name) : below.hasPlainIntegers(name);
  }

  @Override
  public boolean mayContainValue(String name, String text) throws IOException {
    return isOwn(name) ? derived.mayContainValue(name, text) : below.mayContainValue(name, text);
  }

  @Override
  public Predicate<String> messageTerms() throws IOException {
    return below.messageTerms();
  }

  private boolean isOwn(String name) {
    return derived.columns().contains(name);
  }

  private boolean hasComputed(BitSet rows) {
    BitSet missing = (BitSet) rows.clone();
    missing.andNot(computedRows);
    return pass != null && missing.isEmpty();
  }
}
