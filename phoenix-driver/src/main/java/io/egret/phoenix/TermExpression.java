package io.egret.phoenix;

import io.egret.row.SqlType;
import io.egret.row.Term;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.phoenix.expression.ColumnExpression;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.expression.visitor.ExpressionVisitor;
import org.apache.phoenix.schema.SortOrder;
import org.apache.phoenix.schema.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** A term as an operand of Phoenix's, some of whose functions take nothing but a column. */
final class TermExpression extends ColumnExpression {
  private final Term term;

  TermExpression(Term term) {
    this.term = term;
    this.type = PhoenixTypes.of(term.type());
  }

  /** Bytes that were computed for the tuple that Phoenix has just read. */
  static Expression latest(Supplier<byte[]> bytes) {
    return new TermExpression(new Term(SqlType.VARBINARY, row -> bytes.get(), true));
  }

  static List<Expression> all(List<Term> terms) {
    return terms.stream().<Expression>map(TermExpression::new).toList();
  }

  @Override
  public boolean evaluate(@Nullable Tuple tuple, ImmutableBytesWritable result) {
    result.set(
        PhoenixTypes.encode(
            type,
            term.isConstant() || tuple == null
                ? term.value()
                : term.evaluate(RowTuple.rowOf(tuple))));
    return true;
  }

  @Override
  public SortOrder getSortOrder() {
    return SortOrder.ASC;
  }

  @Override
  public boolean isNullable() {
    return true;
  }

  @Override
  public <T> @Nullable T accept(ExpressionVisitor<T> visitor) {
    return null;
  }

  @Override
  public String toString() {
    return "a " + term.type();
  }
}
