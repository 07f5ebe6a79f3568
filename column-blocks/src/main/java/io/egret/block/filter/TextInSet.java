package io.egret.block.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.block.BlockView;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.TextRange;
import io.egret.block.column.TextVector;
import io.egret.block.column.Texts;
import io.egret.block.column.ValueVector;
import io.egret.term.Terms;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Passes the values that are among some texts, or those that are not. */
final class TextInSet implements ValueTest {
  private final byte[][] sorted;
  private final boolean wanted;

  TextInSet(Set<String> texts, boolean wanted) {
    this.sorted = texts.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    this.wanted = wanted;
    Arrays.sort(sorted, Arrays::compareUnsigned);
  }

  @Override
  public BitSet passing(ValueVector values) {
    TextVector text = values.asText();
    Texts entries = text.entries();
    return text.where(
        entry -> {
          int index = firstWhere(candidate -> entries.compare(entry, candidate) <= 0);
          return (index < sorted.length && entries.compare(entry, sorted[index]) == 0) == wanted;
        });
  }

  @Override
  public Match decide(ColumnSummary summary) {
    Match among = within(summary.range()).isEmpty() ? Match.NONE : Match.SOME;
    return wanted ? among : among.complement();
  }

  @Override
  public boolean requiresTerms() {
    return wanted && sorted.length <= ColumnTest.MAX_LOOK_UPS;
  }

  @Override
  public boolean mayPass(Predicate<String> terms) {
    return Arrays.stream(sorted)
        .anyMatch(text -> Terms.of(new String(text, UTF_8)).stream().allMatch(terms));
  }

  @Override
  public List<String> passingTexts(BlockView block, String column) {
    ColumnSummary summary = block.summary(column);
    List<byte[]> passing = wanted ? within(summary == null ? null : summary.range()) : List.of();
    return passing.stream().map(text -> new String(text, UTF_8)).toList();
  }

  private List<byte[]> within(@Nullable TextRange range) {
    if (range == null) {
      return Arrays.asList(sorted);
    }
    int from = firstWhere(text -> range.compareLow(text) <= 0);
    int to = firstWhere(text -> range.compareHigh(text) < 0);
    return Arrays.asList(sorted).subList(from, Math.max(from, to));
  }

  /** Finds the first text for a test that also holds for all later ones. */
  private int firstWhere(Predicate<byte[]> test) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(sorted[middle])) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
