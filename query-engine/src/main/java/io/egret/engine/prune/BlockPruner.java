package io.egret.engine.prune;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.egret.block.BlockView;
import io.egret.block.column.ColumnSummary;
import io.egret.block.column.NumberSummary;
import io.egret.block.column.TextRange;
import io.egret.engine.FailedConversions;
import io.egret.engine.QueryContext;
import io.egret.engine.QueryException;
import io.egret.engine.expression.ComparisonOperator;
import io.egret.engine.expression.Evaluator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expression.Comparison;
import io.egret.engine.expression.Expression.Constant;
import io.egret.engine.expression.Expression.Form;
import io.egret.engine.expression.Expression.In;
import io.egret.engine.expression.Expression.Reference;
import io.egret.engine.expression.Expressions;
import io.egret.engine.vector.Batch;
import io.egret.engine.vector.Type;
import io.egret.engine.vector.Vector;
import io.egret.engine.vector.Vectors;
import io.egret.match.TextMatcher;
import io.egret.match.TextPattern;
import io.egret.time.Micros;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides from a block's header and Bloom filters whether a predicate can be true in any of its
 * rows. For one thread.
 */
public final class BlockPruner {
  /** Each word takes a pass over a block's index, which nothing interrupts. */
  private static final int MAX_WORDS = 64;

  private final Expression condition;
  private final List<BlockPruner> parts;

  /** The one column that the condition reads, and the condition over that column alone. */
  private final @Nullable ScanColumn column;

  private final @Nullable Evaluator alone;
  private final @Nullable BloomProbe probe;
  private final FailedConversions failures = new FailedConversions();

  public BlockPruner(Expression condition, ScanFilter filter, QueryContext context) {
    this.condition = condition;
    boolean logical =
        Stream.of(Form.AND, Form.OR, Form.NOT).anyMatch(form -> Expressions.is(form, condition));
    this.parts =
        logical
            ? condition.children().stream()
                .map(part -> new BlockPruner(part, filter, context))
                .toList()
            : List.of();
    Set<Reference> read =
        logical || !Expressions.isDeterministic(condition)
            ? Set.of()
            : Expressions.references(condition);
    this.column = read.size() == 1 ? filter.columnOf(read.iterator().next()) : null;
    this.alone =
        column == null
            ? null
            : Evaluator.of(
                Expressions.replace(condition, any -> new Reference(0, any.type())),
                context.reportingTo(failures));
    this.probe = BloomProbe.of(condition, filter);
  }

  /** The only values of its first operand for which {@code =} or IN holds; null for other tests. */
  static @Nullable List<Object> passingValues(Expression condition) {
    if (condition instanceof Comparison comparison
        && comparison.operator() == ComparisonOperator.EQUAL
        && comparison.right() instanceof Constant constant) {
      return Stream.ofNullable(constant.value()).toList();
    }
    return condition instanceof In in ? in.constants() : null;
  }

  /** The pattern that the condition tests the message with, if an index of words helps with it. */
  public Optional<TextMatcher> patternWithWords() {
    return column == null || !testsColumnItself()
        ? Optional.empty()
        : BloomProbe.messagePatternOf(column, condition)
            .map(TextPattern::compile)
            .filter(pattern -> !pattern.words().isEmpty() && pattern.words().size() <= MAX_WORDS);
  }

  public Outcomes byHeader(BlockView block) {
    if (!parts.isEmpty()) {
      Outcomes result = parts.get(0).byHeader(block);
      for (BlockPruner part : parts.subList(1, parts.size())) {
        result =
            Expressions.is(Form.AND, condition)
                ? result.and(part.byHeader(block))
                : result.or(part.byHeader(block));
      }
      return Expressions.is(Form.NOT, condition) ? result.not() : result;
    }
    ColumnSummary summary = column == null ? null : block.summary(column.name());
    if (column == null || summary == null) {
      return Outcomes.ANY;
    }
    int rows = block.header().count();
    return summary.present() == 0 || !summary.dictionary().isEmpty()
        ? byDictionary(column, summary, rows)
        : byRange(column, summary, rows);
  }

  /** False only if Bloom filters prove that the condition is true in no row. It may fetch them. */
  public boolean passesBloomFilters(BlockView block) throws IOException {
    if (parts.isEmpty()) {
      return probe == null || probe.mayPass(block);
    }
    if (!hasProbes()) {
      return true;
    }
    boolean needsAll = Expressions.is(Form.AND, condition);
    for (BlockPruner part : parts) {
      if ((part.byHeader(block).mayBeTrue() && part.passesBloomFilters(block)) != needsAll) {
        return !needsAll;
      }
    }
    return needsAll;
  }

  /** A filter costs a fetch of its own, which pays only if it may rule the block out. */
  private boolean hasProbes() {
    if (Expressions.is(Form.OR, condition)) {
      return parts.stream().allMatch(BlockPruner::hasProbes);
    }
    return Expressions.is(Form.AND, condition)
        ? parts.stream().anyMatch(BlockPruner::hasProbes)
        : probe != null;
  }

  private boolean testsColumnItself() {
    return !condition.children().isEmpty() && condition.children().get(0) instanceof Reference;
  }

  /** The header lists every value, so the condition is simply run on them. */
  private Outcomes byDictionary(ScanColumn read, ColumnSummary summary, int rows) {
    List<@Nullable Object> values = new ArrayList<>();
    summary.dictionary().forEach(text -> values.add(read.read(text)));
    if (summary.present() < rows) {
      values.add(null);
    }
    try {
      Vector results =
          requireNonNull(alone).evaluate(Batch.of(values.size(), Vectors.of(read.type(), values)));
      // If a conversion failed, the rows must be read to count the failures.
      return failures.drain().isEmpty() ? Outcomes.of(results) : Outcomes.ANY;
    } catch (QueryException e) {
      // Another predicate may filter out the failing value before this one sees it.
      return Outcomes.ANY;
    }
  }

  private Outcomes byRange(ScanColumn read, ColumnSummary summary, int rows) {
    int count = read.countIn(summary);
    if (count < 0 || !testsColumnItself()) {
      return Outcomes.ANY;
    }
    if (Expressions.is(Form.IS_NULL, condition)) {
      return new Outcomes(count < rows, count > 0, false);
    }
    if (condition instanceof Comparison comparison
        && comparison.right() instanceof Constant constant
        && constant.value() != null) {
      Ends ends = Ends.of(read, summary, constant.value());
      boolean mayHold = false;
      boolean mayFail = false;
      for (int order = ends.low(); count > 0 && order <= ends.high(); order++) {
        mayHold |= comparison.operator().holds(order);
        mayFail |= !comparison.operator().holds(order);
      }
      return new Outcomes(mayHold, mayFail, count < rows);
    }
    if (condition instanceof In in && in.constants().size() <= BloomProbe.MAX_VALUES) {
      boolean mayHold =
          count > 0
              && in.constants().stream()
                  .anyMatch(value -> Ends.of(read, summary, value).mayInclude());
      return new Outcomes(mayHold, count > 0, count < rows);
    }
    return Outcomes.ANY;
  }

  /** How the least and the greatest value of a column compare with a constant: -1, 0 or 1. */
  private record Ends(int low, int high) {
    static Ends of(ScanColumn column, ColumnSummary summary, Object constant) {
      TextRange range = summary.range();
      if (constant instanceof String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return range == null || column.type() == Type.MIXED
            ? new Ends(-1, 1)
            : new Ends(
                Integer.signum(range.compareLow(bytes)), Integer.signum(range.compareHigh(bytes)));
      }
      NumberSummary numbers = summary.numbers();
      return new Ends(compare(numbers.min(), constant), compare(numbers.max(), constant));
    }

    boolean mayInclude() {
      return low <= 0 && high >= 0;
    }

    private static int compare(Number end, Object constant) {
      if (constant instanceof Instant time) {
        return Integer.signum(Micros.toInstant(end.longValue()).compareTo(time));
      }
      return constant instanceof Double fraction
          ? Double.compare(end.doubleValue(), fraction)
          : Long.compare(end.longValue(), (Long) constant);
    }
  }
}
