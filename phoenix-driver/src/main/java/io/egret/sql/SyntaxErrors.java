package io.egret.sql;

import io.egret.sql.grammar.EgretSqlLexer;
import io.egret.sql.grammar.EgretSqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/**
 * Builds the message of a syntax error. It finds the expected tokens by trying each kind of token
 * at the error's position, since the parser knows only what was possible at its last decision
 * point.
 */
final class SyntaxErrors {
  private static final String VERBS =
      "ALTER, CREATE, DELETE, DESCRIBE, DROP, EXPLAIN, GRANT, INSERT, KILL, REVOKE, SELECT, SHOW, UPDATE, UPSERT, VALUES, WITH";

  /** Each try parses the statement up to the error. */
  private static final int MAX_TRIED_TOKENS = 5_000;

  private static final List<String> OPERATORS =
      List.of(
          "= <> != < <= > >= + - * / % ^ & | || << >> ~ !~ ~* !~* :: -> ->> [ . AT IS IN NOT BETWEEN LIKE ILIKE COLLATE OPERATOR"
              .split(" "));
  private static final List<String> EXPRESSION_STARTS =
      List.of("NULL TRUE FALSE CASE NOT ( [ { + -".split(" "));

  private final List<Token> tokens;
  private final int position;

  private SyntaxErrors(List<Token> tokens, int position) {
    this.tokens = tokens;
    this.position = position;
  }

  /** The error of a statement that the parser refuses. Its last token is the end. */
  static SqlError of(List<Token> tokens, int accepted) {
    if (accepted == 0) {
      Token verb = tokens.get(0);
      return SqlErrorCode.UNSUPPORTED.at(
          new SourceLocation(verb, verb),
          verb.getText().toUpperCase(Locale.ROOT)
              + " does not work on an EventSet; these do: "
              + VERBS);
    }
    // The parser may give up where a choice began, before the token that no choice takes.
    int position = accepted;
    while (position < Math.min(tokens.size() - 1, MAX_TRIED_TOKENS)
        && new SyntaxErrors(tokens, position).takes(tokens.get(position).getType())) {
      position++;
    }
    return new SyntaxErrors(tokens, position).describe();
  }

  private SqlError describe() {
    Token found = tokens.get(position);
    SourceLocation location = new SourceLocation(found, found);
    String message;
    if (found.getType() == EgretSqlLexer.UNCLOSED) {
      message =
          "The quote of "
              + location.excerpt()
              + " is never closed ("
              + location
              + "); a quote inside is doubled, as in 'it''s'";
    } else {
      message =
          "Syntax error at "
              + (found.getType() == Token.EOF ? "the end of the statement" : location.excerpt())
              + " ("
              + location
              + ")"
              + (position < MAX_TRIED_TOKENS ? expectation(found) : "");
    }
    return SqlError.at(
        location, message + "\n" + location.underCaret(), SqlErrorCode.SYNTAX.state(), null);
  }

  private String expectation(Token found) {
    boolean takesName = takes(EgretSqlLexer.IDENTIFIER);
    IntervalSet names =
        EgretSqlParser._ATN.nextTokens(
            EgretSqlParser._ATN
                .ruleToStartState[
                takes(EgretSqlLexer.BY)
                    ? EgretSqlParser.RULE_name
                    : EgretSqlParser.RULE_plainName]);
    List<String> words = new ArrayList<>();
    for (int type = 1; type <= EgretSqlLexer.VOCABULARY.getMaxTokenType(); type++) {
      String literal = EgretSqlLexer.VOCABULARY.getLiteralName(type);
      if (literal != null
          && type != EgretSqlLexer.SEMICOLON
          && !(takesName && names.contains(type))
          && takes(type)) {
        words.add(literal.substring(1, literal.length() - 1));
      }
    }
    List<String> expected = new ArrayList<>();
    if (takes(EgretSqlLexer.DECIMAL)) {
      words.removeAll(EXPRESSION_STARTS);
      expected.add("an expression");
    } else if (takesName) {
      expected.add("a name");
    }
    if (words.contains("||")) {
      words.removeAll(OPERATORS);
      expected.add("an operator");
    }
    words.sort(null);
    words.forEach(
        word -> expected.add(Character.isLetter(word.charAt(0)) ? word : "'" + word + "'"));
    if (takes(Token.EOF)) {
      expected.add("the end");
    }
    return (expected.isEmpty() ? "" : ": expected " + inWords(expected))
        + hint(found, takesName, words);
  }

  private String hint(Token found, boolean takesName, List<String> words) {
    if (takesName
        && found
            .getText()
            .equalsIgnoreCase(EgretSqlLexer.VOCABULARY.getSymbolicName(found.getType()))) {
      return ". A name that is a keyword needs quotes: \"" + found.getText() + "\"";
    }
    Optional<String> meant =
        found.getType() == EgretSqlLexer.IDENTIFIER
            ? SpellingSuggestions.among(found.getText(), words)
            : Optional.empty();
    // A misspelt keyword may have passed for an alias.
    Token before = tokens.get(position - 1);
    Optional<String> meantBefore =
        before.getType() == EgretSqlLexer.IDENTIFIER && before.getText().length() > 3
            ? SpellingSuggestions.among(before.getText(), words)
            : Optional.empty();
    return meant
        .map(word -> ". Did you mean " + word + "?")
        .or(
            () ->
                meantBefore.map(word -> ". Is " + before.getText() + " meant to be " + word + "?"))
        .orElse("");
  }

  private static String inWords(List<String> choices) {
    int last = choices.size() - 1;
    return last == 0
        ? choices.get(0)
        : String.join(", ", choices.subList(0, last)) + " or " + choices.get(last);
  }

  private boolean takes(int type) {
    List<Token> tried = new ArrayList<>(tokens.subList(0, position));
    tried.add(new CommonToken(type, ""));
    Parsing parsing = Parsing.quickly(tried);
    return parsing.tree() != null || parsing.accepted() > position;
  }
}
