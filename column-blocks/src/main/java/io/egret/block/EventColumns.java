package io.egret.block;

import io.egret.event.Event;
import io.egret.event.Reserved;
import io.egret.text.Utf8;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The events of one block, turned from rows into columns. */
final class EventColumns {
  final long[] times;
  final long[] streams;
  final long[] seqs;
  final ColumnValues key = new ColumnValues(Reserved.KEY);
  final ColumnValues message = new ColumnValues(Reserved.MESSAGE);
  final ColumnValues host = new ColumnValues(Reserved.HOST);
  final ColumnValues source = new ColumnValues(Reserved.SOURCE);
  final ColumnValues datatype = new ColumnValues(Reserved.DATATYPE);
  private final Map<String, ColumnValues> fields = new HashMap<>();

  EventColumns(List<Event> events) {
    times = new long[events.size()];
    streams = new long[events.size()];
    seqs = new long[events.size()];
    int row = 0;
    for (Event event : events) {
      add(row++, event);
    }
  }

  /** The commonest first, and then by name. */
  List<ColumnValues> fields() {
    List<ColumnValues> sorted = new ArrayList<>(fields.values());
    sorted.sort(
        (left, right) -> {
          int byCount = Integer.compare(right.values.size(), left.values.size());
          return byCount != 0 ? byCount : Utf8.compare(left.name, right.name);
        });
    return sorted;
  }

  private void add(int row, Event event) {
    times[row] = event.time();
    streams[row] = event.id().stream();
    seqs[row] = event.id().seq();
    key.add(row, event.key());
    message.add(row, event.message());
    host.add(row, event.host());
    source.add(row, event.source());
    datatype.add(row, event.datatype());
    event
        .fields()
        .forEach((name, value) -> fields.computeIfAbsent(name, ColumnValues::new).add(row, value));
  }
}
