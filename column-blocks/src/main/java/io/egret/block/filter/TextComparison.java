package io.egret.block.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.BlockView;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.TextRange;
import io.egret.block.column.TextVector;
import io.egret.block.column.ValueVector;
import java.util.BitSet;
import java.util.List;

/** Compares values with a text by code point. */
final class TextComparison implements ValueTest {
  private final Orders orders;
  private final String text;
  private final byte[] bytes;

  TextComparison(Orders orders, String text) {
    this.orders = orders;
    this.text = text;
    this.bytes = text.getBytes(UTF_8);
  }

  @Override
  public BitSet passing(ValueVector values) {
    TextVector coded = values.asText();
    return coded.where(entry -> orders.pass(coded.entries().compare(entry, bytes)));
  }

  @Override
  public Match decide(ColumnSummary summary) {
    TextRange range = summary.range();
    return range == null
        ? Match.SOME
        : orders.between(range.compareLow(bytes), range.compareHigh(bytes));
  }

  @Override
  public List<String> passingTexts(BlockView block, String column) {
    return orders.isEquality() ? List.of(text) : List.of();
  }
}
