package io.egret.ingest.parse;

import io.egret.ingest.parse.Syntax.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names a CSV row's cells. No CSV library gives a row's raw text and byte offset as well. */
public final class CsvFields implements FieldParser {
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("[-+]?(\\d+|\\d{1,3}([. \u00a0\u202f]\\d{3}){1,9}),\\d+([eE][-+]?\\d+)?");

  private final Table table;
  private final List<String> cells = new ArrayList<>();
  private final Matcher decimalComma = DECIMAL_COMMA.matcher("");

  CsvFields(Table table) {
    this.table = table;
  }

  /** Fills the list with a row's cells, less their quotes and the spaces around them. */
  public static void cut(RawRecord row, char delimiter, List<String> cells) {
    byte[] text = row.bytes;
    int end = row.length;
    cells.clear();
    for (int from = 0; from <= end; ) {
      from = afterPadding(text, from, end, delimiter);
      boolean opens = from < end && text[from] == '"';
      int closer = opens ? closingQuote(text, from + 1, end) : end;
      int next = nextDelimiter(text, closer < end ? closer : from, end, delimiter);
      int to = next;
      while (to > from && WordPosition.isSpace(text[to - 1])) {
        to--;
      }
      boolean quoted = closer == to - 1;
      cells.add(quoted ? row.text(from + 1, closer).replace("\"\"", "\"") : row.text(from, to));
      from = next + 1;
    }
  }

  static int afterPadding(byte[] text, int from, int end, char delimiter) {
    int at = from;
    while (at < end && WordPosition.isSpace(text[at]) && text[at] != delimiter) {
      at++;
    }
    return at;
  }

  /** The first quote that is not doubled, or the end. */
  static int closingQuote(byte[] text, int from, int end) {
    int at = from;
    while (at < end && (text[at] != '"' || (at + 1 < end && text[at + 1] == '"'))) {
      at += text[at] == '"' ? 2 : 1;
    }
    return at;
  }

  static int nextDelimiter(byte[] text, int from, int end, char delimiter) {
    int at = from;
    while (at < end && text[at] != delimiter) {
      at++;
    }
    return at;
  }

  /** A row may leave out its last cells. One with too many has slipped, and is not well formed. */
  @Override
  public boolean parse(RawRecord row, Map<String, String> fields) {
    cut(row, table.delimiter(), cells);
    List<String> columns = table.columns();
    boolean fits = !row.malformed;
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      if (i < columns.size()) {
        fields.put(columns.get(i), table.decimalComma() ? withPoint(cell) : cell);
      } else {
        fits &= cell.isEmpty();
      }
    }
    return fits;
  }

  private String withPoint(String cell) {
    int comma = cell.indexOf(',');
    if (comma < 0 || !decimalComma.reset(cell).matches()) {
      return cell;
    }
    String whole = cell.substring(0, comma);
    boolean grouped = decimalComma.start(2) >= 0;
    return (grouped ? whole.replaceAll("[^-+\\d]", "") : whole) + "." + cell.substring(comma + 1);
  }
}
