package io.egret.block.filter;

import io.egret.event.Reserved;
import io.egret.event.TimeRange;
import io.egret.match.WorkLimit;
import io.egret.query.Comparison;
import io.egret.query.Condition;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves each NOT of a condition into its tests. {@code NOT (x < 5 AND y IS NULL)} becomes {@code x
 * >= 5 OR y IS NOT NULL}: both are true for the same events, and unknown needs no further thought.
 */
final class Nodes {
  private final WorkLimit limit;

  private Nodes(WorkLimit limit) {
    this.limit = limit;
  }

  static Node whereTrue(Condition condition, WorkLimit limit) {
    return new Nodes(limit).where(condition, true);
  }

  private Node where(Condition condition, boolean truth) {
    if (condition instanceof Condition.And and) {
      return join(and.parts(), truth, truth);
    }
    if (condition instanceof Condition.Or or) {
      return join(or.parts(), !truth, truth);
    }
    if (condition instanceof Condition.Not not) {
      return where(not.part(), !truth);
    }
    if (condition instanceof Condition.During during) {
      return join(bounds(during.range()), truth, truth);
    }
    if (condition instanceof Condition.IsNull isNull) {
      return new ColumnTest(isNull.column().name(), new HasValue(isNull.column().type()), truth);
    }
    if (condition instanceof Condition.TextIn in) {
      return new ColumnTest(in.column(), new TextInSet(in.values(), truth), false);
    }
    if (condition instanceof Condition.Matches matches) {
      return new ColumnTest(
          matches.column(), new PatternTest(matches.pattern(), truth, limit), false);
    }
    if (condition instanceof Condition.CompareText text) {
      Orders orders = Orders.of(text.comparison(), truth);
      return new ColumnTest(text.column(), new TextComparison(orders, text.value()), false);
    }
    Condition.CompareNumber number = (Condition.CompareNumber) condition;
    Orders orders = Orders.of(number.comparison(), truth);
    return new ColumnTest(number.column(), new NumberComparison(orders, number.value()), false);
  }

  private Node join(List<Condition> parts, boolean needsAll, boolean truth) {
    List<Node> nodes = new ArrayList<>();
    for (Condition part : parts) {
      nodes.add(where(part, truth));
    }
    return new Junction(needsAll, nodes);
  }

  private static List<Condition> bounds(TimeRange range) {
    if (range.isEmpty()) {
      return List.of(Condition.FALSE);
    }
    return List.of(
        new Condition.CompareNumber(Reserved.TIME, Comparison.GREATER_OR_EQUAL, range.start()),
        new Condition.CompareNumber(Reserved.TIME, Comparison.LESS, range.end()));
  }
}
