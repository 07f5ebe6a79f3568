package io.egret.engine.scan;

import io.egret.block.BlockView;
import io.egret.engine.QueryContext;
import io.egret.engine.expression.Evaluator;
import io.egret.engine.expression.Expression;
import io.egret.engine.expression.Expressions;
import io.egret.engine.operator.Filter;
import io.egret.engine.operator.Operator;
import io.egret.engine.prune.BlockPruner;
import io.egret.engine.prune.Outcomes;
import io.egret.engine.prune.ScanColumn;
import io.egret.engine.prune.ScanFilter;
import io.egret.engine.vector.Batch;
import io.egret.event.Reserved;
import io.egret.match.TextMatcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Applies a scan's filter to blocks. For each block it first resolves the predicates that the
 * header decides, then checks the Bloom filters, and evaluates the remaining predicates cheapest
 * first. For one thread.
 */
public final class BlockScanner {
  /** The alternatives are those of an OR over several columns. */
  private record Conjunct(
      BlockPruner pruner,
      Evaluator evaluator,
      List<String> columns,
      boolean callsFunction,
      Optional<TextMatcher> search,
      List<Conjunct> alternatives) {
    Evaluator evaluatorFor(BlockReader reader) {
      if (search.isPresent() && reader.hasMessageIndex()) {
        return new IndexedSearch(reader, search.get(), evaluator);
      }
      BlockView block = reader.view();
      // An OR extracts fields only from the rows that its cheaper alternatives have not passed.
      return alternatives.isEmpty() || cost(block) < 3
          ? evaluator
          : Evaluator.anyOf(
              alternatives.stream()
                  .sorted(Comparator.comparingInt(each -> each.cost(block)))
                  .map(Conjunct::evaluator)
                  .toList());
    }

    int cost(BlockView block) {
      if (columns.stream()
          .anyMatch(name -> !name.equals(Reserved.MESSAGE) && block.computes(name))) {
        return 3;
      }
      return columns.contains(Reserved.MESSAGE) ? 2 : callsFunction ? 1 : 0;
    }
  }

  /** Which rows of a block a scan covers. Finding them may read the block, so it comes last. */
  public interface RowBounds {
    int from() throws IOException;

    int to() throws IOException;
  }

  private final List<ScanColumn> columns;
  private final List<Integer> outputs;
  private final List<Conjunct> conjuncts = new ArrayList<>();

  public BlockScanner(List<ScanColumn> outputs, ScanFilter filter, QueryContext context) {
    this.columns = Stream.concat(filter.columns().stream(), outputs.stream()).toList();
    this.outputs = IntStream.range(filter.columns().size(), columns.size()).boxed().toList();
    for (Expression condition : Expressions.conjuncts(filter.condition())) {
      conjuncts.add(conjunctOf(condition, filter, context));
    }
  }

  /** The rows that pass, with the output columns. */
  public Operator scan(BlockReader block, RowBounds bounds) throws IOException {
    List<Conjunct> open = new ArrayList<>();
    for (Conjunct conjunct : conjuncts) {
      Outcomes outcomes = conjunct.pruner().byHeader(block.view());
      if (!outcomes.mayBeTrue()) {
        return Operator.empty();
      }
      if (!outcomes.isAlwaysTrue()) {
        open.add(conjunct);
      }
    }
    for (Conjunct conjunct : open) {
      if (!conjunct.pruner().passesBloomFilters(block.view())) {
        return Operator.empty();
      }
    }
    open.sort(Comparator.comparingInt(conjunct -> conjunct.cost(block.view())));
    Batch candidates = block.rows(columns, bounds.from(), bounds.to());
    return (candidates.size() == 0 ? Operator.empty() : Operator.of(candidates))
        .then(new Filter(open.stream().map(each -> each.evaluatorFor(block)).toList()))
        .then(rows -> Operator.of(rows.select(outputs)));
  }

  private Conjunct conjunctOf(Expression condition, ScanFilter filter, QueryContext context) {
    List<String> names =
        Expressions.references(condition).stream()
            .map(column -> columns.get(column.index()).name())
            .toList();
    BlockPruner pruner = new BlockPruner(condition, filter, context);
    return new Conjunct(
        pruner,
        Evaluator.of(condition, context),
        names,
        Expressions.hasCalls(condition),
        pruner.patternWithWords(),
        names.size() > 1 && Expressions.is(Expression.Form.OR, condition)
            ? condition.children().stream().map(part -> conjunctOf(part, filter, context)).toList()
            : List.of());
  }
}
