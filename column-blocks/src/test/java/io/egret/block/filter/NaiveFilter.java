package io.egret.block.filter;

import io.egret.event.Event;
import io.egret.query.Condition;
import io.egret.text.Utf8;
import io.egret.value.Values;
import java.util.List;

/** What a condition means, one event at a time. Null is unknown. */
final class NaiveFilter {
  private NaiveFilter() {}

  static Boolean truth(Condition condition, Event event) {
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
