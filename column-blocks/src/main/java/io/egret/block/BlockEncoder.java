package io.egret.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.column.Column;
import io.egret.block.column.TextVector;
import io.egret.event.EventId;
import io.egret.event.Reserved;
import io.egret.value.ValueKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** Encodes one block: its identities, its columns, and the overflow of its rare fields. */
final class BlockEncoder {
  private final int count;
  private final EventColumns columns;
  private final BiConsumer<String, Set<ValueKind>> fieldKinds;
  private final ColumnEncoder encoder;

  BlockEncoder(EventColumns columns, BiConsumer<String, Set<ValueKind>> fieldKinds) {
    this.count = columns.ids.size();
    this.columns = columns;
    this.fieldKinds = fieldKinds;
    this.encoder = new ColumnEncoder(count);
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
            encoder.entries,
            overflow);
    try {
      return new EncodedBlock(
          BlockHeader.decode(header.encode()), Collections.unmodifiableMap(encoder.parts));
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
    encoder.addIdentity(Reserved.TIME, times);
    encoder.addIdentity(Reserved.STREAM, streams);
    encoder.addIdentity(Reserved.SEQ, seqs);
    if (columns.key.constant(count) == null) {
      add(columns.key);
    }
    return StreamRanges.of(streams, seqs);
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
      refs.add(encoder.store(PartName.ofOverflow(refs.size()), part));
    }
    long[] names = rare.stream().mapToLong(column -> BloomFilter.hash(column.name)).toArray();
    return new OverflowIndex(refs, BloomFilter.of(names, BlockLimits.MAX_NAME_FILTER_BYTES));
  }

  /** Returns the kinds of a field's values. */
  private Set<ValueKind> add(ColumnValues column) {
    if (column.size() > 0 && ColumnEntry.mayShareKey(column.name) && column.isSameAs(columns.key)) {
      encoder.keep(column.name, ColumnEntry.sameAsKey());
      return Reserved.contains(column.name) ? Set.of() : TextVector.of(column.texts()).kinds();
    }
    return encoder.add(column);
  }
}
