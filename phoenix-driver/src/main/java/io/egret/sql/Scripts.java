package io.egret.sql;

import io.egret.sql.grammar.EgretSqlLexer;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** Scripts of several statements. */
public final class Scripts {
  private Scripts() {}

  /**
   * Splits at each {@code ;} outside strings, quoted names and comments. A statement runs from its
   * first word to its last, and empty ones are dropped.
   */
  public static List<String> split(String script) {
    List<String> statements = new ArrayList<>();
    EgretSqlLexer lexer = new EgretSqlLexer(CharStreams.fromString(script));
    Place statement = null;
    for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
      if (token.getType() != EgretSqlLexer.SEMICOLON) {
        statement = new Place(statement == null ? token : statement.first(), token);
      } else if (statement != null) {
        statements.add(statement.text());
        statement = null;
      }
    }
    if (statement != null) {
      statements.add(statement.text());
    }
    return statements;
  }
}
