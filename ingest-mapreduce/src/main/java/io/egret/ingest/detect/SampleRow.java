package io.egret.ingest.detect;

import io.egret.ingest.parse.CsvFields;
import io.egret.ingest.parse.Headers;
import io.egret.ingest.parse.NumberText;
import io.egret.ingest.parse.RecordScanner;
import io.egret.ingest.parse.TimeNames;
import io.egret.ingest.parse.ValueReader;
import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimeFormat.Evidence;
import io.egret.timestamp.TimeFormats;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A line of a sample, read as a row of a table with some delimiter. */
record SampleRow(
    String text,
    long start,
    long after,
    List<String> cells,
    int filled,
    int times,
    int numbers,
    int timeColumn) {
  static SampleRow of(RecordScanner scanner, char delimiter) {
    List<String> cells = CsvFields.cellsOf(scanner.record(), delimiter);
    ValueReader reader = new ValueReader();
    ParsedTimestamp timestamp = new ParsedTimestamp();
    int filled = 0;
    int times = 0;
    int numbers = 0;
    int timeColumn = -1;
    NumberText number = new NumberText();
    for (int column = 0; column < cells.size(); column++) {
      String cell = cells.get(column);
      filled += cell.isEmpty() ? 0 : 1;
      if (reader.load(cell) && isTime(reader, timestamp)) {
        timeColumn = times++ == 0 ? column : timeColumn;
      } else if (number.isNumber(cell)) {
        numbers++;
      }
    }
    return new SampleRow(
        scanner.message(),
        scanner.record().start(),
        scanner.record().after(),
        cells,
        filled,
        times,
        numbers,
        timeColumn);
  }

  int width() {
    return cells.size();
  }

  boolean namesATime() {
    return cells.stream()
        .anyMatch(
            cell ->
                TimeNames.rank(cell) >= 0 || (!cell.contains(" ") && TimeNames.namesATime(cell)));
  }

  boolean isMostlyUnits() {
    return 2 * cells.stream().filter(Headers::isUnit).count() >= filled;
  }

  boolean sharesANameWith(SampleRow other) {
    Set<String> names = cells.stream().map(Headers::fold).collect(Collectors.toSet());
    return other.cells.stream()
        .anyMatch(cell -> !cell.isEmpty() && names.contains(Headers.fold(cell)));
  }

  /**
   * Whether it has its time in the other row's column, and has numbers if that row does. A title
   * row differs because it starts with a label.
   */
  boolean isLike(SampleRow other) {
    return timeColumn == other.timeColumn
        && (numbers > 0) == (other.numbers > 0)
        && (timeColumn >= 0
            ? numbers > 0 || width() == other.width()
            : numbers == other.numbers && numbers == filled);
  }

  private static boolean isTime(ValueReader reader, ParsedTimestamp timestamp) {
    return reader.mayBeBuiltInTime()
        && TimeFormats.DETECTED.stream()
            .anyMatch(
                format ->
                    reader.reads(format, timestamp)
                        && (format.evidence() != Evidence.WEAK || timestamp.isRecentEpoch()));
  }
}
