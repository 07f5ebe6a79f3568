package io.egret.ingest.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.extract.FieldMap;
import io.egret.ingest.parse.Syntax.Table;
import io.egret.value.ValueKind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Parses a CSV row into named fields, and normalizes its numbers. A header in mid-file renames the
 * columns of the rows below it.
 */
public final class CsvFields implements FieldParser {
  /** As many as a spreadsheet has. The limit on a row's fields counts only its filled cells. */
  public static final int MAX_COLUMNS = 16_384;

  private static final int EXAMPLE_LENGTH = 40;

  /**
   * Caps each entry of {@code leads}, so that a reader that starts in mid-file soon has the same
   * state as a sequential one.
   */
  private static final int MAX_LEAD = 32;

  private final Table table;
  private final byte[] header;
  private final boolean hasDirectives;
  private final boolean hasTimes;
  private final RowCells cells = new RowCells();
  private final NumberText numbers = new NumberText();
  private final NonDataRows nonData;

  /** Every column name so far, by its lower-case form. */
  private final Map<String, String> known = new HashMap<>();

  private List<String> columns = List.of();
  private char[] marks = {};

  /** For each column, its numeric cells minus its text cells. The sample may have shown neither. */
  private int[] leads = {};

  /** The texts in columns that have not proved to hold numbers. */
  private final Map<Integer, Findings.Misfits> unreported = new HashMap<>();

  // These describe the latest row.
  private RecordScanner.Role role = RecordScanner.Role.DATA;
  private boolean isWide;
  private final Map<Integer, String> misfits = new HashMap<>();

  CsvFields(Table table, @Nullable TimeRule time) {
    this.table = table;
    this.header = table.header().getBytes(UTF_8);
    this.hasDirectives = table.hasDirectives();
    this.hasTimes = time != null;
    this.nonData = new NonDataRows(time);
    startTable(table.columns());
  }

  /** A row's cells, less their quotes and the spaces around them. */
  public static List<String> cellsOf(RawRecord row, char delimiter) {
    RowCells cells = new RowCells();
    cells.cut(row, delimiter);
    return List.copyOf(cells);
  }

  TableState state() {
    return new TableState(
        columns,
        Map.copyOf(known),
        Arrays.stream(leads).boxed().toList(),
        Map.copyOf(unreported),
        nonData.rows,
        Map.copyOf(nonData.sums));
  }

  void restore(TableState state) {
    known.putAll(state.known());
    startTable(state.columns());
    Arrays.setAll(leads, state.leads()::get);
    unreported.putAll(state.unreported());
    nonData.rows = state.rows();
    nonData.sums.putAll(state.sums());
  }

  /** A row may leave out its last cells. Those past the header are named by their position. */
  @Override
  public boolean parse(RawRecord row, FieldMap fields) {
    role = RecordScanner.Role.DATA;
    isWide = false;
    misfits.clear();
    if (row.refusal != null) {
      return false;
    }
    if (takesAsHeader(row)) {
      role = RecordScanner.Role.HEADER;
      return true;
    }
    for (int i = 0; i < cells.size() && !columns.isEmpty(); i++) {
      if (i < columns.size()) {
        putCell(i, fields);
      } else if (!cells.isEmpty(i)) {
        fields.putIfAbsent(Headers.positional(i), cells.get(i));
        isWide = true;
      }
    }
    if (table.numbers() != null
        && !row.malformed
        && nonData.isNonData(row, cells, fields, misfits.size())) {
      role = RecordScanner.Role.NON_DATA;
      misfits.keySet().forEach(column -> addToLead(column, 1));
      fields.clear();
    }
    return !row.malformed;
  }

  @Override
  public RecordScanner.Role role() {
    return role;
  }

  @Override
  public void report(Findings.Builder findings) {
    if (role == RecordScanner.Role.NON_DATA) {
      findings.nonDataRows++;
      return;
    }
    findings.wideRows += isWide ? 1 : 0;
    if (misfits.isEmpty() && unreported.isEmpty()) {
      return;
    }
    misfits.forEach(
        (column, cell) ->
            unreported.merge(
                column,
                new Findings.Misfits(1, cell.substring(0, Math.min(cell.length(), EXAMPLE_LENGTH))),
                Findings.Misfits::plus));
    unreported.forEach(
        (column, found) -> {
          if (leads[column] >= 0) {
            findings.misfits.merge(columns.get(column), found, Findings.Misfits::plus);
          }
        });
    unreported.keySet().removeIf(column -> leads[column] >= 0);
  }

  /**
   * Returns whether the row is a header or a directive, and applies it if so. Any row but a
   * directive is also split into cells.
   */
  private boolean takesAsHeader(RawRecord row) {
    if (hasDirectives && row.bytes[0] == '#') {
      String line = row.text(0, row.length);
      if (Headers.isFieldsDirective(line)) {
        rename(Headers.namesInDirective(line));
      }
      return true;
    }
    cells.cut(row, table.delimiter());
    boolean isHeader = !columns.isEmpty() && !hasDirectives && cellsAreNames(row);

    if (isHeader) {
      rename(cells);
    }
    return isHeader;
  }

  /**
   * Whether the row is a header. A header has no number or time, and either repeats most earlier
   * column names or names a time column.
   */
  private boolean cellsAreNames(RawRecord row) {
    if (Arrays.equals(row.bytes, 0, row.length, header, 0, header.length)) {
      return true;
    }
    int filled = 0;
    int repeated = 0;
    boolean namesATime = false;
    for (int cell = 0; cell < cells.size(); cell++) {
      if (cells.startsWithDigit(cell)) {
        return false;
      }
    }
    for (String cell : cells) {
      filled += cell.isEmpty() ? 0 : 1;
      repeated += known.containsKey(Headers.fold(cell)) ? 1 : 0;
      namesATime |= hasTimes && TimeNames.rank(cell) >= 0;
    }
    return filled > 1
        && (2 * repeated > filled
            || (namesATime && filled == cells.size() && cells.stream().noneMatch(Headers::isUnit)))
        && cells.stream().noneMatch(numbers::isNumber);
  }

  private void rename(List<String> names) {
    startTable(Headers.distinct(names, name -> known.getOrDefault(Headers.fold(name), name)));
  }

  private void startTable(List<String> names) {
    NumberColumns written = table.numbers();
    columns = names;
    leads = new int[names.size()];
    unreported.clear();
    marks = written == null ? new char[names.size()] : written.marksOf(names);
    names.stream()
        .filter(name -> known.size() < MAX_COLUMNS)
        .forEach(name -> known.putIfAbsent(Headers.fold(name), name));
    nonData.startAfterHeader();
  }

  /** Most cells are stored as they stand, and never become strings. */
  private void putCell(int column, FieldMap fields) {
    boolean isNumber = marks[column] == '.' && cells.isSimpleNumber(column);
    if (isNumber || (marks[column] == NumberColumns.NONE && !table.decimalComma())) {
      addToLead(column, isNumber ? 1 : 0);
      cells.putInto(fields, columns.get(column), column);
    } else {
      fields.put(columns.get(column), plain(cells.get(column), column));
    }
  }

  private void addToLead(int column, int step) {
    leads[column] = Math.max(-MAX_LEAD, Math.min(MAX_LEAD, leads[column] + step));
  }

  private String plain(String cell, int column) {
    char mark = marks[column];
    if (cell.isEmpty() || mark == NumberColumns.NONE) {
      boolean hasComma = table.decimalComma() && cell.indexOf(',') >= 0;
      return hasComma ? Objects.requireNonNullElse(numbers.read(cell, ','), cell) : cell;
    }
    String number = numbers.read(cell, mark);
    number = number != null ? number : numbers.read(cell, NumberColumns.opposite(mark));
    if (number != null) {
      addToLead(column, 1);
      return number;
    }
    if (NumberText.isErrorMark(cell)) {
      return leads[column] >= 0 ? "" : cell;
    }
    if (ValueKind.of(cell) != ValueKind.MISSING) {
      addToLead(column, -1);
      misfits.put(column, cell);
    }
    return cell;
  }
}
