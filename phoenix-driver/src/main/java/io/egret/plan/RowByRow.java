package io.egret.plan;

import io.egret.row.Rows;
import io.egret.row.Term;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A step that changes or drops single rows, and so keeps all else that is known of its input. */
record RowByRow(Plan input, List<String> lines, UnaryOperator<Rows> operator) implements Plan {
  @Override
  public Rows open() {
    return operator.apply(input.open());
  }

  @Override
  public List<String> explain() {
    return Stream.concat(input.explain().stream(), lines.stream()).toList();
  }

  @Override
  public boolean ascendsBy(Term time) {
    return input.ascendsBy(time);
  }

  @Override
  public Rows over(Rows events) {
    return operator.apply(input.over(events));
  }
}
