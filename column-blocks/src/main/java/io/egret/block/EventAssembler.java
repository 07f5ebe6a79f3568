package io.egret.block;

import static java.util.Objects.requireNonNull;

import io.egret.block.column.Column;
import io.egret.block.column.ValueVector;
import io.egret.event.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns columns back into the events of some rows. */
public final class EventAssembler {
  private final Identities identities;
  private final BitSet rows;
  private final Event.@Nullable Builder[] builders;

  /** The events in these rows, in row order, with their identities and these loaded columns. */
  public static List<Event> assemble(BlockView block, BitSet rows, Collection<String> columns)
      throws IOException {
    EventAssembler events = new EventAssembler(block.identities(), rows, block.header().count());
    for (String name : columns) {
      if (!ColumnNames.IDENTITY.contains(name)) {
        events.fill(name, block.column(name));
      }
    }
    return events.build();
  }

  private EventAssembler(Identities identities, BitSet rows, int rowCount) {
    this.identities = identities;
    this.rows = rows;
    this.builders = new Event.Builder[rowCount];
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      // The whole identity is set at the end, since a builder takes no key.
      builders[row] = Event.at(0);
    }
  }

  private void fill(String name, Column column) {
    ValueVector values = column.values();
    for (int position = 0; position < values.size(); position++) {
      Event.Builder builder = builders[column.rowAt(position)];
      if (builder != null) {
        ColumnNames.set(builder, name, values.text(position));
      }
    }
  }

  private List<Event> build() {
    List<Event> events = new ArrayList<>(rows.cardinality());
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      events.add(requireNonNull(builders[row]).build().withId(identities.id(row)));
    }
    return events;
  }
}
