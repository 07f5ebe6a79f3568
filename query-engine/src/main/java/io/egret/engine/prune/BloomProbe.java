package io.egret.engine.prune;

import io.egret.block.BlockView;
import io.egret.block.PartRef;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expressions;
import io.egret.engine.function.text.PatternFunctions;
import io.egret.engine.vector.Type;
import io.egret.event.Reserved;
import io.egret.match.TextMatcher;
import io.egret.match.TextPattern;
import io.egret.term.Terms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks whether a block's Bloom filter may contain what a predicate on one column requires. */
public interface BloomProbe {
  /** With more values than this, a filter too often has a false hit for one of them. */
  int MAX_VALUES = 1_000;

  ScanColumn column();

  /** It may fetch the block's filters. */
  boolean mayPass(BlockView block) throws IOException;

  /** Probes a filter that {@link #filterIn} has named, without its block. */
  boolean mayPass(byte[] filter);

  /**
   * The block's filter that can rule it out, if it has one. All probes of a column name the same.
   */
  @Nullable PartRef filterIn(BlockView block);

  /** The probes that a block must pass, every one, to have a row that passes the scan's filter. */
  static List<BloomProbe> requiredBy(ScanFilter filter) {
    return Expressions.conjuncts(filter.condition()).stream()
        .flatMap(test -> Stream.ofNullable(of(test, filter)))
        .toList();
  }

  /**
   * Null unless the test's first operand is a column, of which it needs certain values or terms.
   */
  static @Nullable BloomProbe of(Expression test, ScanFilter filter) {
    ScanColumn column = test.children().isEmpty() ? null : filter.columnOf(test.children().get(0));
    if (column == null) {
      return null;
    }
    boolean isMessage = column.name().equals(Reserved.MESSAGE);
    List<Object> values = BlockPruner.passingValues(test);
    if (values != null
        && values.size() <= MAX_VALUES
        && (column.type().isText() || (column.type() == Type.BIGINT && !isMessage))) {
      List<String> texts = values.stream().map(Object::toString).toList();
      return isMessage ? ofMessages(column, texts) : new ValueProbe(column, texts);
    }
    return messagePatternOf(column, test).map(pattern -> ofPattern(column, pattern)).orElse(null);
  }

  /** The pattern, if the test matches the message against a constant one. */
  static Optional<TextPattern> messagePatternOf(ScanColumn column, Expression test) {
    if (!column.name().equals(Reserved.MESSAGE)
        || !column.type().isText()
        || !(test instanceof Expression.Call call)) {
      return Optional.empty();
    }
    List<String> constants = new ArrayList<>();
    for (Expression argument : call.children().subList(1, call.children().size())) {
      if (!(argument instanceof Expression.Constant constant
          && constant.value() instanceof String text)) {
        return Optional.empty();
      }
      constants.add(text);
    }
    return PatternFunctions.patternOf(call.function(), constants);
  }

  private static @Nullable BloomProbe ofPattern(ScanColumn column, TextPattern pattern) {
    TextMatcher matcher = pattern.compile();
    if (matcher.mayMatch(term -> false)) {
      return null;
    }
    // The filters of format 1 lack the words behind escapes.
    boolean decodes = pattern.kind() == TextPattern.Kind.CONTAINS;
    return new TermProbe(
        column,
        mayHave ->
            matcher.mayMatch(mayHave)
                || (decodes && !Terms.ESCAPES_INDEXED.stream().allMatch(mayHave)));
  }

  /** The message's filter holds terms, so it must have all the terms of one of these texts. */
  private static BloomProbe ofMessages(ScanColumn column, List<String> texts) {
    List<Collection<String>> alternatives =
        texts.stream().<Collection<String>>map(Terms::of).toList();
    return new TermProbe(
        column,
        mayHave -> alternatives.stream().anyMatch(terms -> terms.stream().allMatch(mayHave)));
  }
}
