package io.egret.block;

import io.egret.block.column.Column;
import io.egret.block.column.Numbers;
import io.egret.block.column.ValueVector;
import io.egret.block.encoding.ByteSource;
import io.egret.block.encoding.MemoryBudget;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import io.egret.term.Terms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stored block. It fetches and decodes a column when that is first needed, and keeps it.
 * For one thread. Arrays are shared, and the caller must not change them.
 */
public final class Block {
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

  public BlockHeader header() {
    return header;
  }

  /** The time of each row. */
  public long[] times() throws IOException {
    if (times == null) {
      long[] values = integers(Reserved.TIME);
      TimeRange range = header.times();
      long first = range.start();
      long last = range.end() - 1;
      // Without a branch the loop vectorises. A time outside the range sets the sign bit.
      long signs = 0;
      for (long time : values) {
        signs |= (time - first) | (last - time);
      }
      Intact.check(signs >= 0, "a time is outside the header's range");
      times = values;
    }
    return times;
  }

  public EventId id(int row) throws IOException {
    return identities().id(row);
  }

  public Identities identities() throws IOException {
    if (identities == null) {
      load(ColumnNames.IDENTITY);
      identities =
          new Identities(
              times(), integers(Reserved.STREAM), integers(Reserved.SEQ), column(Reserved.KEY));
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
    if (rows.isEmpty()) {
      return new ArrayList<>();
    }
    parts.load(partsOfEvents(wanted));
    EventAssembler events = new EventAssembler(identities(), rows, header.count());
    for (String name : wanted == null ? allColumns() : wanted) {
      if (!ColumnNames.IDENTITY.contains(name)) {
        events.fill(name, column(name));
      }
    }
    return events.build();
  }

  /**
   * Fetches what these columns need in one call, where reading them in turn would take one each.
   */
  public void load(Collection<String> names) throws IOException {
    parts.load(partsOf(names));
  }

  /** A field or a reserved column. One that the block lacks has no values. */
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

  /** Whether a Bloom filter of this column's values can save fetching the column. */
  public boolean hasUsefulFilter(String name) {
    ColumnEntry entry = entry(name);
    return valueFilter(name) != null
        && entry != null
        && entry.part != null
        && !parts.has(entry.part);
  }

  /** Fetches the Bloom filters of these columns' values in one call. */
  public void loadFilters(Collection<String> names) throws IOException {
    List<PartRef> filters = new ArrayList<>();
    for (String name : names) {
      addIfAny(filters, valueFilter(name));
    }
    parts.load(filters);
  }

  /** False only if the column's Bloom filter proves that no row has exactly this text. */
  public boolean mayContainValue(String name, String text) throws IOException {
    PartRef filter = valueFilter(name);
    return filter == null || BloomFilter.mayContain(parts.get(filter), text);
  }

  /**
   * False only if no message has this term. Never fetches the messages.
   *
   * @param term one of {@link Terms#of}
   */
  public boolean mayContainTerm(String term) throws IOException {
    ColumnEntry message = entry(Reserved.MESSAGE);
    if (message == null) {
      return false;
    }
    if (message.filter != null) {
      return BloomFilter.mayContain(parts.get(message.filter), term);
    }
    List<String> texts = message.summary.dictionary();
    return texts.isEmpty() || texts.stream().anyMatch(text -> Terms.of(text).contains(term));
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

  private long[] integers(String name) throws IOException {
    Numbers numbers = column(name).values().numbers();
    Intact.check(numbers.integers().cardinality() == header.count(), "an identity is incomplete");
    return numbers.longs();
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
