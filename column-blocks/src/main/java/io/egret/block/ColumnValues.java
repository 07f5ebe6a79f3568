package io.egret.block;

import io.egret.block.column.Column;
import io.egret.block.column.TextVector;
import io.egret.block.column.ValueVector;
import io.egret.event.Reserved;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers one column's values from the events of a block, at no cost for rows that have none. */
final class ColumnValues {
  final String name;
  final List<String> values = new ArrayList<>();
  private int[] rows = new int[1];

  ColumnValues(String name) {
    this.name = name;
  }

  /** Rows must ascend. */
  void add(int row, @Nullable String value) {
    if (value == null || value.isEmpty()) {
      return;
    }
    if (values.size() == rows.length) {
      rows = Arrays.copyOf(rows, 4 * rows.length);
    }
    rows[values.size()] = row;
    values.add(value);
  }

  boolean isSameAs(ColumnValues other) {
    return values.equals(other.values)
        && Arrays.equals(rows, 0, values.size(), other.rows, 0, values.size());
  }

  /** The distinct values, or nothing if they are over {@code maxCount}. */
  List<String> distinct(int maxCount) {
    Set<String> distinct = new LinkedHashSet<>();
    String previous = "";
    for (String value : values) {
      if (!value.equals(previous) && distinct.add(value) && distinct.size() > maxCount) {
        return List.of();
      }
      previous = value;
    }
    return List.copyOf(distinct);
  }

  Column toColumn(int rowCount) {
    // Keys are ordered, and messages searched, as text even where they look like numbers.
    boolean isText = name.equals(Reserved.KEY) || name.equals(Reserved.MESSAGE);
    ValueVector vector = isText ? TextVector.of(values) : ValueVector.of(values);
    return new Column(rowCount, Arrays.copyOf(rows, values.size()), vector);
  }
}
