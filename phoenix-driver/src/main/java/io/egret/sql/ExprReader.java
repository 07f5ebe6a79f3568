package io.egret.sql;

import io.egret.sql.Expr.Call;
import io.egret.sql.Expr.Literal;
import io.egret.sql.grammar.EgretSqlBaseVisitor;
import io.egret.sql.grammar.EgretSqlLexer;
import io.egret.sql.grammar.EgretSqlParser.ArrayContext;
import io.egret.sql.grammar.EgretSqlParser.AtZoneContext;
import io.egret.sql.grammar.EgretSqlParser.BinaryContext;
import io.egret.sql.grammar.EgretSqlParser.CallContext;
import io.egret.sql.grammar.EgretSqlParser.CastContext;
import io.egret.sql.grammar.EgretSqlParser.ChoiceContext;
import io.egret.sql.grammar.EgretSqlParser.CollateContext;
import io.egret.sql.grammar.EgretSqlParser.ColonCastContext;
import io.egret.sql.grammar.EgretSqlParser.ColumnContext;
import io.egret.sql.grammar.EgretSqlParser.ConjunctionContext;
import io.egret.sql.grammar.EgretSqlParser.ElementContext;
import io.egret.sql.grammar.EgretSqlParser.EscapeContext;
import io.egret.sql.grammar.EgretSqlParser.ExprContext;
import io.egret.sql.grammar.EgretSqlParser.IntervalContext;
import io.egret.sql.grammar.EgretSqlParser.LiteralContext;
import io.egret.sql.grammar.EgretSqlParser.MemberContext;
import io.egret.sql.grammar.EgretSqlParser.NegationContext;
import io.egret.sql.grammar.EgretSqlParser.OrderByContext;
import io.egret.sql.grammar.EgretSqlParser.OverQueryContext;
import io.egret.sql.grammar.EgretSqlParser.ParameterContext;
import io.egret.sql.grammar.EgretSqlParser.ParenthesizedContext;
import io.egret.sql.grammar.EgretSqlParser.PositionContext;
import io.egret.sql.grammar.EgretSqlParser.QueryContext;
import io.egret.sql.grammar.EgretSqlParser.ScalarQueryContext;
import io.egret.sql.grammar.EgretSqlParser.SignedContext;
import io.egret.sql.grammar.EgretSqlParser.TableNameContext;
import io.egret.sql.grammar.EgretSqlParser.TestContext;
import io.egret.sql.grammar.EgretSqlParser.TimeLiteralContext;
import io.egret.sql.grammar.EgretSqlParser.TypeContext;
import io.egret.sql.grammar.EgretSqlParser.ZoningContext;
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
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Makes expressions from a parse tree. */
final class ExprReader extends EgretSqlBaseVisitor<Expr> {
  private final Function<Token, Expr> parameters;
  private final Qualifiers qualifiers;
  private final Dialect dialect;

  ExprReader(Function<Token, Expr> parameters, Qualifiers qualifiers, Dialect dialect) {
    this.parameters = parameters;
    this.qualifiers = qualifiers;
    this.dialect = dialect;
  }

  Dialect dialect() {
    return dialect;
  }

  Expr.Name table(TableNameContext rule) {
    return qualifiers.table(rule);
  }

  /** Reads a whole expression, and checks its size. */
  Expr read(ParserRuleContext rule) {
    return SqlLimits.checked(visit(rule));
  }

  List<Expr> all(List<? extends ParserRuleContext> rules) {
    return rules.stream().map(this::read).toList();
  }

  @Nullable Expr optional(@Nullable ParserRuleContext rule) {
    return rule == null ? null : read(rule);
  }

  /** Reads the parts of an expression. */
  List<Expr> visitAll(List<? extends ParserRuleContext> rules) {
    List<Expr> parts = new ArrayList<>();
    for (ParserRuleContext rule : rules) {
      parts.add(visit(rule));
    }
    return parts;
  }

  List<Query.SortItem> order(@Nullable OrderByContext rule) {
    return rule == null
        ? List.of()
        : rule.sortItem().stream()
            .map(
                item ->
                    new Query.SortItem(
                        item.expr() == null
                            ? new Expr.Star(SourceLocation.of(item))
                            : read(item.expr()),
                        item.DESC() != null,
                        item.NULLS() == null ? item.DESC() != null : item.LAST() != null))
            .toList();
  }

  @Override
  public Expr visitExpr(ExprContext rule) {
    return chain(Call.OR, visitAll(rule.conjunction()), rule);
  }

  @Override
  public Expr visitConjunction(ConjunctionContext rule) {
    return chain(Call.AND, visitAll(rule.negation()), rule);
  }

  @Override
  public Expr visitNegation(NegationContext rule) {
    if (rule.NOT() != null) {
      return call(Call.NOT, rule, visit(rule.negation()));
    }
    Expr value = visit(rule.value());
    for (TestContext test : rule.test()) {
      value =
          new PredicateReader(this, new SourceLocation(rule.getStart(), test.getStop()))
              .read(value, test);
    }
    return value;
  }

  @Override
  public Expr visitLiteral(LiteralContext rule) {
    Token token = rule.getStart();
    SourceLocation location = SourceLocation.of(rule);
    return switch (token.getType()) {
      case EgretSqlLexer.NULL -> new Literal(null, location);
      case EgretSqlLexer.TRUE, EgretSqlLexer.FALSE -> new Literal(rule.TRUE() != null, location);
      case EgretSqlLexer.STRING -> new Literal(Names.unquote(token), location);
      case EgretSqlLexer.ESCAPED_STRING ->
          new Literal(
              SqlErrorCode.BAD_VALUE.guard(
                  location,
                  () ->
                      StringEscapeUtils.unescapeJava(
                          token
                              .getText()
                              .substring(2, token.getText().length() - 1)
                              .replace("''", "'"))),
              location);
      case EgretSqlLexer.WIDTH ->
          new Literal(
              SqlErrorCode.BAD_VALUE.guard(location, () -> Width.parse(token.getText())), location);
      default -> number(token.getText(), rule);
    };
  }

  @Override
  public Expr visitParameter(ParameterContext rule) {
    return parameters.apply(rule.getStart());
  }

  @Override
  public Expr visitTimeLiteral(TimeLiteralContext rule) {
    Expr text = new Literal(Names.unquote(rule.getStop()), SourceLocation.of(rule));
    // Phoenix's DATE holds a time of day too.
    boolean hasClock = rule.DATE() != null && rule.getStop().getText().contains(":");
    return JdbcEscapes.cast(
        text,
        hasClock ? "TIMESTAMP" : typeName(rule.getStart(), rule.zoning()),
        SourceLocation.of(rule));
  }

  @Override
  public Expr visitInterval(IntervalContext rule) {
    SourceLocation location = SourceLocation.of(rule);
    String unit = rule.UNIT() == null ? "" : " " + rule.UNIT().getText();
    if (rule.expr() != null) {
      return call(
          "*",
          rule,
          visit(rule.expr()),
          JdbcEscapes.cast(new Literal("1" + unit, location), "INTERVAL", location));
    }
    String amount =
        Names.unquote((rule.STRING() != null ? rule.STRING() : rule.INTEGER()).getSymbol());
    return JdbcEscapes.cast(
        new Literal(Values.number(amount.strip()) == null ? amount : amount + unit, location),
        "INTERVAL",
        location);
  }

  @Override
  public Expr visitChoice(ChoiceContext rule) {
    List<Expr> parts = new ArrayList<>();
    for (int i = 0; i < rule.when.size(); i++) {
      Expr when = visit(rule.when.get(i));
      parts.add(rule.subject == null ? when : call("=", rule, visit(rule.subject), when));
      parts.add(visit(rule.then.get(i)));
    }
    parts.add(
        rule.otherwise == null
            ? new Literal(null, SourceLocation.of(rule))
            : visit(rule.otherwise));
    return new Call(Call.CASE, parts, SourceLocation.of(rule));
  }

  @Override
  public Expr visitCast(CastContext rule) {
    return cast(
        rule.CAST() != null ? Call.CAST : Call.TRY_CAST,
        visit(rule.expr()),
        rule.type(),
        SourceLocation.of(rule));
  }

  @Override
  public Expr visitColonCast(ColonCastContext rule) {
    return cast(Call.CAST, visit(rule.value()), rule.type(), SourceLocation.of(rule));
  }

  /** Text has one order, that of its code points. */
  @Override
  public Expr visitCollate(CollateContext rule) {
    if (!Names.lowerCase(rule.name()).matches("default|c|posix|ucs_basic")) {
      throw SqlErrorCode.UNSUPPORTED.at(
          SourceLocation.of(rule),
          "The only collation is \"C\"; for a language's order, sort by collation_key(text, 'en')");
    }
    return visit(rule.value());
  }

  @Override
  public Expr visitOverQuery(OverQueryContext rule) {
    return call(
        rule.EXISTS() != null ? Call.EXISTS : Call.ARRAY_OF_ROWS, rule, subquery(rule.query()));
  }

  @Override
  public Expr visitArray(ArrayContext rule) {
    return new Call(Call.ARRAY, visitAll(rule.expr()), SourceLocation.of(rule));
  }

  @Override
  public Expr visitPosition(PositionContext rule) {
    return call("instr", rule, visit(rule.value(1)), visit(rule.value(0)));
  }

  @Override
  public Expr visitAtZone(AtZoneContext rule) {
    return call("timezone", rule, visit(rule.value(1)), visit(rule.value(0)));
  }

  @Override
  public Expr visitCall(CallContext rule) {
    return new CallReader(this).read(rule);
  }

  @Override
  public Expr visitEscape(EscapeContext rule) {
    return JdbcEscapes.read(rule.name().getText(), visit(rule.value()), SourceLocation.of(rule));
  }

  @Override
  public Expr visitMember(MemberContext rule) {
    String key = Names.unquote(rule.getStop());
    String step = rule.INTEGER() != null ? "[" + key + "]" : "." + key;
    Expr json = visit(rule.value());
    SourceLocation location = SourceLocation.of(rule);
    // A chain is one path, so the text is read once.
    return json.isCallOf(Call.JSON_EXTRACT)
            && json.arguments().size() == 2
            && json.arguments().get(1) instanceof Literal path
        ? call(
            Call.JSON_EXTRACT,
            rule,
            json.arguments().get(0),
            new Literal(path.value() + step, location))
        : call(
            Call.JSON_EXTRACT,
            rule,
            json,
            new Literal(key.startsWith("$.") ? key : "$" + step, location));
  }

  @Override
  public Expr visitColumn(ColumnContext rule) {
    return qualifiers.column(rule.path());
  }

  @Override
  public Expr visitScalarQuery(ScalarQueryContext rule) {
    return new Expr.Subquery(
        new QueryReader(this).read(rule.query()), false, SourceLocation.of(rule));
  }

  @Override
  public Expr visitParenthesized(ParenthesizedContext rule) {
    return chain(Call.ROW, visitAll(rule.row().expr()), rule);
  }

  @Override
  public Expr visitElement(ElementContext rule) {
    Expr array = visit(rule.value(0));
    if (rule.index != null) {
      return call(Call.ELEMENT, rule, array, visit(rule.index));
    }
    return call(
        "array_slice",
        rule,
        array,
        rule.from == null ? new Literal(1L, SourceLocation.of(rule)) : visit(rule.from),
        rule.to == null ? new Literal(-1L, SourceLocation.of(rule)) : visit(rule.to));
  }

  @Override
  public Expr visitSigned(SignedContext rule) {
    String sign = rule.operator.getText();
    if (rule.value() instanceof LiteralContext digits && Values.number(digits.getText()) != null) {
      return number(sign + digits.getText(), rule);
    }
    return call(sign, rule, new Literal(0L, SourceLocation.of(rule)), visit(rule.value()));
  }

  @Override
  public Expr visitBinary(BinaryContext rule) {
    return new Call(
        rule.operator.getText().replace("^", "power"),
        visitAll(rule.value()),
        SourceLocation.of(rule));
  }

  Expr subquery(QueryContext rule) {
    return new Expr.Subquery(new QueryReader(this).read(rule), true, SourceLocation.of(rule));
  }

  /** Digits with a point stay exact, as SQL has it; only an exponent makes a DOUBLE. */
  private static Expr number(String text, ParserRuleContext rule) {
    Number value = Values.number(text);
    if (value == null) {
      throw SqlErrorCode.OUT_OF_RANGE.at(
          SourceLocation.of(rule), SourceLocation.of(rule).excerpt() + " is too large a number");
    }
    boolean exact = value instanceof Double && !text.contains("e") && !text.contains("E");
    return new Literal(exact ? new BigDecimal(text) : value, SourceLocation.of(rule));
  }

  private static Expr cast(String kind, Expr value, TypeContext type, SourceLocation location) {
    List<Expr> parts =
        new ArrayList<>(List.of(value, new Literal(typeName(type), SourceLocation.of(type))));
    for (TerminalNode size : type.INTEGER()) {
      parts.add(new Literal(Values.number(size.getText()), location));
    }
    return new Call(kind, parts, location);
  }

  /** In upper case. PostgreSQL's {@code "char"} keeps its quotes, which tell it from CHAR. */
  static String typeName(TypeContext type) {
    Token word = type.name().getStart();
    return (word.getText().equals("\"char\"") ? "\"CHAR\"" : typeName(word, type.zoning()))
        + (type.array == null ? "" : "[]");
  }

  private static String typeName(Token word, @Nullable ZoningContext zoning) {
    return Names.unquote(word).toUpperCase(Locale.ROOT)
        + (zoning != null && zoning.WITH() != null ? "TZ" : "");
  }

  private static Expr chain(String operator, List<Expr> parts, ParserRuleContext rule) {
    return parts.size() == 1 ? parts.get(0) : new Call(operator, parts, SourceLocation.of(rule));
  }

  private static Expr call(String name, ParserRuleContext rule, Expr... arguments) {
    return new Call(name, List.of(arguments), SourceLocation.of(rule));
  }
}
