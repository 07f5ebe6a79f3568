package io.egret.phoenix;

import io.egret.query.Comparison;
import io.egret.row.Row;
import io.egret.row.SqlType;
import io.egret.row.Term;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hbase.CompareOperator;
import org.apache.phoenix.expression.AndExpression;
import org.apache.phoenix.expression.CaseExpression;
import org.apache.phoenix.expression.ComparisonExpression;
import org.apache.phoenix.expression.Expression;
import org.apache.phoenix.expression.InListExpression;
import org.apache.phoenix.expression.IsNullExpression;
import org.apache.phoenix.expression.NotExpression;
import org.apache.phoenix.expression.OrExpression;
import org.apache.phoenix.expression.StringConcatExpression;
import org.apache.phoenix.schema.types.PDataType;

/**
 * Phoenix's operators. Operands that meet are of one type already, which keeps clear of its
 * coercions: they take {@code n <> 2.5} as true where {@code n} is NULL.
 */
public final class Operators {
  private Operators() {}

  public static Term and(List<Term> parts) {
    return compile(parts, AndExpression::new);
  }

  public static Term or(List<Term> parts) {
    return compile(parts, OrExpression::new);
  }

  public static Term not(Term part) {
    return compile(List.of(part), NotExpression::new);
  }

  public static Term isNull(Term value) {
    return compile(List.of(value), operands -> new IsNullExpression(operands, false));
  }

  public static Term compare(Term left, Comparison comparison, Term right) {
    CompareOperator operator = CompareOperator.valueOf(comparison.name());
    return compile(List.of(left, right), operands -> new ComparisonExpression(operands, operator));
  }

  /** Whether the first term is among the others, which are constants and not NULL. */
  public static Term in(List<Term> terms) {
    return compile(terms, operands -> new InListExpression(operands, true));
  }

  /** Takes results and their conditions in turns, then the result for all other cases. */
  public static Term choose(List<Term> branches) {
    return compile(branches, CaseExpression::new);
  }

  public static Term concatenate(List<Term> texts) {
    return compile(texts, StringConcatExpression::new);
  }

  /** Bytes that sort as the term's value does. */
  public static Term sortKey(Term term) {
    PDataType<?> type = PhoenixTypes.of(term.type());
    return term.map(SqlType.VARBINARY, value -> PhoenixTypes.encode(type, value));
  }

  /** For each term, bytes that sort as its value does. NULL has none. */
  public static Function<Row, byte[][]> sortBytes(List<Term> terms) {
    List<PDataType<?>> types =
        terms.stream().<PDataType<?>>map(term -> PhoenixTypes.of(term.type())).toList();
    return row -> {
      byte[][] parts = new byte[terms.size()][];
      Arrays.setAll(parts, i -> PhoenixTypes.encode(types.get(i), terms.get(i).evaluate(row)));
      return parts;
    };
  }

  /** Bytes that are equal where the values of all terms are, NULLs included. */
  public static Term identity(List<Term> terms) {
    Function<Row, byte[][]> parts = sortBytes(terms);
    return Term.over(terms, SqlType.VARBINARY, row -> joined(parts.apply(row)));
  }

  /** The same, but NULL if any term is, as the key of a join. */
  public static Term matchKey(List<Term> terms) {
    Function<Row, byte[][]> parts = sortBytes(terms);
    return Term.over(
        terms,
        SqlType.VARBINARY,
        row -> {
          byte[][] values = parts.apply(row);
          for (byte[] value : values) {
            if (value.length == 0) {
              return null;
            }
          }
          return joined(values);
        });
  }

  private static byte[] joined(byte[][] parts) {
    int length = 0;
    for (byte[] part : parts) {
      length += Integer.BYTES + part.length;
    }
    ByteBuffer out = ByteBuffer.allocate(length);
    for (byte[] part : parts) {
      out.putInt(part.length).put(part);
    }
    return out.array();
  }

  private static Term compile(
      List<Term> operands, Function<List<Expression>, Expression> operator) {
    Expression expression = operator.apply(TermExpression.all(operands));
    return Term.over(
        operands,
        PhoenixTypes.widest(expression.getDataType()),
        row -> PhoenixTypes.evaluate(expression, row));
  }
}
