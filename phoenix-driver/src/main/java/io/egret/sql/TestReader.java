package io.egret.sql;

import static java.util.Objects.requireNonNull;

import io.egret.sql.Expr.Call;
import io.egret.sql.grammar.EgretSqlLexer;
import io.egret.sql.grammar.EgretSqlParser.BetweenTestContext;
import io.egret.sql.grammar.EgretSqlParser.CompareTestContext;
import io.egret.sql.grammar.EgretSqlParser.ComparisonContext;
import io.egret.sql.grammar.EgretSqlParser.InTestContext;
import io.egret.sql.grammar.EgretSqlParser.LikeTestContext;
import io.egret.sql.grammar.EgretSqlParser.QuantifiedTestContext;
import io.egret.sql.grammar.EgretSqlParser.QueryContext;
import io.egret.sql.grammar.EgretSqlParser.RegexTestContext;
import io.egret.sql.grammar.EgretSqlParser.TestContext;
import io.egret.sql.grammar.EgretSqlParser.ValueContext;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes one test of a value, spelling BETWEEN, ALL and comparisons of lists in simpler terms. */
final class TestReader {
  private static final Map<String, String> OPPOSITES =
      Map.of("=", "<>", "<>", "=", "<", ">=", ">=", "<", ">", "<=", "<=", ">");

  private final ExprReader expressions;
  private final Place place;

  TestReader(ExprReader expressions, Place place) {
    this.expressions = expressions;
    this.place = place;
  }

  Expr read(Expr subject, TestContext test) {
    Expr positive = positive(subject, test);
    return test.getToken(EgretSqlLexer.NOT, 0) == null ? positive : call(Call.NOT, positive);
  }

  private Expr positive(Expr subject, TestContext test) {
    List<Expr> values = expressions.all(test.getRuleContexts(ValueContext.class));
    if (test instanceof CompareTestContext compare) {
      return compare(subject, symbol(compare.comparison()), values.get(0));
    }
    if (test instanceof QuantifiedTestContext quantified) {
      String symbol = symbol(quantified.comparison());
      return quantified.ALL() == null
          ? any(subject, symbol, quantified.query())
          : call(Call.NOT, any(subject, requireNonNull(OPPOSITES.get(symbol)), quantified.query()));
    }
    if (test instanceof LikeTestContext like) {
      return call(like.LIKE() == null ? Call.ILIKE : Call.LIKE, subject, values);
    }
    if (test instanceof RegexTestContext regex) {
      Expr matches = call(Call.REGEXP_LIKE, subject, values);
      return regex.operator.getText().equals("~") ? matches : call(Call.NOT, matches);
    }
    if (test instanceof BetweenTestContext) {
      return call(
          Call.AND, compare(subject, ">=", values.get(0)), compare(subject, "<=", values.get(1)));
    }
    if (test instanceof InTestContext in) {
      return in.row() == null
          ? any(subject, "=", in.query())
          : in(subject, expressions.all(in.row().expr()));
    }
    return call(Call.IS_NULL, subject);
  }

  private Expr any(Expr subject, String symbol, QueryContext query) {
    return call(Call.ANY, subject, new Expr.Literal(symbol, place), expressions.subquery(query));
  }

  private Expr in(Expr subject, List<Expr> items) {
    return subject.isCallOf(Call.ROW)
        ? new Call(Call.OR, items.stream().map(item -> compare(subject, "=", item)).toList(), place)
        : call(Call.IN, subject, items);
  }

  private Expr compare(Expr left, String symbol, Expr right) {
    boolean lists =
        left.isCallOf(Call.ROW)
            && right.isCallOf(Call.ROW)
            && left.arguments().size() == right.arguments().size();
    return lists
        ? compareLists(left.arguments(), symbol, right.arguments())
        : call(symbol, left, right);
  }

  /** The first pair that differs decides. */
  private Expr compareLists(List<Expr> left, String symbol, List<Expr> right) {
    if (left.size() == 1) {
      return compare(left.get(0), symbol, right.get(0));
    }
    Expr rest = compareLists(left.subList(1, left.size()), symbol, right.subList(1, right.size()));
    Expr tied = call(Call.AND, compare(left.get(0), "=", right.get(0)), rest);
    return switch (symbol) {
      case "=" -> tied;
      case "<>" -> call(Call.OR, compare(left.get(0), symbol, right.get(0)), rest);
      default -> call(Call.OR, compare(left.get(0), symbol.substring(0, 1), right.get(0)), tied);
    };
  }

  private static String symbol(ComparisonContext comparison) {
    return comparison.getText().replace("!=", "<>");
  }

  private Expr call(String name, Expr first, List<Expr> rest) {
    return new Call(name, Stream.concat(Stream.of(first), rest.stream()).toList(), place);
  }

  private Expr call(String name, Expr... arguments) {
    return new Call(name, List.of(arguments), place);
  }
}
