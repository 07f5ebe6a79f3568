package io.egret.sql;

import static java.util.Objects.requireNonNull;

import io.egret.sql.grammar.EgretSqlLexer;
import io.egret.sql.grammar.EgretSqlParser;
import io.egret.sql.grammar.EgretSqlParser.CommonTableContext;
import io.egret.sql.grammar.EgretSqlParser.CreateViewContext;
import io.egret.sql.grammar.EgretSqlParser.SelectCommandContext;
import io.egret.sql.grammar.EgretSqlParser.TableNameContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.WritableToken;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.Trees;
import org.jspecify.annotations.Nullable;

/**
 * A parsed statement, from which a syntax tree is built for each set of parameter values. A syntax
 * error is reported only at that point, since the text may be meant for Phoenix.
 */
public final class ParsedSql {
  private static final Set<String> BEFORE_TABLE = Set.of("FROM", "JOIN", "INTO", "UPDATE");
  private static final Set<String> PREFIX_OPERATORS = Set.of("NOT", "-", "+");
  private static final Pattern OWN_START =
      Pattern.compile(
          "(INSERT|WITH|VALUES|DESCRIBE|KILL|(GRANT|REVOKE) (READ|WRITE|ADMIN)|SHOW (GRANTS|WARNINGS|QUERIES|FUNCTIONS|VIEWS)|CREATE OR REPLACE VIEW|(CREATE( OR REPLACE)?|ALTER|DROP|SHOW) (EVENTSET|DATATYPE)S?)( .*)?");
  private static final Pattern QUERY_START =
      Pattern.compile("(SELECT|\\(|EXPLAIN|CREATE VIEW)( .*)?");

  private static final Pattern SETTING_START =
      Pattern.compile("(SET|RESET|SHOW(?! (TABLES|SCHEMAS|CREATE) )) .*");
  private static final Pattern READ_START =
      Pattern.compile("(SELECT|WITH|VALUES|\\(|EXPLAIN|SHOW|DESCRIBE)( .*)?");
  private static final Pattern POSTGRES_PARAMETER = Pattern.compile("\\$[1-9]\\d{0,4}");

  private final String text;
  private final Dialect dialect;
  private final Qualifiers qualifiers;
  private final List<Token> tokens = new ArrayList<>();
  private final List<Token> hints = new ArrayList<>();
  private final String start;
  private final boolean tooLarge;
  private final Parsing parsing;
  private final List<Expr.Name> tables;
  private final Map<Token, Integer> parameterNumbers = new LinkedHashMap<>();

  public ParsedSql(String text) {
    this(text, Dialect.EGRET);
  }

  public ParsedSql(String text, Dialect dialect) {
    this.text = text;
    this.dialect = dialect;
    EgretSqlLexer lexer = new EgretSqlLexer(CharStreams.fromString(text));
    Token token;
    do {
      token = inDialect(lexer.nextToken());
      (token.getType() == EgretSqlLexer.HINT ? hints : tokens).add(token);
      if (token.getType() == EgretSqlLexer.PARAMETER) {
        String digits = token.getText().substring(1);
        parameterNumbers.put(
            token, digits.isEmpty() ? parameterNumbers.size() + 1 : Integer.parseInt(digits));
      }
    } while (token.getType() != Token.EOF && tokens.size() <= SqlLimits.MAX_TOKENS);
    start = tokens.stream().limit(4).map(ParsedSql::word).collect(Collectors.joining(" "));
    Parsing tried =
        tokens.size() > SqlLimits.MAX_TOKENS || nesting() > SqlLimits.MAX_NESTING
            ? null
            : Parsing.of(tokens);
    tooLarge = tried == null || tried.isDeeperThan(SqlLimits.MAX_TREE_DEPTH);
    parsing = tried == null || tooLarge ? new Parsing(null, 0) : tried;
    qualifiers =
        new Qualifiers(
            parsing.tree() == null || !text.contains(".") ? List.of() : tableNames(parsing.tree()),
            dialect);
    tables = parsing.tree() == null ? likelyTables() : tablesOf(parsing.tree());
  }

  public String text() {
    return text;
  }

  public Dialect dialect() {
    return dialect;
  }

  /**
   * The text without what only PostgreSQL's dialect has: {@code public.} is blank, and {@code $1}
   * is {@code ?}.
   */
  public String plainText() {
    if (dialect == Dialect.EGRET) {
      return text;
    }
    int[] codePoints = text.codePoints().toArray();
    Stream.concat(
            parameterNumbers.keySet().stream(),
            Stream.ofNullable(parsing.tree()).flatMap(qualifiers::ofPublic))
        .forEach(
            token -> Arrays.fill(codePoints, token.getStartIndex(), token.getStopIndex() + 1, ' '));
    parameterNumbers.keySet().forEach(parameter -> codePoints[parameter.getStartIndex()] = '?');
    return new String(codePoints, 0, codePoints.length);
  }

  /** The number of each parameter, in the order of the text. */
  public List<Integer> parameterUses() {
    return List.copyOf(parameterNumbers.values());
  }

  /** The text of the query in a CREATE VIEW. */
  public String queryOfView() {
    return SourceLocation.of(((CreateViewContext) requireNonNull(parsing.tree()).command()).query())
        .text();
  }

  /** Whether it starts like a statement that changes nothing. */
  public boolean onlyReads() {
    // Phoenix does not end a comment there, and so may see another first word.
    return READ_START.matcher(start).matches() && !text.contains("/**/");
  }

  public int parameterCount() {
    return parameterNumbers.values().stream().max(Comparator.naturalOrder()).orElse(0);
  }

  /** Whether Phoenix could not run it, whatever tables it names. */
  public boolean isEgretOnly() {
    return OWN_START.matcher(start).matches()
        || isSetting()
        || (isWellFormed() && tokens.stream().anyMatch(token -> token.getText().equals("{")));
  }

  /** Whether it starts like a query, the EXPLAIN of one, or a view. */
  public boolean startsLikeQuery() {
    return QUERY_START.matcher(start).matches();
  }

  /** Whether one of its tables could be a view. */
  public boolean mayNameView() {
    return start.startsWith("DROP VIEW")
        || tokens.stream().anyMatch(token -> token.getType() == EgretSqlLexer.SELECT);
  }

  /**
   * The tables that it names. In text that does not parse, the names that stand where one would.
   */
  public List<Expr.Name> tables() {
    return tables;
  }

  public LayoutHints layoutHints() {
    return LayoutHints.in(hints);
  }

  /** Whether it is a SELECT that Egret's grammar knows. */
  public boolean isSelect() {
    return parsing.tree() != null && parsing.tree().command() instanceof SelectCommandContext;
  }

  /** Whether Egret's grammar knows it. */
  public boolean isWellFormed() {
    return parsing.tree() != null;
  }

  /**
   * The syntax tree.
   *
   * @param parameters the values by their numbers, which start at 1
   */
  public Command read(Map<Integer, @Nullable Object> parameters) {
    if (tooLarge) {
      throw SqlErrorCode.TOO_COMPLEX.error(
          "A statement may have %d words and signs, be nested %d levels deep, and chain %d operators"
              .formatted(
                  SqlLimits.MAX_TOKENS, SqlLimits.MAX_NESTING, SqlLimits.MAX_EXPRESSION_DEPTH));
    }
    if (isSetting()) {
      return new SettingReader(tokens).read();
    }
    if (dialect == Dialect.POSTGRES
        && parsing.tree() != null
        && parsing.tree().command() instanceof CreateViewContext) {
      // A view is stored as text, and must mean the same to every client.
      if (parameterCount() > 0) {
        throw SqlErrorCode.PARAMETER.error("A view cannot have parameters");
      }
      return new ParsedSql(plainText()).read(parameters);
    }
    if (parsing.tree() == null) {
      throw SyntaxErrors.of(tokens, parsing.accepted());
    }
    ExprReader expressions =
        new ExprReader(
            token -> {
              int number = requireNonNull(parameterNumbers.get(token));
              SourceLocation location = new SourceLocation(token, token);
              if (!parameters.containsKey(number)) {
                throw SqlErrorCode.PARAMETER.at(location, "Parameter " + number + " has no value");
              }
              Object value = parameters.get(number);
              return value instanceof TypedValue typed
                  ? typed.toExpr(location)
                  : new Expr.Literal(value, location);
            },
            qualifiers,
            dialect);
    return new CommandReader(expressions).visit(parsing.tree().command());
  }

  private boolean isSetting() {
    return dialect == Dialect.POSTGRES
        && SETTING_START.matcher(start).matches()
        && !OWN_START.matcher(start).matches();
  }

  /** In Egret's own dialect {@code $1} is a name, and in PostgreSQL's only that is a parameter. */
  private Token inDialect(Token token) {
    if (dialect == Dialect.POSTGRES && token.getType() == EgretSqlLexer.PARAMETER) {
      ((WritableToken) token).setType(EgretSqlLexer.OTHER);
    } else if (dialect == Dialect.POSTGRES
        && token.getType() == EgretSqlLexer.IDENTIFIER
        && POSTGRES_PARAMETER.matcher(token.getText()).matches()) {
      ((WritableToken) token).setType(EgretSqlLexer.PARAMETER);
    }
    return token;
  }

  private static List<TableNameContext> tableNames(ParseTree tree) {
    return Trees.findAllRuleNodes(tree, EgretSqlParser.RULE_tableName).stream()
        .map(TableNameContext.class::cast)
        .toList();
  }

  private int nesting() {
    int deepest = 0;
    int depth = 0;
    int prefixes = 0;
    for (Token token : tokens) {
      prefixes = PREFIX_OPERATORS.contains(word(token)) ? prefixes + 1 : 0;
      depth +=
          switch (word(token)) {
            case "(", "[", "{", "CASE" -> 1;
            case ")", "]", "}", "END" -> depth > 0 ? -1 : 0;
            default -> 0;
          };
      deepest = Math.max(deepest, depth + prefixes);
    }
    return deepest;
  }

  /** The queries of WITH clauses are no tables. */
  private List<Expr.Name> tablesOf(ParseTree tree) {
    Set<String> common =
        Trees.findAllRuleNodes(tree, EgretSqlParser.RULE_commonTable).stream()
            .map(node -> Names.lowerCase(((CommonTableContext) node).name()))
            .collect(Collectors.toSet());
    return tableNames(tree).stream()
        .map(qualifiers::table)
        .filter(name -> !common.contains(name.dotted().toLowerCase(Locale.ROOT)))
        .toList();
  }

  private List<Expr.Name> likelyTables() {
    return IntStream.range(1, tokens.size() - 1)
        .filter(at -> BEFORE_TABLE.contains(word(tokens.get(at - 1))))
        .filter(at -> tokens.get(at + 1).getType() != EgretSqlLexer.DOT)
        .mapToObj(at -> Names.of(List.of(tokens.get(at))))
        .toList();
  }

  static String word(Token token) {
    return token.getType() == EgretSqlLexer.STRING
        ? "''"
        : token.getText().toUpperCase(Locale.ROOT);
  }
}
