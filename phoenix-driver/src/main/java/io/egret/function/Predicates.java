package io.egret.function;

import io.egret.phoenix.Operators;
import io.egret.query.Comparison;
import io.egret.row.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Comparisons and IN. */
final class Predicates {
  private Predicates() {}

  static List<Term> conditions(Invocation call) {
    return call.arguments().stream().map(call.use()::asBoolean).toList();
  }

  static Term compare(Value left, Comparison comparison, Value right, Use use) {
    List<Term> keys = Domain.keys(left, right, use);
    return Operators.compare(keys.get(0), comparison, keys.get(1));
  }

  /** One look-up for each kind of constant in the list, and one comparison for each other item. */
  static Term in(Invocation call) {
    Value subject = call.get(0);
    Map<Domain, List<Term>> lookUps = new TreeMap<>();
    List<Term> tests = new ArrayList<>();
    for (Value item : call.arguments().subList(1, call.arguments().size())) {
      List<Term> keys = Domain.keys(subject, item, call.use());
      if (keys.get(1).isConstant() && keys.get(1).value() != null) {
        lookUps
            .computeIfAbsent(
                Domain.of(subject, item), domain -> new ArrayList<>(keys.subList(0, 1)))
            .add(keys.get(1));
      } else {
        tests.add(Operators.compare(keys.get(0), Comparison.EQUAL, keys.get(1)));
      }
    }
    lookUps.values().forEach(terms -> tests.add(Operators.in(terms)));
    return Operators.or(tests);
  }
}
