package io.egret.sql;

import io.egret.sql.grammar.EgretSqlLexer;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** Splits a script into its statements. */
public final class Scripts {
  private static final int FIRST_WORDS = 8;

  /**
   * One statement of a script.
   *
   * @param offset the code points of the script before it
   * @param words its first few words and signs in upper case, with {@code ''} for any string
   */
  public record Statement(String text, int offset, List<String> words) {}

  private Scripts() {}

  /** The texts of {@link #statements}. */
  public static List<String> split(String script) {
    return statements(script).stream().map(Statement::text).toList();
  }

  /**
   * Splits at each {@code ;} outside strings, quoted names and comments. A statement runs from its
   * first word to its last, and empty ones are dropped.
   */
  public static List<Statement> statements(String script) {
    List<Statement> statements = new ArrayList<>();
    EgretSqlLexer lexer = new EgretSqlLexer(CharStreams.fromString(script));
    List<String> words = new ArrayList<>();
    SourceLocation location = null;
    Token token;
    do {
      token = lexer.nextToken();
      if (token.getType() != EgretSqlLexer.SEMICOLON && token.getType() != Token.EOF) {
        location = new SourceLocation(location == null ? token : location.first(), token);
        if (words.size() < FIRST_WORDS && token.getType() != EgretSqlLexer.HINT) {
          words.add(ParsedSql.word(token));
        }
      } else if (location != null) {
        if (!words.isEmpty()) {
          statements.add(
              new Statement(location.text(), location.first().getStartIndex(), List.copyOf(words)));
        }
        words.clear();
        location = null;
      }
    } while (token.getType() != Token.EOF);
    return statements;
  }
}
