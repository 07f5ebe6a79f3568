package io.egret.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.NumberSummary;
import io.egret.block.column.TextRange;
import io.egret.block.column.TextVector;
import io.egret.block.column.Texts;
import io.egret.block.column.ValueVector;
import io.egret.event.EventId;
import io.egret.event.EventLimits;
import io.egret.event.Reserved;
import io.egret.value.ValueKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Encodes one block: decides what goes into the header, into parts, and into overflow. */
final class BlockEncoder {
  private final int count;
  private final EventColumns columns;
  private final BiConsumer<String, Set<ValueKind>> fieldKinds;
  private final Map<String, ColumnEntry> entries = new LinkedHashMap<>();
  private final Map<PartName, byte[]> parts = new LinkedHashMap<>();
  private int extraBytesLeft = BlockLimits.MAX_HEADER_EXTRA_BYTES;

  BlockEncoder(EventColumns columns, BiConsumer<String, Set<ValueKind>> fieldKinds) {
    this.count = columns.ids.size();
    this.columns = columns;
    this.fieldKinds = fieldKinds;
  }

  EncodedBlock encode(boolean cutAtCap) {
    StreamRanges streams = addIdentities();
    add(columns.host);
    add(columns.source);
    add(columns.datatype);
    add(columns.message);
    OverflowIndex overflow = addFields();
    HeaderContent header =
        new HeaderContent(
            cutAtCap,
            count,
            columns.rawBytes(),
            columns.ids.get(0),
            columns.ids.get(count - 1),
            streams,
            entries,
            overflow);
    try {
      return new EncodedBlock(
          BlockHeader.decode(header.encode()), Collections.unmodifiableMap(parts));
    } catch (IOException e) {
      throw new IllegalArgumentException("An event is not within the limits of an event", e);
    }
  }

  private StreamRanges addIdentities() {
    long[] times = new long[count];
    long[] streams = new long[count];
    long[] seqs = new long[count];
    for (int row = 0; row < count; row++) {
      EventId id = columns.ids.get(row);
      times[row] = id.time();
      streams[row] = id.stream();
      seqs[row] = id.seq();
    }
    addIdentity(Reserved.TIME, times);
    addIdentity(Reserved.STREAM, streams);
    addIdentity(Reserved.SEQ, seqs);
    if (!columns.key.isConstant(count)) {
      add(columns.key);
    }
    return StreamRanges.of(streams, seqs);
  }

  private void addIdentity(String name, long[] values) {
    if (Arrays.equals(values, 0, count - 1, values, 1, count)) {
      return;
    }
    Column column = new Column(ValueVector.ofIntegers(values));
    ColumnSummary summary =
        new ColumnSummary(count, NumberSummary.of(column.values()), List.of(), null);
    entries.put(name, place(name, summary, column.encode(), null));
  }

  private OverflowIndex addFields() {
    List<OverflowColumn> rare = new ArrayList<>();
    int listed = 0;
    int nameBytes = 0;
    for (ColumnValues field : columns.fields()) {
      int nameLength = field.name.getBytes(UTF_8).length;
      if (listed < BlockLimits.MAX_FIELD_COLUMNS
          && nameBytes + nameLength <= BlockLimits.MAX_FIELD_NAME_BYTES) {
        listed++;
        nameBytes += nameLength;
        fieldKinds.accept(field.name, add(field));
      } else {
        Column column = field.toColumn(count);
        rare.add(new OverflowColumn(field.name, field.size(), column.encode()));
        fieldKinds.accept(field.name, column.values().kinds());
      }
    }
    return rare.isEmpty() ? OverflowIndex.NONE : addOverflow(rare);
  }

  private OverflowIndex addOverflow(List<OverflowColumn> rare) {
    List<PartRef> refs = new ArrayList<>();
    for (byte[] part : OverflowColumn.pack(rare)) {
      refs.add(store(PartName.ofOverflow(refs.size()), part));
    }
    long[] names = rare.stream().mapToLong(column -> BloomFilter.hash(column.name)).toArray();
    return new OverflowIndex(refs, BloomFilter.of(names, BlockLimits.MAX_NAME_FILTER_BYTES));
  }

  /** Lists a column in the header, and returns the kinds of its values. */
  private Set<ValueKind> add(ColumnValues source) {
    String name = source.name;
    if (source.size() == 0) {
      return Set.of();
    }
    if (ColumnEntry.mayShareKey(name) && source.isSameAs(columns.key)) {
      entries.put(name, ColumnEntry.sameAsKey());
      return TextVector.of(source.texts()).kinds();
    }
    int firstBytes = source.texts().end(0);
    if (source.isConstant(count)
        && firstBytes < BlockLimits.MAX_DICTIONARY_BYTES
        && fitsHeader(firstBytes)) {
      String value = source.texts().get(0);
      entries.put(name, ColumnEntry.constant(name, value, count));
      return EnumSet.of(ValueKind.of(value));
    }
    Column column = source.toColumn(count);
    ColumnSummary summary = summarize(source, column.values());
    byte[] encoded = column.encode();
    boolean needsFilter =
        summary.dictionary().isEmpty() && encoded.length >= BlockLimits.MIN_FILTERED_PART_BYTES;
    long[] terms = needsFilter ? FilterTerms.of(name, column.values(), encoded.length) : null;
    entries.put(name, place(name, summary, encoded, terms));
    return column.values().kinds();
  }

  private ColumnSummary summarize(ColumnValues source, ValueVector values) {
    Texts texts = values instanceof TextVector text ? text.entries() : source.texts();
    int room = Math.min(BlockLimits.MAX_DICTIONARY_BYTES, extraBytesLeft);
    List<String> dictionary = texts.distinct(BlockLimits.MAX_DICTIONARY_VALUES, room);
    for (String value : dictionary) {
      extraBytesLeft -= value.getBytes(UTF_8).length + 1;
    }
    TextRange range = dictionary.isEmpty() ? range(source.name, values) : null;
    return new ColumnSummary(values.size(), NumberSummary.of(values), dictionary, range);
  }

  private @Nullable TextRange range(String name, ValueVector values) {
    if (!(values instanceof TextVector text) || name.equals(Reserved.MESSAGE)) {
      return null;
    }
    // The key comes first, so there is always room for its range.
    int maxBytes =
        name.equals(Reserved.KEY) ? EventLimits.MAX_NAME_BYTES : BlockLimits.MAX_RANGE_BYTES;
    TextRange range = TextRange.of(text.entries(), maxBytes);
    return fitsHeader(range.byteCount()) ? range : null;
  }

  private ColumnEntry place(
      String name, ColumnSummary summary, byte[] encoded, long @Nullable [] terms) {
    if (encoded.length <= BlockLimits.MAX_INLINE_BYTES && fitsHeader(encoded.length)) {
      return ColumnEntry.inline(name, summary, encoded);
    }
    PartRef part = store(PartName.ofColumn(name), encoded);
    PartRef filter =
        terms == null
            ? null
            : store(PartName.ofFilter(name), BloomFilter.of(terms, BlockLimits.MAX_FILTER_BYTES));
    return ColumnEntry.stored(name, summary, part, filter);
  }

  private PartRef store(PartName name, byte[] bytes) {
    parts.put(name, bytes);
    return PartRef.of(name, bytes);
  }

  /** Takes the bytes from the header's room if they are left. */
  private boolean fitsHeader(int bytes) {
    boolean fits = bytes <= extraBytesLeft;
    extraBytesLeft -= fits ? bytes : 0;
    return fits;
  }
}
