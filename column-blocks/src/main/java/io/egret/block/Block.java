package io.egret.block;

import static java.util.Objects.requireNonNull;

import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import io.egret.block.encoding.ByteSource;
import io.egret.block.part.ColumnNames;
import io.egret.block.part.PartName;
import io.egret.block.part.PartSource;
import io.egret.block.template.MessageIndex;
import io.egret.block.template.MessageIndexer;
import io.egret.event.Event;
import io.egret.event.EventId;
import io.egret.event.Reserved;
import io.egret.extract.Pipeline;
import io.egret.term.EscapeDecoder;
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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stored block. It fetches and decodes a column when that is first needed, and keeps it.
 * For one thread. Arrays are shared, and the caller must not change them.
 */
public final class Block implements BlockView {
  private final BlockHeader header;
  private final ColumnReader reader;
  private final Parts parts;
  private final Map<String, Column> unlisted = new HashMap<>();
  private @Nullable Map<String, OverflowColumn> overflow;
  private long @Nullable [] times;
  private @Nullable IdentityColumns identities;

  /**
   * The rows whose messages have been requested. It only grows, so that a later load keeps the rows
   * of an earlier one.
   */
  private final BitSet messageRows = new BitSet();

  private @Nullable Column someMessages;

  private Block(BlockHeader header, PartSource source) {
    this.header = header;
    this.reader = new ColumnReader(this, header.content(), source);
    this.parts = reader.parts;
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
    ColumnEntry message = name.equals(Reserved.MESSAGE) ? entry(name) : null;
    return message != null && message.isTemplated;
  }

  @Override
  public boolean isPartial(String name) {
    return !messageRows.isEmpty() && rebuildsOnly(name, messageRows);
  }

  /**
   * The block with these fields as they were extracted when it was written. The caller checks that
   * its rules {@linkplain ExtractedFields#match match} those of the datatypes.
   */
  public BlockView withExtracted(Set<String> fields, Map<String, Pipeline> datatypes) {
    Map<String, ColumnEntry> extracted = new HashMap<>();
    for (String field : fields) {
      ColumnEntry entry = header.extracted().columns.get(field);
      if (entry != null) {
        extracted.put(field, entry);
      }
    }
    return extracted.isEmpty() ? this : new ExtractedView(this, extracted, datatypes);
  }

  /** Whether the block is of this release's format, and was written with these rules. */
  public boolean isCurrent(ExtractionRules rules) throws IOException {
    if (header.content().version() != HeaderContent.VERSION) {
      return false;
    }
    if (!header.extracted().rules().steps().isEmpty()) {
      return header.extracted().match(rules);
    }
    List<String> datatypes = DatatypeCodes.of(column(Reserved.DATATYPE), header.count()).names();
    return rules.forBlock(datatypes).steps().isEmpty();
  }

  @Override
  public long[] times() throws IOException {
    if (times == null) {
      times = IdentityColumns.timesOf(this).toArray();
    }
    return times;
  }

  public EventId id(int row) throws IOException {
    return identities().id(row);
  }

  @Override
  public IdentityColumns identities() throws IOException {
    if (identities == null) {
      load(ColumnNames.IDENTITY);
      identities = new IdentityColumns(this);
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
    Collection<String> names = wanted == null ? allColumns() : wanted;
    return EventAssembler.toList(
        new EventAssembler(
            identities(),
            rows,
            names,
            name -> rebuildsOnly(name, rows) ? rebuild(name, rows) : wholeColumn(name)));
  }

  @Override
  public void load(Collection<String> names, BitSet rows) throws IOException {
    parts.load(partsOf(names));
    if (names.contains(Reserved.MESSAGE)) {
      int before = messageRows.cardinality();
      messageRows.or(rows);
      someMessages = messageRows.cardinality() == before ? someMessages : null;
    }
  }

  /**
   * Fetches what these columns need in one call, where reading them in turn would take one each.
   */
  public void load(Collection<String> names) throws IOException {
    parts.load(partsOf(names));
    if (names.contains(Reserved.MESSAGE)) {
      messageRows.set(0, header.count());
    }
  }

  @Override
  public Column column(String name) throws IOException {
    if (!isPartial(name)) {
      return wholeColumn(name);
    }
    if (someMessages == null) {
      someMessages = rebuild(name, messageRows);
    }
    return someMessages;
  }

  /** Only for a block that {@linkplain #computes rebuilds} its messages. */
  public MessageIndex indexMessages() throws IOException {
    return MessageIndexer.index(reader.templatesOf(requireNonNull(entry(Reserved.MESSAGE))));
  }

  @Override
  public boolean hasPlainIntegers(String name) {
    ColumnSummary summary = header.summary(name);
    return summary != null && summary.numbers().plain();
  }

  @Override
  public @Nullable PartRef filterOf(String name) {
    ColumnEntry entry = entry(name);
    return entry != null && name.equals(Reserved.MESSAGE)
        ? entry.filter
        : ColumnReader.valueFilterOf(entry);
  }

  @Override
  public boolean hasUsefulFilter(String name) {
    return reader.hasUsefulFilter(entry(name));
  }

  @Override
  public boolean mayContainValue(String name, String text) throws IOException {
    ColumnEntry entry = entry(name);
    return entry == null
        ? header.content().overflow().mayHold(name)
        : reader.mayContainValue(entry, text);
  }

  /**
   * Tests terms against the message's Bloom filter or dictionary, without fetching the messages.
   */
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
        texts.isEmpty()
            || Terms.ESCAPES_INDEXED.contains(term)
            || texts.stream()
                .anyMatch(text -> Terms.of(text + " " + EscapeDecoder.decode(text)).contains(term));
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
  public Map<PartName, byte[]> fetchForEvents(@Nullable Set<String> wanted) throws IOException {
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

  ColumnReader reader() {
    return reader;
  }

  List<PartRef> partsOf(Collection<String> names) {
    List<PartRef> needed = new ArrayList<>();
    for (String name : names) {
      ColumnEntry entry = entry(name);
      if (entry != null) {
        reader.addPartsOf(entry, needed);
      } else if (header.content().overflow().mayHold(name)) {
        needed.addAll(header.content().overflow().parts);
      }
    }
    return needed;
  }

  @Nullable ColumnEntry entry(String name) {
    return header.content().columns().get(name);
  }

  /**
   * Whether to rebuild only these rows from their templates. If they are half of the block or more,
   * all rows are rebuilt.
   */
  private boolean rebuildsOnly(String name, BitSet rows) {
    return computes(name)
        && !reader.hasRead(requireNonNull(entry(name)))
        && 2 * rows.cardinality() < header.count();
  }

  private Column rebuild(String name, BitSet rows) throws IOException {
    return reader.templatesOf(requireNonNull(entry(name))).read(rows);
  }

  private Column wholeColumn(String name) throws IOException {
    ColumnEntry entry = entry(name);
    return entry == null ? unlistedColumn(name) : reader.read(entry);
  }

  private List<String> allColumns() throws IOException {
    List<String> names = new ArrayList<>(header.content().columns().keySet());
    names.addAll(overflow().keySet());
    return names;
  }

  private Column unlistedColumn(String name) throws IOException {
    Column column = unlisted.get(name);
    if (column == null) {
      column = decodeRare(name);
      unlisted.put(name, column);
    }
    return column;
  }

  private Column decodeRare(String name) throws IOException {
    OverflowColumn rare = header.content().overflow().mayHold(name) ? overflow().get(name) : null;
    return rare == null
        ? Column.absent(header.count())
        : Column.decode(new ByteSource(rare.encoded, reader.budget), header.count(), rare.present);
  }

  private Map<String, OverflowColumn> overflow() throws IOException {
    if (overflow == null) {
      parts.load(header.content().overflow().parts);
      List<ByteSource> sources = new ArrayList<>();
      for (PartRef part : header.content().overflow().parts) {
        sources.add(new ByteSource(parts.get(part), reader.budget));
      }
      overflow = OverflowColumn.unpack(sources, header.count());
    }
    return overflow;
  }
}
