package io.egret.ingest.detect;

import io.egret.datatype.Datatype;
import io.egret.datatype.DatatypeOption;
import io.egret.ingest.parse.CsvFields;
import io.egret.ingest.parse.Headers;
import io.egret.ingest.parse.RecordScanner;
import io.egret.ingest.parse.Syntax;
import io.egret.ingest.parse.Syntax.Table;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Finds a CSV file's delimiter, header and column names. */
final class CsvDetector {
  /**
   * On a tie the earlier wins: a comma may be a decimal mark, and a tab is seldom there by chance.
   */
  private static final List<Character> DELIMITERS = List.of('\t', ';', '|', ',');

  private final Sample sample;
  private final Syntax lines;
  private final Datatype rules;
  private final ColumnSpellings spellings;
  private final List<String> warnings;

  CsvDetector(
      Sample sample,
      Syntax lines,
      Datatype rules,
      ColumnSpellings spellings,
      List<String> warnings) {
    this.spellings = spellings;
    this.sample = sample;
    this.lines = lines;
    this.rules = rules;
    this.warnings = warnings;
  }

  /**
   * The table, if the sample is one.
   *
   * @param certain whether the user says so
   * @param likely whether its name does
   */
  Optional<Table> find(boolean certain, boolean likely) throws IOException {
    Optional<Table> described = byDirectives();
    if (described.isPresent()) {
      return described;
    }
    List<Character> delimiters =
        rules.get(DatatypeOption.DELIMITER).map(List::of).orElse(DELIMITERS);
    if (!certain && !likely) {
      // Only several columns could show it to be a table.
      delimiters = delimiters.stream().filter(sample::mayHave).toList();
      if (delimiters.isEmpty()) {
        return Optional.empty();
      }
    }
    CsvCandidate best = cutAt(delimiters.get(delimiters.size() - 1));
    for (int i = delimiters.size() - 2; i >= 0; i--) {
      if (sample.mayHave(delimiters.get(i))) {
        CsvCandidate candidate = cutAt(delimiters.get(i));
        best = candidate.score() > 0 && candidate.score() >= best.score() ? candidate : best;
      }
    }
    boolean hasColumns = best.width > 1 || (best.header == 0 && best.rows.get(0).namesATime());
    boolean isTable = certain || (likely && hasColumns) || best.isTableByContent();
    if (isTable || (best.rows.size() == 1 && best.width > 1)) {
      spellings.load();
    }
    return isTable || best.isLoneHeader(spellings::knows)
        ? Optional.of(describe(best))
        : Optional.empty();
  }

  /** The logs of IIS, CloudFront and Zeek name their columns in one of their opening comments. */
  private Optional<Table> byDirectives() throws IOException {
    List<String> first = sample.map(lines, RecordScanner::message);
    String row = first.stream().filter(line -> !line.startsWith("#")).findFirst().orElse("");
    return first.stream()
        .takeWhile(line -> line.startsWith("#"))
        .filter(Headers::isFieldsDirective)
        .findFirst()
        .map(
            header ->
                new Table(
                    rules
                        .get(DatatypeOption.DELIMITER)
                        .orElse(
                            row.contains("\t") || header.contains("\t")
                                ? '\t'
                                : header.contains(",") ? ',' : ' '),
                    Headers.distinct(Headers.namesInDirective(header), name -> name),
                    header,
                    0));
  }

  private CsvCandidate cutAt(char delimiter) throws IOException {
    Syntax syntax = lines.withTable(new Table(delimiter, List.of(), "", 0));
    sample.passLongFirstRow(syntax);
    return new CsvCandidate(
        delimiter, sample.mapAccepted(syntax, scanner -> SampleRow.of(scanner, delimiter)));
  }

  private Table describe(CsvCandidate candidate) throws IOException {
    List<String> given = rules.get(DatatypeOption.COLUMNS).orElse(List.of());
    if (!given.isEmpty()) {
      if (candidate.rows.stream().allMatch(row -> row.filled() > given.size())
          && candidate.width > 0) {
        throw new IOException(
            "its rows have " + candidate.width + " cells, but --columns names " + given.size());
      }
      String header = String.join(Character.toString(candidate.delimiter), given);
      return new Table(candidate.delimiter, given, header, 0);
    }
    if (candidate.header == CsvCandidate.NO_HEADER) {
      warnings.add(
          "it has no header, so its fields are column1, column2 and so on; --columns names them");
      List<String> numbered =
          distinctNames(Collections.nCopies(Math.min(candidate.width, CsvFields.MAX_COLUMNS), ""));
      return new Table(candidate.delimiter, numbered, "", 0);
    }
    int titleRows = candidate.firstRow();
    if (titleRows > 0) {
      warnings.add(
          "the title above its header is left out ("
              + titleRows
              + (titleRows == 1 ? " line)" : " lines)"));
    }
    SampleRow header = candidate.rows.get(candidate.header);
    return new Table(
        candidate.delimiter,
        distinctNames(header.cells()),
        header.text(),
        titleRows == candidate.header ? header.after() : candidate.rows.get(titleRows).start());
  }

  private List<String> distinctNames(List<String> cells) throws IOException {
    if (cells.size() > CsvFields.MAX_COLUMNS) {
      throw new IOException("its header has over " + CsvFields.MAX_COLUMNS + " columns");
    }
    List<String> names = Headers.distinct(cells, spellings::spell);
    names.forEach(spellings::learn);
    return names;
  }
}
