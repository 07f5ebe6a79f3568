package io.egret.plan;

import io.egret.row.Row;
import io.egret.row.Rows;
import io.egret.row.Slot;
import io.egret.row.Term;
import io.egret.sql.Expr;
import io.egret.sql.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A way to make rows. Steps above it may still ask it for columns or hand it conditions, so it
 * settles what it reads only when it is opened or explained.
 */
interface Plan {
  Rows open();

  /** The lines of EXPLAIN, first step first. */
  List<String> explain();

  /** Whether the rows come in event order, with this term as their time. */
  default boolean ascendsBy(Term time) {
    return false;
  }

  /** The same steps over other events of the read. Only the plan of {@link Relation#scan} can. */
  default Rows over(Rows events) {
    throw new UnsupportedOperationException("The rows are no longer single events");
  }

  static Plan of(Supplier<Rows> open, Supplier<List<String>> explain) {
    return new Plan() {
      @Override
      public Rows open() {
        return open.get();
      }

      @Override
      public List<String> explain() {
        return explain.get();
      }
    };
  }

  /** The lines of a step with several inputs. */
  static List<String> explain(String step, List<Plan> inputs) {
    List<String> lines = new ArrayList<>(List.of(step));
    inputs.forEach(input -> input.explain().forEach(line -> lines.add("  " + line)));
    return lines;
  }

  static String list(Stream<? extends Expr> expressions) {
    return expressions
        .map(Expr::place)
        .distinct()
        .map(Place::excerpt)
        .collect(Collectors.joining(", "));
  }

  default Plan then(String step, UnaryOperator<Rows> operator) {
    return of(
        () -> operator.apply(open()),
        () -> Stream.concat(explain().stream(), Stream.of(step)).toList());
  }

  /** Computes terms into slots, which is no step worth explaining. */
  default Plan computing(Map<Slot, Term> columns) {
    Consumer<Row> compute =
        row -> columns.forEach((slot, term) -> row.set(slot.index(), term.evaluate(row)));
    return columns.isEmpty() ? this : new RowByRow(this, List.of(), rows -> rows.peek(compute));
  }
}
