package io.egret.block.filter;

import io.egret.block.column.ColumnSummary;
import io.egret.block.column.ValueVector;
import io.egret.event.FieldType;
import java.util.BitSet;

/** Passes the values that are not NULL when read as a type. */
record HasValue(FieldType type) implements ValueTest {
  @Override
  public BitSet passing(ValueVector values) {
    return values.readableAs(type);
  }

  @Override
  public Match decide(ColumnSummary summary) {
    int count = summary.countAs(type);
    return Match.of(count != 0, count != summary.present());
  }
}
