package io.egret.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.NumberSummary;
import io.egret.block.column.TextRange;
import io.egret.block.column.TextVector;
import io.egret.block.column.ValueVector;
import io.egret.event.Event;
import io.egret.event.EventLimits;
import io.egret.event.Reserved;
import io.egret.value.ValueKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Encodes one block: decides what goes into the header, into parts, and into overflow. */
final class BlockEncoder {
  private final List<Event> events;
  private final int count;
  private final EventColumns columns;
  private final BiConsumer<String, Set<ValueKind>> fieldKinds;
  private final Map<String, ColumnEntry> entries = new LinkedHashMap<>();
  private final Map<PartName, byte[]> parts = new LinkedHashMap<>();
  private int extraBytesLeft = BlockLimits.MAX_HEADER_EXTRA_BYTES;

  BlockEncoder(List<Event> events, BiConsumer<String, Set<ValueKind>> fieldKinds) {
    this.events = events;
    this.count = events.size();
    this.columns = new EventColumns(events);
    this.fieldKinds = fieldKinds;
  }

  EncodedBlock encode(int rawBytes, boolean cutAtCap) {
    addIdentity(Reserved.TIME, columns.times);
    addIdentity(Reserved.STREAM, columns.streams);
    addIdentity(Reserved.SEQ, columns.seqs);
    if (columns.key.values.size() < count || columns.key.distinct(1).isEmpty()) {
      add(columns.key);
    }
    add(columns.host);
    add(columns.source);
    add(columns.datatype);
    add(columns.message);
    OverflowIndex overflow = addFields();
    HeaderContent header =
        new HeaderContent(
            cutAtCap,
            count,
            rawBytes,
            events.get(0).id(),
            events.get(count - 1).id(),
            StreamRanges.of(columns.streams, columns.seqs),
            entries,
            overflow);
    try {
      return new EncodedBlock(
          BlockHeader.decode(header.encode()), Collections.unmodifiableMap(parts));
    } catch (IOException e) {
      throw new IllegalArgumentException("An event is not within the limits of an event", e);
    }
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
      ValueVector values;
      if (listed < BlockLimits.MAX_FIELD_COLUMNS
          && nameBytes + nameLength <= BlockLimits.MAX_FIELD_NAME_BYTES) {
        listed++;
        nameBytes += nameLength;
        values = add(field);
      } else {
        Column column = field.toColumn(count);
        values = column.values();
        rare.add(new OverflowColumn(field.name, values.size(), column.encode()));
      }
      fieldKinds.accept(field.name, values.kinds());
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

  /** Lists a column in the header. Returns a vector that has each of its values. */
  private ValueVector add(ColumnValues source) {
    String name = source.name;
    if (source.values.isEmpty()) {
      return TextVector.plain(source.values);
    }
    if (!name.equals(Reserved.KEY)
        && !name.equals(Reserved.MESSAGE)
        && source.isSameAs(columns.key)) {
      entries.put(name, ColumnEntry.sameAsKey());
      return TextVector.of(source.values);
    }
    List<String> dictionary = dictionary(source);
    if (dictionary.size() == 1 && source.values.size() == count) {
      entries.put(name, ColumnEntry.constant(name, dictionary.get(0), count));
      return TextVector.plain(dictionary);
    }
    Column column = source.toColumn(count);
    ValueVector values = column.values();
    TextRange range = dictionary.isEmpty() ? range(name, values) : null;
    ColumnSummary summary =
        new ColumnSummary(values.size(), NumberSummary.of(values), dictionary, range);
    byte[] encoded = column.encode();
    boolean needsFilter =
        dictionary.isEmpty() && encoded.length >= BlockLimits.MIN_FILTERED_PART_BYTES;
    long[] terms = needsFilter ? FilterTerms.of(source, values, encoded.length) : null;
    entries.put(name, place(name, summary, encoded, terms));
    return values;
  }

  private List<String> dictionary(ColumnValues source) {
    List<String> distinct = source.distinct(BlockLimits.MAX_DICTIONARY_VALUES);
    int bytes = 0;
    for (String value : distinct) {
      if (value.length() > BlockLimits.MAX_DICTIONARY_BYTES) {
        return List.of();
      }
      bytes += value.getBytes(UTF_8).length + 1;
    }
    return bytes <= BlockLimits.MAX_DICTIONARY_BYTES && fitsHeader(bytes) ? distinct : List.of();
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
