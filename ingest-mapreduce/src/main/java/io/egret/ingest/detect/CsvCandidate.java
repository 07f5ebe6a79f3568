package io.egret.ingest.detect;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A sample split at one candidate delimiter, with a score for how much it then looks like a table.
 */
final class CsvCandidate {
  static final int NO_HEADER = -1;

  private static final int MAX_TITLE_ROWS = 40;

  /** A title may hold a few rows like "From;2024-06-04". With more, the table has begun. */
  private static final int MAX_DATA_IN_TITLE = 4;

  private static final Pattern LOG4J_MILLISECONDS = Pattern.compile(":\\d\\d,\\d{3}[\\]\\s]");

  private static final Pattern NAME = Pattern.compile("(\\S{1,30} ?){0,4}+");

  final char delimiter;
  final List<SampleRow> rows;

  /** The most common number of cells. */
  final int width;

  /** The index of the header row. */
  final int header;

  private final boolean hasTimes;

  CsvCandidate(char delimiter, List<SampleRow> rows) {
    this.delimiter = delimiter;
    this.rows = rows;
    this.hasTimes = 4 * count(rows, row -> row.times() > 0) >= rows.size();
    this.width =
        commonWidth(
            rows.stream().anyMatch(this::isData)
                ? rows.stream().filter(this::isData).toList()
                : rows);
    this.header = earliestLike(findHeader());
  }

  /**
   * Higher if the delimiter puts a timestamp in a cell of its own, and the header has the rows'
   * width.
   */
  int score() {
    boolean headerMatches = header != NO_HEADER && rows.get(header).width() == width;
    int evidence = (hasTimes ? 4 : 0) + (headerMatches ? 2 : 0) + (isRegular() ? 1 : 0);
    return width < 2 ? 0 : 1 + evidence;
  }

  /** Whether the content alone shows this to be a table, and not text with commas in it. */
  boolean isTableByContent() {
    List<SampleRow> body = body();
    if (width < 2 || !isRegular() || mostly(body, this::cutsMilliseconds)) {
      return false;
    }
    return header == NO_HEADER
        ? mostly(body, row -> row.times() > 0 && row.times() + row.numbers() == row.filled())
        : rows.get(header).width() >= width - 1 && 2 * count(body, this::isData) >= body.size();
  }

  /** The index of the first row that is no part of the title: the header, or data above it. */
  int firstRow() {
    Optional<SampleRow> typical = body().stream().filter(this::isData).findFirst();
    return IntStream.range(0, header)
        .filter(row -> typical.filter(rows.get(row)::isLike).isPresent())
        .findFirst()
        .orElse(header);
  }

  /**
   * Whether it is only a header: one row of names, which include a time column or are all known
   * fields.
   */
  boolean isLoneHeader(Predicate<String> isKnown) {
    return rows.size() == 1
        && width > 1
        && rows.get(0).times() + rows.get(0).numbers() == 0
        && (rows.get(0).cells().stream().allMatch(isKnown)
            || (rows.get(0).namesATime()
                && rows.get(0).cells().stream().allMatch(NAME.asMatchPredicate())));
  }

  private boolean cutsMilliseconds(SampleRow row) {
    return delimiter == ',' && LOG4J_MILLISECONDS.matcher(row.text()).find();
  }

  private List<SampleRow> body() {
    return rows.subList(header + 1, rows.size());
  }

  private boolean isRegular() {
    int headerWidth = header == NO_HEADER ? width : rows.get(header).width();
    return mostly(
        body(), row -> row.width() == width || (row.width() > 1 && row.width() <= headerWidth));
  }

  private boolean isData(SampleRow row) {
    return hasTimes ? row.times() > 0 : row.times() + row.numbers() > 0;
  }

  /**
   * Finds the header among the non-data rows above data. It prefers one that names a time, then one
   * that is not units, then the fullest, then the one just above data.
   */
  private int findHeader() {
    if (rows.stream().noneMatch(this::isData)) {
      return IntStream.range(0, rows.size())
          .filter(row -> rows.get(row).width() == width)
          .findFirst()
          .orElse(NO_HEADER);
    }
    return IntStream.range(0, Math.min(rows.size(), MAX_TITLE_ROWS))
        .filter(this::couldBeHeader)
        .boxed()
        .max(
            Comparator.<Integer, Boolean>comparing(row -> rows.get(row).namesATime())
                .thenComparing(
                    row ->
                        row == 0
                            || !rows.get(row).isMostlyUnits()
                            || rows.get(row - 1).width() != rows.get(row).width()
                            || isData(rows.get(row - 1)))
                .thenComparingInt(row -> Math.min(rows.get(row).filled(), width))
                .thenComparing(row -> isData(rows.get(row + 1)))
                .thenComparingInt(row -> -row))
        .orElse(NO_HEADER);
  }

  /** A file may hold several exports, and then starts with the header of the first. */
  private int earliestLike(int found) {
    return IntStream.range(0, found)
        .filter(
            index -> {
              SampleRow row = rows.get(index);
              return !isData(row)
                  && row.numbers() == 0
                  && row.filled() > 1
                  && isData(rows.get(index + 1))
                  && (row.sharesANameWith(rows.get(found))
                      || rows.get(index + 1)
                          .isLike(rows.get(Math.min(found + 1, rows.size() - 1))));
            })
        .findFirst()
        .orElse(found);
  }

  private boolean couldBeHeader(int index) {
    SampleRow row = rows.get(index);
    long dataAbove =
        count(rows.subList(0, index), above -> isData(above) && above.width() == width);
    return !isData(row)
        && row.width() >= Math.min(width, 2)
        && (row.numbers() == 0 || (dataAbove == 0 && row.numbers() < row.filled()))
        && (dataAbove <= MAX_DATA_IN_TITLE || row.namesATime())
        && count(rows.subList(index, rows.size()), this::isData) >= Math.max(1, dataAbove);
  }

  private static int commonWidth(List<SampleRow> rows) {
    return rows.stream()
        .collect(Collectors.groupingBy(SampleRow::width, TreeMap::new, Collectors.counting()))
        .descendingMap()
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  private static boolean mostly(List<SampleRow> rows, Predicate<SampleRow> test) {
    return 2 * count(rows, test) > rows.size();
  }

  private static long count(List<SampleRow> rows, Predicate<SampleRow> test) {
    return rows.stream().filter(test).count();
  }
}
