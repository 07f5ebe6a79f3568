package io.egret.block.filter;

import io.egret.block.column.Column;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.TextVector;
import io.egret.block.column.Texts;
import io.egret.block.column.ValueVector;
import io.egret.match.TextMatcher;
import io.egret.match.TextPattern;
import io.egret.match.WorkLimit;
import java.util.BitSet;
import java.util.Set;
import java.util.function.Predicate;

/** Passes the values that fit a pattern, or those that do not. It reads them where they lie. */
final class PatternTest implements ValueTest {
  private static final byte PASSES = 1;
  private static final byte FAILS = 2;

  private final TextMatcher matcher;
  private final Set<String> requiredTerms;
  private final boolean wanted;
  private final WorkLimit limit;

  PatternTest(TextPattern pattern, boolean wanted, WorkLimit limit) {
    this.matcher = pattern.compile();
    this.requiredTerms = matcher.requiredTerms();
    this.wanted = wanted;
    this.limit = limit;
  }

  @Override
  public BitSet passing(ValueVector values) {
    TextVector text = values.asText();
    return text.where(entry -> passes(text.entries(), entry));
  }

  @Override
  public BitSet passing(Column column, BitSet rows) {
    TextVector text = column.values().asText();
    byte[] outcomes = new byte[text.entries().size()];
    BitSet passing = new BitSet();
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      int position = column.positionOf(row);
      if (position >= 0) {
        int entry = text.codes()[position];
        if (outcomes[entry] == 0) {
          outcomes[entry] = passes(text.entries(), entry) ? PASSES : FAILS;
        }
        if (outcomes[entry] == PASSES) {
          passing.set(position);
        }
      }
    }
    return passing;
  }

  @Override
  public boolean isCostly() {
    return true;
  }

  @Override
  public boolean requiresTerms() {
    return wanted && !requiredTerms.isEmpty();
  }

  @Override
  public boolean mayPass(Predicate<String> terms) {
    return requiredTerms.stream().allMatch(terms);
  }

  @Override
  public Match decide(ColumnSummary summary) {
    return Match.SOME;
  }

  private boolean passes(Texts texts, int entry) {
    return matcher.matches(texts.bytes(), texts.start(entry), texts.end(entry), limit) == wanted;
  }
}
