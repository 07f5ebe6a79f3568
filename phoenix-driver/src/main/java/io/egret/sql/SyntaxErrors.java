package io.egret.sql;

import static java.util.Objects.requireNonNull;

import io.egret.sql.grammar.EgretSqlLexer;
import io.egret.sql.grammar.EgretSqlParser;
import io.egret.sql.grammar.EgretSqlParser.StatementContext;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;

/** Stops a parser at its first error, and words that error with a form that works. */
final class SyntaxErrors {
  private static final String SELECT_FORM =
      "SELECT columns FROM name [TIME JOIN other [ON ...] [BEFORE] [WITHIN 1h]] [WHERE ...]"
          + " [GROUP BY time(5m), ... [FILL(0) [ALL KEYS]]] [ORDER BY ...] [LIMIT n]";
  private static final String INSERT_FORM = "INSERT INTO name (_time, field) VALUES (now(), 1)";
  private static final Map<String, String> FORMS =
      Map.of(
          "SELECT",
          SELECT_FORM,
          "EXPLAIN",
          "EXPLAIN " + SELECT_FORM,
          "INSERT",
          INSERT_FORM,
          "UPSERT",
          INSERT_FORM,
          "CREATE",
          "CREATE EVENTSET name [WITH (key = 'device')] or CREATE DATATYPE name WITH (zone = 'UTC')",
          "DROP",
          "DROP EVENTSET [IF EXISTS] name or DROP DATATYPE [IF EXISTS] name",
          "SHOW",
          "SHOW EVENTSETS or SHOW DATATYPES",
          "DESCRIBE",
          "DESCRIBE name");

  private @Nullable SqlError first;

  /** The tree, or null after an error. */
  @Nullable StatementContext parse(EgretSqlParser parser) {
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    try {
      return parser.statement();
    } catch (ParseCancellationException e) {
      Token found = ((RecognitionException) requireNonNull(e.getCause())).getOffendingToken();
      first = describe(parser.getTokenStream().get(0), found);
      return null;
    }
  }

  void throwFirst() {
    if (first != null) {
      throw first;
    }
  }

  private static SqlError describe(Token start, Token found) {
    String verb = start.getText().toUpperCase(Locale.ROOT);
    String form = FORMS.get(verb);
    if (form == null) {
      return Problem.UNSUPPORTED.at(
          new Place(start, start),
          verb
              + " does not work on an EventSet; these do: "
              + String.join(", ", new TreeSet<>(FORMS.keySet())));
    }
    Place place = new Place(found, found);
    if (found.getType() == EgretSqlLexer.UNCLOSED) {
      return Problem.SYNTAX.at(
          place,
          "The quote of "
              + place.excerpt()
              + " is never closed; a quote inside is doubled, as in 'it''s'");
    }
    String where = found.getType() == Token.EOF ? "the end of the statement" : place.excerpt();
    String hint =
        isKeyword(found) ? ". A name that is a keyword needs quotes: \"" + where + "\"" : "";
    return Problem.SYNTAX.at(place, "Syntax error at " + where + "; the form is " + form + hint);
  }

  private static boolean isKeyword(Token token) {
    return token
        .getText()
        .equalsIgnoreCase(EgretSqlLexer.VOCABULARY.getSymbolicName(token.getType()));
  }
}
