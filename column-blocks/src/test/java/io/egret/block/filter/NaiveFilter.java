package io.egret.block.filter;

import io.egret.event.Event;
import io.egret.match.TextMatcher;
import io.egret.match.TextPattern;
import io.egret.match.WorkLimit;
import io.egret.query.Condition;
import io.egret.text.Utf8;
import io.egret.value.Values;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** What a condition means, one event at a time. Null is unknown. */
public final class NaiveFilter {
  private static final Map<TextPattern, TextMatcher> MATCHERS = new ConcurrentHashMap<>();

  private NaiveFilter() {}

  /** The indexes of the events where the condition is true. */
  public static BitSet passing(Condition condition, List<Event> events) {
    BitSet rows = new BitSet();
    for (int row = 0; row < events.size(); row++) {
      rows.set(row, Objects.equals(truth(condition, events.get(row)), true));
    }
    return rows;
  }

  private static Boolean truth(Condition condition, Event event) {
    if (condition instanceof Condition.And and) {
      return junction(and.parts(), event, false);
    }
    if (condition instanceof Condition.Or or) {
      return junction(or.parts(), event, true);
    }
    if (condition instanceof Condition.Not not) {
      Boolean part = truth(not.part(), event);
      return part == null ? null : !part;
    }
    if (condition instanceof Condition.During during) {
      return during.range().contains(event.time());
    }
    if (condition instanceof Condition.IsNull isNull) {
      return Values.as(isNull.column().type(), event.get(isNull.column().name())) == null;
    }
    if (condition instanceof Condition.TextIn in) {
      String text = event.get(in.column());
      return text == null ? null : in.values().contains(text);
    }
    if (condition instanceof Condition.Matches matches) {
      String text = event.get(matches.column());
      TextMatcher matcher = MATCHERS.computeIfAbsent(matches.pattern(), TextPattern::compile);
      return text == null ? null : matcher.matches(text, WorkLimit.none());
    }
    if (condition instanceof Condition.CompareText compare) {
      String text = event.get(compare.column());
      return text == null ? null : compare.comparison().holds(Utf8.compare(text, compare.value()));
    }
    Condition.CompareNumber compare = (Condition.CompareNumber) condition;
    Number number = Values.number(event.get(compare.column()));
    return number == null
        ? null
        : compare.comparison().holds(Values.compareNumbers(number, compare.value()));
  }

  private static Boolean junction(List<Condition> parts, Event event, boolean decisive) {
    List<Boolean> truths = parts.stream().map(part -> truth(part, event)).toList();
    if (truths.contains(decisive)) {
      return decisive;
    }
    return truths.contains(null) ? null : !decisive;
  }
}
