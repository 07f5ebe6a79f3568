package io.egret.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.NumberSummary;
import io.egret.block.column.TextRange;
import io.egret.block.column.TextVector;
import io.egret.block.column.Texts;
import io.egret.block.column.ValueVector;
import io.egret.event.EventLimits;
import io.egret.event.Reserved;
import io.egret.text.Utf8;
import io.egret.value.ValueKind;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Encodes the columns of one block, and decides which go into the header and which into parts. */
final class ColumnEncoder {
  final Map<String, ColumnEntry> entries = new LinkedHashMap<>();
  final Map<PartName, byte[]> parts = new LinkedHashMap<>();
  private final int count;
  private int extraBytesLeft = BlockLimits.MAX_HEADER_EXTRA_BYTES;

  ColumnEncoder(int count) {
    this.count = count;
  }

  /** Lists a column that is encoded already. */
  void keep(String name, ColumnEntry entry) {
    entries.put(name, entry);
    extraBytesLeft -= name.equals(entry.owner) ? entry.extraBytes() : 0;
  }

  /** Lists time, stream or seq, unless it is the same in all rows. */
  void addIdentity(String name, long[] values) {
    if (Arrays.equals(values, 0, count - 1, values, 1, count)) {
      return;
    }
    Column column = new Column(ValueVector.ofIntegers(values));
    ColumnSummary summary =
        new ColumnSummary(count, NumberSummary.of(column.values()), List.of(), null);
    entries.put(name, place(name, summary, column.encode(), null));
  }

  /** Lists a column in the header, and returns the kinds of its values. */
  Set<ValueKind> add(ColumnValues source) {
    String name = source.name;
    if (source.size() == 0) {
      return Set.of();
    }
    String constant = source.constant(count);
    if (constant != null
        && !Utf8.longerThan(constant, BlockLimits.MAX_DICTIONARY_BYTES - 1)
        && fitsHeader(constant.getBytes(UTF_8).length)) {
      entries.put(name, ColumnEntry.constant(name, constant, count));
      return EnumSet.of(ValueKind.of(constant));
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

  PartRef store(PartName name, byte[] bytes) {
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
