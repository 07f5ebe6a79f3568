package io.egret.block.aggregate;

import io.egret.block.CorruptBlockException;
import io.egret.block.EventIds;
import io.egret.block.Identities;
import io.egret.block.column.Column;
import io.egret.block.encoding.ByteSink;
import io.egret.block.encoding.ByteSource;
import io.egret.event.EventId;
import io.egret.event.FieldType;
import io.egret.event.Reserved;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first or the last value that is not NULL, in event order. */
final class Edge implements Accumulator {
  private final FieldType type;
  private final int direction;
  private @Nullable EventId id;
  private @Nullable Object value;

  Edge(FieldType type, boolean last) {
    this.type = type;
    this.direction = last ? 1 : -1;
  }

  @Override
  public List<String> columnsRead(String column) {
    return List.of(column, Reserved.TIME, Reserved.STREAM, Reserved.SEQ, Reserved.KEY);
  }

  @Override
  public void add(Input input, int slice) throws IOException {
    Slices chosen = input.values();
    if (chosen.size(slice) == 0) {
      return;
    }
    Identities identities = input.block().identities();
    Column column = input.column();
    int found = chosen.first(slice);
    for (int i = chosen.start(slice) + 1, end = chosen.end(slice); i < end; i++) {
      int position = chosen.members()[i];
      if (direction * identities.compare(column.rowAt(position), column.rowAt(found)) > 0) {
        found = position;
      }
    }
    EventId foundId = identities.id(column.rowAt(found));
    if (isBeatenBy(foundId)) {
      id = foundId;
      value = column.values().as(type, found);
    }
  }

  @Override
  public void write(ByteSink out) {
    TypedValues.write(out, value);
    if (id != null) {
      EventIds.write(out, id);
    }
  }

  @Override
  public void merge(ByteSource in) throws CorruptBlockException {
    Object otherValue = TypedValues.read(in, type);
    if (otherValue != null) {
      EventId otherId = EventIds.read(in);
      if (isBeatenBy(otherId)) {
        id = otherId;
        value = otherValue;
      }
    }
  }

  @Override
  public @Nullable Object result() {
    return value;
  }

  @Override
  public long estimatedBytes() {
    return Accumulator.super.estimatedBytes()
        + TypedValues.estimatedBytes(value)
        + TypedValues.estimatedBytes(id == null ? null : id.key());
  }

  private boolean isBeatenBy(EventId other) {
    return id == null || direction * other.compareTo(id) > 0;
  }
}
