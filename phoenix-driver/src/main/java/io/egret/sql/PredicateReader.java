package io.egret.sql;

import static java.util.Objects.requireNonNull;

import io.egret.sql.Expr.Call;
import io.egret.sql.grammar.EgretSqlLexer;
import io.egret.sql.grammar.EgretSqlParser.BetweenTestContext;
import io.egret.sql.grammar.EgretSqlParser.CompareTestContext;
import io.egret.sql.grammar.EgretSqlParser.ComparisonContext;
import io.egret.sql.grammar.EgretSqlParser.DistinctTestContext;
import io.egret.sql.grammar.EgretSqlParser.InTestContext;
import io.egret.sql.grammar.EgretSqlParser.LikeTestContext;
import io.egret.sql.grammar.EgretSqlParser.QuantifiedTestContext;
import io.egret.sql.grammar.EgretSqlParser.RegexTestContext;
import io.egret.sql.grammar.EgretSqlParser.TestContext;
import io.egret.sql.grammar.EgretSqlParser.TruthTestContext;
import io.egret.sql.grammar.EgretSqlParser.ValueContext;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds one predicate from a parse tree, such as a comparison, LIKE or IN. It rewrites BETWEEN,
 * ALL and row comparisons into simpler ones.
 */
final class PredicateReader {
  private static final Map<String, String> OPPOSITES =
      Map.of("=", "<>", "<>", "=", "<", ">=", ">=", "<", ">", "<=", "<=", ">");

  private final ExprReader expressions;
  private final SourceLocation location;

  PredicateReader(ExprReader expressions, SourceLocation location) {
    this.expressions = expressions;
    this.location = location;
  }

  Expr read(Expr subject, TestContext test) {
    Expr positive = positive(subject, test);
    return (test.getToken(EgretSqlLexer.NOT, 0) == null) != (test instanceof DistinctTestContext)
        ? positive
        : call(Call.NOT, positive);
  }

  private Expr positive(Expr subject, TestContext test) {
    List<Expr> values = expressions.visitAll(test.getRuleContexts(ValueContext.class));
    if (test instanceof CompareTestContext compare) {
      return compare(subject, symbol(compare.comparison()), values.get(0));
    }
    if (test instanceof QuantifiedTestContext quantified) {
      String symbol = symbol(quantified.comparison());
      Expr many =
          quantified.query() != null
              ? expressions.subquery(quantified.query())
              : expressions.visit(quantified.expr());
      return quantified.ALL() == null
          ? any(subject, symbol, many)
          : call(Call.NOT, any(subject, requireNonNull(OPPOSITES.get(symbol)), many));
    }
    if (test instanceof LikeTestContext like) {
      return call(like.LIKE() == null ? Call.ILIKE : Call.LIKE, subject, values);
    }
    if (test instanceof RegexTestContext regex) {
      String operator = regex.matching().getText();
      Expr matches =
          call(
              Call.REGEXP_LIKE,
              subject,
              operator.endsWith("*")
                  ? call("||", new Expr.Literal("(?i)", location), values.get(0))
                  : values.get(0));
      return operator.startsWith("!") ? call(Call.NOT, matches) : matches;
    }
    if (test instanceof BetweenTestContext) {
      return call(
          Call.AND, compare(subject, ">=", values.get(0)), compare(subject, "<=", values.get(1)));
    }
    if (test instanceof InTestContext in) {
      return in.row() == null
          ? any(subject, "=", expressions.subquery(in.query()))
          : in(subject, expressions.visitAll(in.row().expr()));
    }
    if (test instanceof DistinctTestContext) {
      Expr other = values.get(0);
      return areLists(subject, other)
          ? pairwise(
              Call.AND, subject, other, (left, right) -> call(Call.NOT_DISTINCT, left, right))
          : call(Call.NOT_DISTINCT, subject, other);
    }
    if (test instanceof TruthTestContext truth && (truth.TRUE() != null || truth.FALSE() != null)) {
      return call(
          "coalesce",
          call("=", subject, new Expr.Literal(truth.TRUE() != null, location)),
          new Expr.Literal(false, location));
    }
    return call(Call.IS_NULL, subject);
  }

  private Expr any(Expr subject, String symbol, Expr many) {
    boolean isList = symbol.equals("=") && many.isCallOf(Call.ARRAY) && !many.arguments().isEmpty();
    return isList
        ? in(subject, many.arguments())
        : call(Call.ANY, subject, new Expr.Literal(symbol, location), many);
  }

  private Expr in(Expr subject, List<Expr> items) {
    return subject.isCallOf(Call.ROW)
        ? new Call(
            Call.OR, items.stream().map(item -> compare(subject, "=", item)).toList(), location)
        : call(Call.IN, subject, items);
  }

  private Expr compare(Expr left, String symbol, Expr right) {
    if (left.isCallOf(Call.ROW) && right instanceof Expr.Subquery row && symbol.equals("=")) {
      return any(left, symbol, new Expr.Subquery(row.query(), true, row.location()));
    }
    if (!areLists(left, right)) {
      return call(symbol, left, right);
    }
    return switch (symbol) {
      case "=", "<>" ->
          pairwise(
              symbol.equals("=") ? Call.AND : Call.OR,
              left,
              right,
              (first, second) -> compare(first, symbol, second));
      default -> compareLists(left.arguments(), symbol, right.arguments());
    };
  }

  private static boolean areLists(Expr left, Expr right) {
    return left.isCallOf(Call.ROW)
        && right.isCallOf(Call.ROW)
        && !left.arguments().isEmpty()
        && left.arguments().size() == right.arguments().size();
  }

  private Expr pairwise(String junction, Expr left, Expr right, BinaryOperator<Expr> test) {
    return new Call(
        junction,
        IntStream.range(0, left.arguments().size())
            .mapToObj(i -> test.apply(left.arguments().get(i), right.arguments().get(i)))
            .toList(),
        location);
  }

  /** The first pair that differs decides. */
  private Expr compareLists(List<Expr> left, String symbol, List<Expr> right) {
    if (left.size() == 1) {
      return compare(left.get(0), symbol, right.get(0));
    }
    Expr rest = compareLists(left.subList(1, left.size()), symbol, right.subList(1, right.size()));
    Expr tied = call(Call.AND, compare(left.get(0), "=", right.get(0)), rest);
    return call(Call.OR, compare(left.get(0), symbol.substring(0, 1), right.get(0)), tied);
  }

  private static String symbol(ComparisonContext comparison) {
    return comparison.getText().replace("!=", "<>");
  }

  private Expr call(String name, Expr first, List<Expr> rest) {
    return new Call(name, Stream.concat(Stream.of(first), rest.stream()).toList(), location);
  }

  private Expr call(String name, Expr... arguments) {
    return new Call(name, List.of(arguments), location);
  }
}
