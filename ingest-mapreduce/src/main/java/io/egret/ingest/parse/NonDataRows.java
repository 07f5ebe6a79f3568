package io.egret.ingest.parse;

import io.egret.extract.FieldMap;
import io.egret.timestamp.ParsedTimestamp;
import io.egret.value.ValueKind;
import io.egret.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes CSV rows that hold units, totals or notes instead of data. It must see the rows in
 * order.
 */
final class NonDataRows {
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?iu)((grand|sub|overall)[ -]?)?(totals?|sum|summe|gesamt|gesamtsumme|zwischensumme|somme|totale|totaal|average|mean|合计|总计|合計)\\b(?<rest>.*)");
  private static final String TOTAL_STARTS = "TSGOZAMtsgozam合总";

  /**
   * Past this, a total without a label is not looked for, since that takes the sum of every column.
   */
  private static final int MAX_SUMMED_ROWS = 10_000;

  private final @Nullable TimeFinder time;
  private final ParsedTimestamp timestamp = new ParsedTimestamp();
  final Map<String, Double> sums = new HashMap<>();
  private final List<String> timeFields;

  /** The data rows since the header, counted up to one more than {@code MAX_SUMMED_ROWS}. */
  int rows;

  NonDataRows(@Nullable TimeRule rule) {
    this.time = rule == null ? null : new FieldTime(rule.strictly());
    this.timeFields = rule == null ? List.of() : rule.fields();
  }

  void startAfterHeader() {
    rows = 0;
    sums.clear();
  }

  /**
   * Whether the row holds units, totals or a note. The fields' numbers must be normalized already,
   * and {@code misfits} counts the text cells in numeric columns.
   */
  boolean isNonData(RawRecord row, RowCells cells, FieldMap fields, int misfits) {
    boolean found =
        isLabelledTotal(row, cells, fields) || isText(row, fields, misfits) || isSum(fields);
    rows = Math.min(rows + (found ? 0 : 1), MAX_SUMMED_ROWS + 1);
    if (rows > MAX_SUMMED_ROWS) {
      sums.clear();
    } else if (!found && time != null) {
      fields.forEach(
          (name, value) -> {
            Number number = Values.number(value);
            if (number != null) {
              sums.merge(name, number.doubleValue(), Double::sum);
            }
          });
    }
    return found;
  }

  private boolean isLabelledTotal(RawRecord row, RowCells cells, FieldMap fields) {
    if (cells.startsWithDigit(0)) {
      return false;
    }
    for (String cell : cells) {
      if (!cell.isEmpty()) {
        Matcher label =
            rows == 0 || TOTAL_STARTS.indexOf(cell.charAt(0)) < 0 ? null : TOTAL.matcher(cell);
        return label != null
            && label.matches()
            && (time == null
                ? label.group("rest").length() <= 1 && hasNumber(fields)
                : !hasTime(row, fields));
      }
    }
    return false;
  }

  /** Units right below the header, or a note in the column of times. */
  private boolean isText(RawRecord row, FieldMap fields, int misfits) {
    FieldMap.Field inTime = timeFields.isEmpty() ? null : fields.find(timeFields.get(0));
    boolean isNote =
        inTime != null
            && inTime.start() < inTime.end()
            && !Character.isDigit(inTime.bytes()[inTime.start()])
            && fields.values().stream().filter(value -> !value.isEmpty()).count() == 1;
    return ((rows == 0 && misfits > 0 && !hasNumber(fields)) || isNote) && !hasTime(row, fields);
  }

  private boolean isSum(Map<String, String> fields) {
    if (rows < 2
        || rows > MAX_SUMMED_ROWS
        || timeFields.isEmpty()
        || !fields.getOrDefault(timeFields.get(0), "").isEmpty()) {
      return false;
    }
    return sums.values().stream().anyMatch(sum -> sum != 0)
        && fields.entrySet().stream()
            .filter(field -> !field.getValue().isEmpty())
            .allMatch(
                field -> {
                  Number number = Values.number(field.getValue());
                  double sum = sums.getOrDefault(field.getKey(), Double.NaN);
                  return number != null
                      && Math.abs(number.doubleValue() - sum) <= 1e-9 * Math.abs(sum);
                });
  }

  private boolean hasTime(RawRecord row, FieldMap fields) {
    return time != null && time.find(row, fields, timestamp);
  }

  private static boolean hasNumber(Map<String, String> fields) {
    return fields.values().stream().anyMatch(value -> ValueKind.of(value).isNumber());
  }
}
