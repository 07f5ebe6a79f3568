package io.egret.ingest.parse;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What the parser noticed in a load's records, for the summary and for field types.
 *
 * @param lines the number of lines in the events
 * @param wideRows rows with more cells than their header
 * @param nonDataRows rows of units or totals, which are kept without fields
 * @param misfits for each numeric column, its cells that are not numbers
 * @param textFields the fields with a JSON string, such as "1.10", that a number type would change
 */
public record Findings(
    long lines,
    long wideRows,
    long nonDataRows,
    Map<String, Misfits> misfits,
    Set<String> textFields) {
  public static final Findings NONE = new Builder().build();

  /** How many cells of a numeric column are not numbers, and the start of the first. */
  public record Misfits(long count, String example) {
    Misfits plus(Misfits later) {
      return new Misfits(count + later.count, example);
    }
  }

  public Findings plus(Findings other) {
    Map<String, Misfits> allMisfits = new TreeMap<>(misfits);
    other.misfits.forEach((column, found) -> allMisfits.merge(column, found, Misfits::plus));
    Set<String> allTexts = new TreeSet<>(textFields);
    allTexts.addAll(other.textFields);
    return new Findings(
        lines + other.lines,
        wideRows + other.wideRows,
        nonDataRows + other.nonDataRows,
        allMisfits,
        allTexts);
  }

  /** Collects them record by record. */
  public static final class Builder {
    long lines;
    long wideRows;
    long nonDataRows;
    final Map<String, Misfits> misfits = new TreeMap<>();
    final Set<String> textFields = new TreeSet<>();

    public Findings build() {
      return new Findings(
          lines, wideRows, nonDataRows, new TreeMap<>(misfits), new TreeSet<>(textFields));
    }
  }
}
