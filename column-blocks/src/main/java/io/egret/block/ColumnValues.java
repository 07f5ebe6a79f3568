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
  private int changes;
  private @Nullable Texts texts;

  ColumnValues(String name) {
    this.name = name;
  }

  /** Rows must ascend. */
  void add(int row, @Nullable String value) {
    if (value == null || value.isEmpty()) {
      return;
    }
    if (size() == rows.length) {
      rows = Arrays.copyOf(rows, 4 * rows.length);
    }
    rows[size()] = row;
    if (!value.equals(previous)) {
      previous = value;
      previousBytes = value.getBytes(UTF_8);
      changes++;
    }
    builder.add(previousBytes, 0, previousBytes.length);
  }

  int size() {
    return builder.size();
  }

  /** Whether each of this many rows has the same value. */
  boolean isConstant(int rowCount) {
    return changes == 1 && size() == rowCount;
  }

  /** The values. None may be added after this. */
  Texts texts() {
    if (texts == null) {
      texts = builder.build();
    }
    return texts;
  }

  boolean isSameAs(ColumnValues other) {
    return changes == other.changes
        && Arrays.equals(rows, 0, size(), other.rows, 0, other.size())
        && Arrays.equals(texts().bytes(), other.texts().bytes());
  }

  Column toColumn(int rowCount) {
    // Keys are ordered, and messages searched, as text even where they look like numbers.
    boolean isText = name.equals(Reserved.KEY) || name.equals(Reserved.MESSAGE);
    ValueVector vector = isText ? TextVector.of(texts()) : ValueVector.of(texts());
    return new Column(rowCount, Arrays.copyOf(rows, size()), vector);
  }
}
