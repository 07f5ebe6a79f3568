package io.egret.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.batch.EventBatch;
import io.egret.block.batch.RowWriter;
import io.egret.engine.operator.Operator;
import io.egret.engine.operator.RowCursor;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.BytesVector;
import io.egret.event.Reserved;
import io.egret.table.ReadingVersions;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows that an UPDATE or a DELETE has found into changes for the store. A row has an
 * event's time, stream, seq, key and version, and then the text of each new value.
 */
final class UpdateConverter {
  static final int FIRST_VALUE = 5;

  private static final int KEY = 3;
  private static final int VERSION = 4;
  private static final byte[] NO_MESSAGE = {};

  private final List<String> columns;

  // Indexes into the columns; -1 for a reserved one that the statement does not set.
  private final int message;
  private final int host;
  private final int source;
  private final int datatype;
  private final int[] fields;

  UpdateConverter(List<String> columns) {
    this.columns = columns;
    this.message = columns.indexOf(Reserved.MESSAGE);
    this.host = columns.indexOf(Reserved.HOST);
    this.source = columns.indexOf(Reserved.SOURCE);
    this.datatype = columns.indexOf(Reserved.DATATYPE);
    this.fields =
        IntStream.range(0, columns.size())
            .filter(column -> !Reserved.contains(columns.get(column)))
            .toArray();
  }

  /** Throws {@link IllegalArgumentException} for a change that passes the limits of an event. */
  EventBatch convert(Batch found) {
    EventBatch changes = new EventBatch();
    RowWriter writer = new RowWriter(changes);
    writer.reserve(found.size(), found.size() * fields.length);
    BytesVector[] values = new BytesVector[fields.length];
    Arrays.setAll(values, i -> (BytesVector) found.column(FIRST_VALUE + fields[i]).flat());
    try (RowCursor row = new RowCursor(Operator.of(found))) {
      for (int at = 0; row.next(); at++) {
        long stream = row.getLong(1);
        long seq = row.getLong(2);
        String text = valueOf(row, message);
        byte[] utf8 = text == null ? NO_MESSAGE : text.getBytes(UTF_8);
        writer.begin(row.getLong(0), stream, seq, utf8, utf8.length);
        writer.labels(valueOf(row, host), valueOf(row, source), valueOf(row, datatype));
        if (!row.isNull(VERSION)) {
          writer.field(ReadingVersions.VERSION, (String) row.get(VERSION));
        }
        for (int i = 0; i < fields.length; i++) {
          BytesVector value = values[i];
          if (!value.isNull(at)) {
            writer.field(
                columns.get(fields[i]), value.bytes(), value.starts()[at], value.ends()[at]);
          }
        }
        writer.end();
        changes.setId(at, stream, seq, Objects.toString(row.get(KEY), ""));
        changes.checkLimits(at);
      }
    }
    return changes;
  }

  private static @Nullable String valueOf(RowCursor row, int column) {
    return column < 0 ? null : (String) row.get(FIRST_VALUE + column);
  }
}
