package io.egret.block.filter;

import io.egret.block.BlockHeader;
import io.egret.block.BlockView;
import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.TextVector;
import io.egret.event.Reserved;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** True in the rows whose value passes a test or, as a complement, in all the other rows. */
final class ColumnTest implements Node {
  /** With more values than this, a Bloom filter too often has a false hit for one of them. */
  static final int MAX_LOOK_UPS = 1_000;

  private final String column;
  private final ValueTest test;
  private final boolean complement;

  ColumnTest(String column, ValueTest test, boolean complement) {
    this.column = column;
    this.test = test;
    this.complement = complement;
  }

  String column() {
    return column;
  }

  Match decide(BlockView block) {
    BlockHeader header = block.header();
    ColumnSummary summary = block.summary(column);
    if (summary == null) {
      return Match.SOME;
    }
    Match values = decideValues(summary);
    Match rows = values == Match.ALL && summary.present() < header.count() ? Match.SOME : values;
    return complement ? rows.complement() : rows;
  }

  boolean canAskBloomFilter(BlockView block) {
    if (column.equals(Reserved.MESSAGE)) {
      return !complement && test.requiresTerms();
    }
    if (complement || !block.hasUsefulFilter(column)) {
      return false;
    }
    int count = test.passingTexts(block, column).size();
    return count > 0 && count <= MAX_LOOK_UPS;
  }

  boolean passesBloomFilter(BlockView block) throws IOException {
    if (column.equals(Reserved.MESSAGE)) {
      return test.mayPass(block.messageTerms());
    }
    for (String text : test.passingTexts(block, column)) {
      if (block.mayContainValue(column, text)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Node without(Function<ColumnTest, Match> judge) {
    return switch (judge.apply(this)) {
      case NONE -> Junction.FALSE;
      case SOME -> this;
      case ALL -> Junction.TRUE;
    };
  }

  @Override
  public Match match() {
    return Match.SOME;
  }

  @Override
  public List<ColumnTest> tests() {
    return List.of(this);
  }

  @Override
  public Cost cost(BlockView block) {
    if (block.computes(column)) {
      return Cost.EXTRACTION;
    }
    return test.isCostly() || column.equals(Reserved.MESSAGE) ? Cost.TEXT : Cost.VECTOR;
  }

  @Override
  public void retain(BitSet rows, BlockView block) throws IOException {
    block.load(List.of(column), rows);
    Column values = block.column(column);
    BitSet passing = values.rowsAt(test.passing(values, rows));
    if (complement) {
      rows.andNot(passing);
    } else {
      rows.and(passing);
    }
  }

  private Match decideValues(ColumnSummary summary) {
    if (summary.present() == 0) {
      return Match.NONE;
    }
    if (summary.dictionary().isEmpty()) {
      return test.decide(summary);
    }
    int passing = test.passing(TextVector.plain(summary.dictionary())).cardinality();
    return Match.of(passing > 0, passing < summary.dictionary().size());
  }
}
