package io.egret.block;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.column.Column;
import io.egret.block.column.TextVector;
import io.egret.block.column.Texts;
import io.egret.block.column.TextsBuilder;
import io.egret.block.column.ValueVector;
import io.egret.event.Reserved;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gathers one column's values from the events of a block, at no cost for rows that have none. It
 * copies each as it comes, so that the scattered strings of the events are visited only once.
 */
final class ColumnValues {
  final String name;
  private final TextsBuilder builder = new TextsBuilder();
  private int[] rows = new int[1];
  private String previous = "";
  private byte[] previousBytes = {};
  private @Nullable Texts texts;

  ColumnValues(String name) {
    this.name = name;
  }

  /** Rows must ascend. */
  void add(int row, @Nullable String value) {
    if (value == null || value.isEmpty()) {
      return;
    }
    if (!value.equals(previous)) {
      previous = value;
      previousBytes = value.getBytes(UTF_8);
    }
    add(row, previousBytes, 0, previousBytes.length);
  }

  /** Adds the value that a row of another column has, if any. */
  void add(int row, Column source, int sourceRow) {
    int position = source.positionOf(sourceRow);
    if (position >= 0) {
      TextVector values = source.values().asText();
      Texts entries = values.entries();
      int code = values.codes()[position];
      add(row, entries.bytes(), entries.start(code), entries.end(code));
    }
  }

  private void add(int row, byte[] utf8, int from, int to) {
    if (size() == rows.length) {
      rows = Arrays.copyOf(rows, 4 * rows.length);
    }
    rows[size()] = row;
    builder.add(utf8, from, to);
  }

  int size() {
    return builder.size();
  }

  /** Whether each of this many rows has the same value. */
  boolean isConstant(int rowCount) {
    return size() == rowCount && texts().areAllEqual();
  }

  /** The values. None may be added after this. */
  Texts texts() {
    if (texts == null) {
      texts = builder.build();
    }
    return texts;
  }

  boolean isSameAs(ColumnValues other) {
    return Arrays.equals(rows, 0, size(), other.rows, 0, other.size())
        && Arrays.equals(texts().bytes(), other.texts().bytes());
  }

  /** What the values add to the {@linkplain BlockWriter#rawBytes raw bytes} of their events. */
  long rawBytes() {
    int nameLength = Reserved.contains(name) ? 0 : name.length();
    return (long) size() * (BlockLimits.RAW_BYTES_PER_VALUE + nameLength) + texts().charCount();
  }

  Column toColumn(int rowCount) {
    // Keys are ordered, and messages searched, as text even where they look like numbers.
    boolean isText = name.equals(Reserved.KEY) || name.equals(Reserved.MESSAGE);
    ValueVector vector = isText ? TextVector.of(texts()) : ValueVector.of(texts());
    return new Column(rowCount, Arrays.copyOf(rows, size()), vector);
  }
}
