package io.egret.sql;
import io.egret.sql.grammar.EgretSqlParser.ExtractContext;
import io.egret.sql.grammar.EgretSqlParser.EscapeContext;

import io.egret.event.Reserved;
import io.egret.sql.Expr.Call;
import io.egret.sql.Expr.Literal;
import io.egret.sql.grammar.EgretSqlBaseVisitor;
import io.egret.sql.grammar.EgretSqlLexer;
import io.egret.sql.grammar.EgretSqlParser.BinaryContext;
import io.egret.sql.grammar.EgretSqlParser.CallContext;
import io.egret.sql.grammar.EgretSqlParser.CastContext;
import io.egret.sql.grammar.EgretSqlParser.ChoiceContext;
import io.egret.sql.grammar.EgretSqlParser.ColumnContext;
import io.egret.sql.grammar.EgretSqlParser.ConjunctionContext;
import io.egret.sql.grammar.EgretSqlParser.ElementContext;
import io.egret.sql.grammar.EgretSqlParser.ExistsContext;
import io.egret.sql.grammar.EgretSqlParser.ExprContext;
import io.egret.sql.grammar.EgretSqlParser.LiteralContext;
import io.egret.sql.grammar.EgretSqlParser.NegationContext;
import io.egret.sql.grammar.EgretSqlParser.OverContext;
import io.egret.sql.grammar.EgretSqlParser.ParameterContext;
import io.egret.sql.grammar.EgretSqlParser.ParenthesizedContext;
import io.egret.sql.grammar.EgretSqlParser.QueryContext;
import io.egret.sql.grammar.EgretSqlParser.ScalarQueryContext;
import io.egret.sql.grammar.EgretSqlParser.SignedContext;
import io.egret.sql.grammar.EgretSqlParser.SortItemContext;
import io.egret.sql.grammar.EgretSqlParser.TimeLiteralContext;
import io.egret.time.Width;
import io.egret.value.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Makes expressions from a parse tree. */
final class ExprReader extends EgretSqlBaseVisitor<Expr> {
  private final Function<Token, Literal> parameters;

  ExprReader(Function<Token, Literal> parameters) {
    this.parameters = parameters;
  }

  List<Expr> all(List<? extends ParserRuleContext> rules) {
    return rules.stream().map(this::visit).toList();
  }

  @Override
  public Expr visitExpr(ExprContext rule) {
    return chain(Call.OR, all(rule.conjunction()), rule);
  }

  @Override
  public Expr visitConjunction(ConjunctionContext rule) {
    return chain(Call.AND, all(rule.negation()), rule);
  }

  @Override
  public Expr visitNegation(NegationContext rule) {
    if (rule.NOT() != null) {
      return call(Call.NOT, rule, visit(rule.negation()));
    }
    Expr value = visit(rule.value());
    return rule.test() == null
        ? value
        : new TestReader(this, Place.of(rule)).read(value, rule.test());
  }

  @Override
  public Expr visitLiteral(LiteralContext rule) {
    Token token = rule.getStart();
    Place place = Place.of(rule);
    return switch (token.getType()) {
      case EgretSqlLexer.NULL -> new Literal(null, place);
      case EgretSqlLexer.TRUE, EgretSqlLexer.FALSE -> new Literal(rule.TRUE() != null, place);
      case EgretSqlLexer.STRING -> new Literal(Names.unquote(token), place);
      case EgretSqlLexer.WIDTH ->
          new Literal(Problem.BAD_VALUE.guard(place, () -> Width.parse(token.getText())), place);
      default -> number(token.getText(), rule);
    };
  }

  @Override
  public Expr visitParameter(ParameterContext rule) {
    return parameters.apply(rule.getStart());
  }

  @Override
  public Expr visitTimeLiteral(TimeLiteralContext rule) {
    Expr text = new Literal(Names.unquote(rule.getStop()), Place.of(rule));
    return call(Call.CAST, rule, text, typeName(rule.getStart()));
  }

  @Override
  public Expr visitChoice(ChoiceContext rule) {
    List<Expr> parts = new ArrayList<>();
    for (int i = 0; i < rule.when.size(); i++) {
      Expr when = visit(rule.when.get(i));
      parts.add(rule.subject == null ? when : call("=", rule, visit(rule.subject), when));
      parts.add(visit(rule.then.get(i)));
    }
    parts.add(rule.otherwise == null ? new Literal(null, Place.of(rule)) : visit(rule.otherwise));
    return new Call(Call.CASE, parts, Place.of(rule));
  }

  @Override
  public Expr visitCast(CastContext rule) {
    List<Expr> parts =
        new ArrayList<>(List.of(visit(rule.expr()), typeName(rule.name().getStart())));
    for (TerminalNode size : rule.INTEGER()) {
      parts.add(new Literal(Values.number(size.getText()), Place.of(rule)));
    }
    return new Call(Call.CAST, parts, Place.of(rule));
  }

  @Override
  public Expr visitExists(ExistsContext rule) {
    return call(Call.EXISTS, rule, subquery(rule.query()));
  }

  @Override
  public Expr visitCall(CallContext rule) {
    String name = Names.of(rule.name()).dotted().toLowerCase(Locale.ROOT);
    if (rule.DISTINCT() != null && !name.equals("count")) {
      throw Problem.UNSUPPORTED.at(
          Place.of(rule),
          "Only count takes DISTINCT; write SELECT "
              + name
              + "(x) FROM (SELECT DISTINCT x FROM ...)");
    }
    List<Expr> arguments = new ArrayList<>();
    if (rule.WITHIN() != null) {
      // Phoenix's functions take the order of WITHIN GROUP as their first two arguments.
      arguments.add(visit(rule.sortItem().expr()));
      arguments.add(new Literal(rule.sortItem().DESC() == null, Place.of(rule)));
    }
    if (name.equals(Call.CONTAINS) && rule.expr().size() == 1) {
      arguments.add(new Expr.Name(List.of(Reserved.MESSAGE), true, Place.of(rule)));
    }
    arguments.addAll(all(rule.expr()));
    if (rule.over() != null) {
      arguments.add(visit(rule.over()));
    }
    return Escapes.call(rule.DISTINCT() == null ? name : Call.COUNT_DISTINCT, arguments, Place.of(rule));
  }

  @Override
  public Expr visitEscape(EscapeContext rule) {
    return Escapes.read(rule.name().getText(), visit(rule.value()), Place.of(rule));
  }

  @Override
  public Expr visitExtract(ExtractContext rule) {
    if (!rule.name(0).getText().equalsIgnoreCase("extract")) {
      throw Problem.SYNTAX.at(Place.of(rule), "Only extract takes FROM, as in extract(hour FROM _time)");
    }
    return Escapes.call(rule.name(1).getText().toLowerCase(Locale.ROOT), List.of(visit(rule.expr())), Place.of(rule));
  }

  @Override
  public Expr visitOver(OverContext rule) {
    SortItemContext order = rule.sortItem();
    if (order != null
        && (order.DESC() != null
            || !(visit(order.expr()) instanceof Expr.Name name
                && name.parts().get(name.parts().size() - 1).matches("(?i)_time|timestamp")))) {
      throw Problem.UNSUPPORTED.at(
          Place.of(order), "A series always runs in event order; write OVER (PARTITION BY f)");
    }
    return new Call(Call.OVER, all(rule.expr()), Place.of(rule));
  }

  @Override
  public Expr visitColumn(ColumnContext rule) {
    Expr.Name name = Names.of(rule.path());
    return !name.quoted() && name.matches("current_timestamp") ? call("now", rule) : name;
  }

  @Override
  public Expr visitScalarQuery(ScalarQueryContext rule) {
    return new Expr.Subquery(new QueryReader(this).read(rule.query()), Place.of(rule));
  }

  @Override
  public Expr visitParenthesized(ParenthesizedContext rule) {
    return chain(Call.ROW, all(rule.row().expr()), rule);
  }

  @Override
  public Expr visitElement(ElementContext rule) {
    return call("array_elem", rule, visit(rule.value()), visit(rule.expr()));
  }

  @Override
  public Expr visitSigned(SignedContext rule) {
    String sign = rule.operator.getText();
    if (rule.value() instanceof LiteralContext digits && Values.number(digits.getText()) != null) {
      return number(sign + digits.getText(), rule);
    }
    return call(sign, rule, new Literal(0L, Place.of(rule)), visit(rule.value()));
  }

  @Override
  public Expr visitBinary(BinaryContext rule) {
    return new Call(rule.operator.getText(), all(rule.value()), Place.of(rule));
  }

  Expr subquery(QueryContext rule) {
    return new Expr.Subquery(new QueryReader(this).read(rule), Place.of(rule));
  }

  /** Digits with a point stay exact, as SQL has it; only an exponent makes a DOUBLE. */
  private static Expr number(String text, ParserRuleContext rule) {
    Number value = Values.number(text);
    if (value == null) {
      throw Problem.OUT_OF_RANGE.at(
          Place.of(rule), Place.of(rule).excerpt() + " is too large a number");
    }
    boolean exact = value instanceof Double && !text.contains("e") && !text.contains("E");
    return new Literal(exact ? new BigDecimal(text) : value, Place.of(rule));
  }

  private static Expr typeName(Token token) {
    return new Literal(token.getText().toUpperCase(Locale.ROOT), new Place(token, token));
  }

  private static Expr chain(String operator, List<Expr> parts, ParserRuleContext rule) {
    return parts.size() == 1 ? parts.get(0) : new Call(operator, parts, Place.of(rule));
  }

  private static Expr call(String name, ParserRuleContext rule, Expr... arguments) {
    return new Call(name, List.of(arguments), Place.of(rule));
  }
}
