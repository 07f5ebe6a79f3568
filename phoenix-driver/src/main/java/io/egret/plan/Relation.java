package io.egret.plan;

import io.egret.phoenix.Operators;
import io.egret.row.Term;
import io.egret.sql.Expr;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows under construction.
 *
 * @param order the terms of event order, or of the nearest thing that these rows have
 * @param scan the read whose events these rows still are, one for one or fewer, in its order
 */
record Relation(
    Plan plan,
    Scope scope,
    Supplier<List<Term>> order,
    FilterTarget target,
    @Nullable EventScan scan) {
  /** Rows that nothing can be pushed into. */
  static Relation sealed(Plan plan, Scope scope, Supplier<List<Term>> order) {
    return new Relation(plan, scope, order, FilterTarget.NONE, null);
  }

  Relation with(Plan newPlan) {
    return new Relation(newPlan, scope, order, target, scan);
  }

  Relation named(Scope newScope) {
    return new Relation(plan, newScope, order, target, scan);
  }

  /** The read, if no step stands above it. */
  Optional<EventScan> bareScan() {
    return Optional.ofNullable(scan).filter(plan::equals);
  }

  Relation where(List<Expr> conditions, Binder binder) {
    List<Expr> rest =
        conditions.stream().filter(condition -> !target.absorb(condition, binder)).toList();
    if (rest.isEmpty()) {
      return this;
    }
    Term test = Operators.and(rest.stream().map(binder::condition).toList());
    return with(
        new RowByRow(
            plan,
            List.of("client filter: " + Plan.list(rest.stream())),
            rows -> rows.filter(test::holds)));
  }
}
