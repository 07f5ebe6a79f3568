package io.egret.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.column.Column;
import io.egret.event.Event;
import io.egret.event.Reserved;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * New values for some columns of a stored block, as the parts that change. The other parts stay as
 * they are.
 *
 * <p>The nth of the {@code storedRows} takes, for each of the {@code columns}, the value of the nth
 * of the {@code valueRows} in {@code values}. Where that has none, the value is removed. A column
 * of the identity cannot be changed.
 *
 * @param written parts that are new, or replace one of their name
 * @param removed parts that the new header no longer has
 */
public record BlockPatch(BlockHeader header, Map<PartName, byte[]> written, Set<PartName> removed) {
  /**
   * Fetches only the named columns. If no value changes, the header is the stored one.
   *
   * @return empty if the block must be encoded anew from the {@link #patchedEvents}, because a
   *     column may be in overflow or a cap would be passed
   */
  public static Optional<BlockPatch> of(
      Block stored, BitSet storedRows, Block values, BitSet valueRows, Set<String> columns)
      throws IOException {
    checkArguments(stored, storedRows, values, valueRows, columns);
    BlockHeader header = stored.header();
    if (columns.stream().anyMatch(name -> header.summary(name) == null)) {
      return Optional.empty();
    }
    stored.load(columns);
    values.load(columns);
    Map<String, ColumnValues> changed = new TreeMap<>();
    long rawBytes = header.rawBytes();
    for (String name : columns) {
      Column old = stored.column(name);
      Column given = values.column(name);
      ColumnValues before = new ColumnValues(name);
      ColumnValues after = new ColumnValues(name);
      for (int row = 0, valueRow = -1; row < header.count(); row++) {
        before.add(row, old, row);
        if (storedRows.get(row)) {
          valueRow = valueRows.nextSetBit(valueRow + 1);
          after.add(row, given, valueRow);
        } else {
          after.add(row, old, row);
        }
      }
      if (!after.isSameAs(before)) {
        changed.put(name, after);
        rawBytes += after.rawBytes() - before.rawBytes();
        if (after.rawBytes() > BlockLimits.TARGET_RAW_BYTES) {
          return Optional.empty();
        }
      }
    }
    if (changed.isEmpty()) {
      return Optional.of(new BlockPatch(header, Map.of(), Set.of()));
    }
    return rawBytes > BlockLimits.TARGET_RAW_BYTES
        ? Optional.empty()
        : replace(header, changed, (int) rawBytes);
  }

  /** The same change on whole events: all of the stored block's, with the new values. */
  public static List<Event> patchedEvents(
      Block stored, BitSet storedRows, Block values, BitSet valueRows, Set<String> columns)
      throws IOException {
    checkArguments(stored, storedRows, values, valueRows, columns);
    List<Event> events = stored.events();
    int row = -1;
    for (Event given : values.events(valueRows, columns)) {
      row = storedRows.nextSetBit(row + 1);
      events.set(row, patched(events.get(row), given, columns));
    }
    return events;
  }

  private static void checkArguments(
      Block stored, BitSet storedRows, Block values, BitSet valueRows, Set<String> columns) {
    if (storedRows.cardinality() != valueRows.cardinality()
        || storedRows.length() > stored.header().count()
        || valueRows.length() > values.header().count()) {
      throw new IllegalArgumentException("Each row to change needs one row of values");
    }
    if (!Collections.disjoint(columns, ColumnNames.IDENTITY)) {
      throw new IllegalArgumentException("An event's identity cannot be changed");
    }
  }

  private static Optional<BlockPatch> replace(
      BlockHeader stored, Map<String, ColumnValues> changed, int rawBytes) throws IOException {
    ColumnEncoder encoder = new ColumnEncoder(stored.count());
    for (Map.Entry<String, ColumnEntry> column : stored.content().columns().entrySet()) {
      String name = column.getKey();
      boolean isImplied = ColumnNames.IDENTITY.contains(name) && column.getValue().isConstant();
      if (!isImplied && !changed.containsKey(name)) {
        encoder.keep(name, column.getValue());
      }
    }
    changed.values().forEach(encoder::add);
    if (!fieldsFit(encoder.entries.keySet())) {
      return Optional.empty();
    }
    BlockHeader header =
        BlockHeader.decode(stored.content().withColumns(encoder.entries, rawBytes).encode());
    Set<PartName> removed = new HashSet<>(stored.parts());
    header.parts().forEach(removed::remove);
    return Optional.of(new BlockPatch(header, Map.copyOf(encoder.parts), Set.copyOf(removed)));
  }

  private static boolean fieldsFit(Set<String> columns) {
    List<String> fields = columns.stream().filter(name -> !Reserved.contains(name)).toList();
    int nameBytes = fields.stream().mapToInt(name -> name.getBytes(UTF_8).length).sum();
    return fields.size() <= BlockLimits.MAX_FIELD_COLUMNS
        && nameBytes <= BlockLimits.MAX_FIELD_NAME_BYTES;
  }

  private static Event patched(Event stored, Event given, Set<String> columns) {
    Event.Builder event =
        Event.at(stored.time())
            .message(stored.message())
            .host(stored.host())
            .source(stored.source())
            .datatype(stored.datatype());
    stored.fields().forEach(event::field);
    columns.forEach(name -> ColumnNames.set(event, name, given.get(name)));
    return event.build().withId(stored.id());
  }
}
