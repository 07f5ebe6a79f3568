package io.egret.block;

import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.FirstWords;
import io.egret.block.column.ValueVector;
import io.egret.block.encoding.ByteSource;
import io.egret.block.encoding.MemoryBudget;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.Reserved;
import io.egret.extract.WordShape;
import io.egret.term.Terms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stored block. It fetches and decodes a column when that is first needed, and keeps it.
 * For one thread. Arrays are shared, and the caller must not change them.
 */
public final class Block implements BlockView {
  private final BlockHeader header;
  private final Parts parts;
  private final MemoryBudget budget = new MemoryBudget();
  private final Map<String, Column> columns = new HashMap<>();
  private @Nullable Map<String, OverflowColumn> overflow;
  private long @Nullable [] times;
  private @Nullable Identities identities;

  private Block(BlockHeader header, PartSource source) {
    this.header = header;
    this.parts = new Parts(source);
  }

  public static Block open(BlockHeader header, PartSource source) {
    return new Block(header, source);
  }

  public static Block of(EncodedBlock block) {
    return new Block(block.header(), names -> block.parts());
  }

  @Override
  public BlockHeader header() {
    return header;
  }

  @Override
  public @Nullable ColumnSummary summary(String name) {
    return header.summary(name);
  }

  @Override
  public boolean computes(String name) {
    return false;
  }

  @Override
  public long[] times() throws IOException {
    if (times == null) {
      times = timeSequence().toArray();
    }
    return times;
  }

  public EventId id(int row) throws IOException {
    return identities().id(row);
  }

  @Override
  public Identities identities() throws IOException {
    if (identities == null) {
      load(ColumnNames.IDENTITY);
      identities = new Identities(this);
    }
    return identities;
  }

  /** All the events, whole. */
  public List<Event> events() throws IOException {
    BitSet rows = new BitSet();
    rows.set(0, header.count());
    return events(rows, null);
  }

  /**
   * The events in these rows, in row order. Their identities are always filled in.
   *
   * @param wanted the columns to fill in, or null for all
   */
  public List<Event> events(BitSet rows, @Nullable Set<String> wanted) throws IOException {
    return EventAssembler.toList(eachEvent(rows, wanted));
  }

  /** The same events, made as they are asked for. */
  Iterator<Event> eachEvent(BitSet rows, @Nullable Set<String> wanted) throws IOException {
    if (rows.isEmpty()) {
      return Collections.emptyIterator();
    }
    parts.load(partsOfEvents(wanted));
    return new EventAssembler(this, rows, wanted == null ? allColumns() : wanted);
  }

  @Override
  public byte[] toBatch(BitSet rows, @Nullable Set<String> wanted) throws IOException {
    return EventBatches.encode(this, rows, wanted);
  }

  @Override
  public void load(Collection<String> names, BitSet rows) throws IOException {
    load(names);
  }

  /**
   * Fetches what these columns need in one call, where reading them in turn would take one each.
   */
  public void load(Collection<String> names) throws IOException {
    parts.load(partsOf(names));
  }

  @Override
  public Column column(String name) throws IOException {
    ColumnEntry entry = entry(name);
    String owner = entry == null ? name : entry.owner;
    Column column = columns.get(owner);
    if (column == null) {
      column = entry == null ? decodeRare(name) : decode(entry);
      columns.put(owner, column);
    }
    return column;
  }

  /** Of each row's message, or null where that is no quicker to get than the whole messages. */
  public @Nullable FirstWords firstWords(WordShape shape) throws IOException {
    ColumnEntry message = entry(Reserved.MESSAGE);
    if (message == null
        || message.part == null
        || message.summary.present() < header.count()
        || columns.containsKey(message.owner)) {
      return null;
    }
    ByteSource in = new ByteSource(parts.get(message.part), new MemoryBudget());
    return FirstWords.read(in, header.count(), shape);
  }

  @Override
  public boolean hasPlainIntegers(String name) {
    ColumnSummary summary = header.summary(name);
    return summary != null && summary.numbers().plain();
  }

  @Override
  public boolean hasUsefulFilter(String name) {
    ColumnEntry entry = entry(name);
    return valueFilter(name) != null
        && entry != null
        && entry.part != null
        && !parts.has(entry.part);
  }

  @Override
  public void loadFilters(Collection<String> names) throws IOException {
    List<PartRef> filters = new ArrayList<>();
    for (String name : names) {
      addIfAny(filters, valueFilter(name));
    }
    parts.load(filters);
  }

  @Override
  public boolean mayContainValue(String name, String text) throws IOException {
    ColumnSummary summary = header.summary(name);
    if (summary != null && (summary.present() == 0 || !summary.dictionary().isEmpty())) {
      return summary.dictionary().contains(text);
    }
    PartRef filter = valueFilter(name);
    return filter == null || BloomFilter.mayContain(parts.get(filter), text);
  }

  /** Never fetches the messages. */
  @Override
  public Predicate<String> messageTerms() throws IOException {
    ColumnEntry message = entry(Reserved.MESSAGE);
    if (message == null) {
      return term -> false;
    }
    if (message.filter != null) {
      byte[] filter = parts.get(message.filter);
      return term -> BloomFilter.mayContain(filter, term);
    }
    List<String> texts = message.summary.dictionary();
    return term ->
        texts.isEmpty() || texts.stream().anyMatch(text -> Terms.of(text).contains(term));
  }

  /**
   * Checks what a store relies on: every part is present and has its checksum, and the identities
   * ascend strictly and agree with the header. The other columns are not decoded.
   */
  public void verify(Comparator<EventId> order) throws IOException {
    parts.load(header.partRefs());
    identities().verify(header, order);
  }

  /** The stored parts that {@link #events} needs for these columns. */
  Map<PartName, byte[]> fetchForEvents(@Nullable Set<String> wanted) throws IOException {
    List<PartRef> needed = partsOfEvents(wanted);
    parts.load(needed);
    Map<PartName, byte[]> found = new LinkedHashMap<>();
    for (PartRef part : needed) {
      found.put(part.name(), parts.get(part));
    }
    return found;
  }

  private List<PartRef> partsOfEvents(@Nullable Set<String> wanted) {
    List<PartRef> needed = partsOf(ColumnNames.IDENTITY);
    if (wanted == null) {
      needed.addAll(partsOf(header.content().columns().keySet()));
      needed.addAll(header.content().overflow().parts);
    } else {
      needed.addAll(partsOf(wanted));
    }
    return needed;
  }

  private List<PartRef> partsOf(Collection<String> names) {
    List<PartRef> needed = new ArrayList<>();
    for (String name : names) {
      ColumnEntry entry = entry(name);
      if (entry != null) {
        addIfAny(needed, entry.part);
      } else if (header.content().overflow().mayHold(name)) {
        needed.addAll(header.content().overflow().parts);
      }
    }
    return needed;
  }

  private static void addIfAny(List<PartRef> parts, @Nullable PartRef part) {
    if (part != null) {
      parts.add(part);
    }
  }

  private @Nullable ColumnEntry entry(String name) {
    return header.content().columns().get(name);
  }

  /** The message's filter holds its terms, not its values. */
  private @Nullable PartRef valueFilter(String name) {
    ColumnEntry entry = entry(name);
    return entry == null || name.equals(Reserved.MESSAGE) ? null : entry.filter;
  }

  private List<String> allColumns() throws IOException {
    List<String> names = new ArrayList<>(header.content().columns().keySet());
    names.addAll(overflow().keySet());
    return names;
  }

  private Column decode(ColumnEntry entry) throws IOException {
    byte[] encoded = entry.part != null ? parts.get(entry.part) : entry.inline;
    return encoded == null
        ? new Column(ValueVector.constant(entry.summary.dictionary().get(0), header.count()))
        : Column.decode(new ByteSource(encoded, budget), header.count(), entry.summary.present());
  }

  private Column decodeRare(String name) throws IOException {
    OverflowColumn rare = header.content().overflow().mayHold(name) ? overflow().get(name) : null;
    return rare == null
        ? Column.absent(header.count())
        : Column.decode(new ByteSource(rare.encoded, budget), header.count(), rare.present);
  }

  private Map<String, OverflowColumn> overflow() throws IOException {
    if (overflow == null) {
      parts.load(header.content().overflow().parts);
      List<ByteSource> sources = new ArrayList<>();
      for (PartRef part : header.content().overflow().parts) {
        sources.add(new ByteSource(parts.get(part), budget));
      }
      overflow = OverflowColumn.unpack(sources, header.count());
    }
    return overflow;
  }
}
