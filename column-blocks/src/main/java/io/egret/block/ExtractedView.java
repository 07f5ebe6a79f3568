package io.egret.block;

import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import io.egret.datatype.Datatype;
import io.egret.extract.Pipeline;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A block in which some fields are read from their extracted columns, as if they were stored. */
final class ExtractedView implements BlockView {
  private final Block block;
  private final ColumnReader reader;
  private final Map<String, ColumnEntry> extracted;

  /** The pipelines that the block's rules stand for. */
  private final Map<String, Pipeline> datatypes;

  ExtractedView(Block block, Map<String, ColumnEntry> extracted, Map<String, Pipeline> datatypes) {
    this.block = block;
    this.reader = block.reader();
    this.extracted = extracted;
    this.datatypes = datatypes;
  }

  @Override
  public BlockHeader header() {
    return block.header();
  }

  @Override
  public @Nullable ColumnSummary summary(String name) {
    ColumnEntry entry = extracted.get(name);
    return entry == null ? block.summary(name) : entry.summary;
  }

  @Override
  public boolean computes(String name) {
    return block.computes(name);
  }

  @Override
  public boolean isPartial(String name) {
    return block.isPartial(name);
  }

  @Override
  public long[] times() throws IOException {
    return block.times();
  }

  @Override
  public IdentityColumns identities() throws IOException {
    return block.identities();
  }

  @Override
  public void load(Collection<String> names, BitSet rows) throws IOException {
    List<String> stored = names.stream().filter(name -> !extracted.containsKey(name)).toList();
    List<PartRef> needed = block.partsOf(stored);
    names.forEach(name -> reader.addPartsOf(extracted.get(name), needed));
    reader.parts.load(needed);
    block.load(stored, rows);
  }

  @Override
  public Column column(String name) throws IOException {
    ColumnEntry entry = extracted.get(name);
    return entry == null ? block.column(name) : reader.read(entry);
  }

  @Override
  public @Nullable PartRef filterOf(String name) {
    ColumnEntry entry = extracted.get(name);
    return entry == null ? block.filterOf(name) : ColumnReader.valueFilterOf(entry);
  }

  @Override
  public boolean hasUsefulFilter(String name) {
    return reader.hasUsefulFilter(entry(name));
  }

  @Override
  public boolean hasPlainIntegers(String name) {
    ColumnSummary summary = summary(name);
    return summary != null && summary.numbers().plain();
  }

  @Override
  public boolean mayContainValue(String name, String text) throws IOException {
    ColumnEntry entry = extracted.get(name);
    if (entry == null) {
      return block.mayContainValue(name, text);
    }
    // The column's Bloom filter is small and gives more false positives, so a hit is checked
    // against the message's terms too.
    return reader.mayContainValue(entry, text)
        && (entry.filter == null
            || block.mayContainValue(name, text)
            || mayYield(name, text, term -> false)
            || mayYield(name, text, block.messageTerms()));
  }

  @Override
  public Predicate<String> messageTerms() throws IOException {
    return block.messageTerms();
  }

  private boolean mayYield(String field, String text, Predicate<String> terms) {
    return header().extracted().rules().steps().keySet().stream()
        .flatMap(datatype -> Datatype.resolve(datatype, datatypes).stream())
        .anyMatch(pipeline -> pipeline.mayYield(field, text, terms));
  }

  private @Nullable ColumnEntry entry(String name) {
    return extracted.getOrDefault(name, block.entry(name));
  }
}
