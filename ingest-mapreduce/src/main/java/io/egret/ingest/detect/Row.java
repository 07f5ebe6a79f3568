package io.egret.ingest.detect;

import io.egret.ingest.parse.CsvFields;
import io.egret.ingest.parse.FieldTime;
import io.egret.ingest.parse.RecordScanner;
import io.egret.ingest.parse.ValueReader;
import io.egret.timestamp.Stamp;
import io.egret.timestamp.TimeFormat.Evidence;
import io.egret.timestamp.TimeFormats;
import io.egret.value.ValueKind;
import java.util.ArrayList;
import java.util.List;

/** A line of a sample, read as a row of a table with some delimiter. */
record Row(String text, long after, List<String> cells, int filled, int times, int numbers) {
  static Row of(RecordScanner scanner, char delimiter) {
    List<String> cells = new ArrayList<>();
    CsvFields.cut(scanner.record(), delimiter, cells);
    ValueReader reader = new ValueReader();
    Stamp stamp = new Stamp();
    int filled = 0;
    int times = 0;
    int numbers = 0;
    for (String cell : cells) {
      filled += cell.isEmpty() ? 0 : 1;
      if (reader.load(cell) && isTime(reader, stamp)) {
        times++;
      } else if (ValueKind.of(cell.replace(',', '.')).isNumber()) {
        numbers++;
      }
    }
    return new Row(scanner.message(), scanner.record().after(), cells, filled, times, numbers);
  }

  int width() {
    return cells.size();
  }

  boolean namesATime() {
    return cells.stream().anyMatch(cell -> FieldTime.rank(cell) >= 0);
  }

  private static boolean isTime(ValueReader reader, Stamp stamp) {
    return TimeFormats.DETECTED.stream()
        .anyMatch(
            format ->
                reader.reads(format, stamp)
                    && (format.evidence() != Evidence.WEAK || stamp.isRecentEpoch()));
  }
}
