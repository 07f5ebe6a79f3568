package io.egret.server.postgres.command;

import io.egret.server.postgres.wire.SqlState;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/** Reads COPY, with its options in parentheses or in the older form without. */
final class CopyParser {
  private final TokenCursor tokens;
  private CopyOptions.Format format = CopyOptions.Format.TEXT;
  private boolean header;
  private final Map<String, String> texts = new HashMap<>();
  private final Set<String> quotedColumns = new HashSet<>();

  CopyParser(TokenCursor tokens) {
    this.tokens = tokens;
  }

  SessionCommand parse() throws SQLException {
    if (tokens.take("(")) {
      Excerpt query = tokens.query();
      tokens.expect(") TO");
      return new SessionCommand.CopyOut(query, optionsAfter("STDOUT"));
    }
    String table = tokens.path();
    List<String> columns = new ArrayList<>();
    if (tokens.take("(")) {
      do {
        columns.add(tokens.path());
      } while (tokens.take(","));
      tokens.expect(")");
    }
    if (tokens.take("TO")) {
      String list = columns.isEmpty() ? "*" : String.join(", ", columns);
      return new SessionCommand.CopyOut(
          Excerpt.generated("SELECT " + list + " FROM " + table), optionsAfter("STDOUT"));
    }
    tokens.expect("FROM");
    CopyOptions options = optionsAfter("STDIN");
    if (options.format() == CopyOptions.Format.BINARY) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error("COPY FROM takes the formats csv and text");
    }
    return new SessionCommand.CopyIn(table, columns, options);
  }

  private CopyOptions optionsAfter(String stream) throws SQLException {
    if (!tokens.take(stream)) {
      throw tokens.error(
          SqlState.FEATURE_NOT_SUPPORTED,
          "COPY reaches no file or program of the server; use "
              + stream
              + ", as psql's \\copy does");
    }
    tokens.take("WITH");
    if (tokens.take("(")) {
      do {
        option();
      } while (tokens.take(","));
      tokens.expect(")");
    } else {
      while (!tokens.isAtEnd()) {
        olderOption();
      }
    }
    return checked();
  }

  private void option() throws SQLException {
    if (tokens.take("FORMAT")) {
      format =
          EnumUtils.getEnumIgnoreCase(CopyOptions.Format.class, oneOf("text", "csv", "binary"));
    } else if (tokens.take("HEADER")) {
      header = flag();
    } else if (tokens.take("FREEZE")) {
      flag();
    } else if (tokens.take("FORCE_QUOTE")) {
      boolean isList = tokens.take("(");
      quotedColumns();
      if (isList) {
        tokens.expect(")");
      }
    } else {
      textOption();
    }
  }

  private void olderOption() throws SQLException {
    if (tokens.take("CSV")) {
      format = CopyOptions.Format.CSV;
    } else if (tokens.take("BINARY")) {
      format = CopyOptions.Format.BINARY;
    } else if (tokens.take("HEADER")) {
      header = true;
    } else if (tokens.take("FORCE QUOTE")) {
      quotedColumns();
    } else {
      textOption();
    }
  }

  private void textOption() throws SQLException {
    if (tokens.take("ENCODING")) {
      oneOf("utf8", "utf-8");
      return;
    }
    for (String name : List.of("DELIMITER", "NULL", "QUOTE", "ESCAPE")) {
      if (tokens.take(name)) {
        tokens.take("AS");
        texts.put(name, tokens.string());
        return;
      }
    }
    throw tokens.expected(
        "FORMAT, HEADER, DELIMITER, NULL, QUOTE, ESCAPE, FORCE_QUOTE or ENCODING");
  }

  private void quotedColumns() throws SQLException {
    do {
      quotedColumns.add(tokens.take(CopyOptions.ALL) ? CopyOptions.ALL : tokens.name());
    } while (!quotedColumns.contains(CopyOptions.ALL) && tokens.take(","));
  }

  private boolean flag() throws SQLException {
    return tokens.isAt(",")
        || tokens.isAt(")")
        || Set.of("true", "on", "1").contains(oneOf("true", "false", "on", "off", "1", "0"));
  }

  private String oneOf(String... choices) throws SQLException {
    SQLException wrong =
        tokens.error(
            SqlState.INVALID_PARAMETER_VALUE, "Expected one of " + String.join(", ", choices));
    String value = tokens.value();
    if (!List.of(choices).contains(value)) {
      throw wrong;
    }
    return value;
  }

  /** Refuses the options with which rows could not be read back. */
  private CopyOptions checked() throws SQLException {
    boolean isCsv = format == CopyOptions.Format.CSV;
    char delimiter = character("DELIMITER", isCsv ? ',' : '\t');
    char quote = character("QUOTE", '"');
    String nullText = texts.getOrDefault("NULL", isCsv ? "" : "\\N");
    require(
        isCsv
            || (quotedColumns.isEmpty()
                && !texts.containsKey("QUOTE")
                && !texts.containsKey("ESCAPE")),
        "QUOTE, ESCAPE and FORCE_QUOTE are for the format csv");
    require(
        format != CopyOptions.Format.BINARY || (texts.isEmpty() && !header),
        "The format binary has no options");
    require(
        isCsv
            ? delimiter != quote
            : "\\.abcdefghijklmnopqrstuvwxyz0123456789".indexOf(delimiter) < 0,
        "The DELIMITER cannot be " + delimiter);
    require(
        StringUtils.containsNone(nullText, '\r', '\n', delimiter, isCsv ? quote : delimiter),
        "The text for NULL cannot hold the delimiter, the quote or a line break");
    return new CopyOptions(
        format, header, delimiter, nullText, quote, character("ESCAPE", quote), quotedColumns);
  }

  private char character(String option, char otherwise) throws SQLException {
    String text = texts.getOrDefault(option, String.valueOf(otherwise));
    require(
        text.matches("[\\p{ASCII}&&[^\\r\\n]]"),
        "The " + option + " is one ASCII character, and no line break");
    return text.charAt(0);
  }

  private static void require(boolean holds, String message) throws SQLException {
    if (!holds) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(message);
    }
  }
}
