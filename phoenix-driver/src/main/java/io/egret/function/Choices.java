package io.egret.function;

import io.egret.phoenix.Operators;
import io.egret.query.Comparison;
import io.egret.row.Term;
import java.util.ArrayList;
import java.util.List;

/** CASE and its short forms. */
final class Choices {
  private Choices() {}

  static Value choose(Invocation call) {
    List<Term> conditions = new ArrayList<>();
    List<Value> results = new ArrayList<>();
    int last = call.arguments().size() - 1;
    for (int i = 0; i < last; i += 2) {
      conditions.add(call.use().asBoolean(call.get(i)));
      results.add(call.get(i + 1));
    }
    results.add(call.get(last));
    return firstThatHolds(conditions, call.use().alike(results));
  }

  static Value coalesce(Invocation call) {
    List<Value> values = call.takes(2, Integer.MAX_VALUE, "coalesce(x, 0)").arguments();
    List<Term> conditions =
        values.subList(0, values.size() - 1).stream()
            .map(value -> Operators.not(Operators.isNull(value.term())))
            .toList();
    return firstThatHolds(conditions, call.use().alike(values));
  }

  static Value nullIf(Invocation call) {
    Value value = call.takes(2, 2, "nullif(x, 0)").get(0);
    Term equal = Predicates.compare(value, Comparison.EQUAL, call.get(1), call.use());
    return firstThatHolds(List.of(equal), call.use().alike(List.of(Value.constant(null), value)));
  }

  private static Value firstThatHolds(List<Term> conditions, List<Value> results) {
    List<Term> branches = new ArrayList<>();
    for (int i = 0; i < conditions.size(); i++) {
      branches.add(results.get(i).term());
      branches.add(conditions.get(i));
    }
    Value otherwise = results.get(conditions.size());
    branches.add(otherwise.term());
    return new Value(Operators.choose(branches), null, otherwise.mixed());
  }
}
