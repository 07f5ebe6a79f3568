package io.egret.ingest.report;

import static io.egret.ingest.report.SummaryText.count;

import io.egret.ingest.parse.Findings;
import io.egret.ingest.parse.Syntax;
import io.egret.ingest.parse.TimeRule;
import io.egret.ingest.parse.WordPosition;
import io.egret.ingest.stream.ReadSettings;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of loading one file: its counts, warnings and failure.
 *
 * @param kind the datatype of its events; null if it has none
 * @param timing where its times come from, in words; null if it has no events
 * @param warnings complete lines that name the file
 * @param failure a complete message, if the file was refused or could not be read to its end
 */
public record FileSummary(
    String file,
    @Nullable String kind,
    @Nullable String timing,
    LoadCounts counts,
    List<String> warnings,
    @Nullable String failure) {

  public static FileSummary empty(String file) {
    return new FileSummary(
        file, null, null, LoadCounts.NONE, List.of(file + ": it has no records"), null);
  }

  public static FileSummary skipped(String file, LoadException cause) {
    return new FileSummary(
        file, null, null, LoadCounts.NONE, List.of(String.valueOf(cause.getMessage())), null);
  }

  public static FileSummary failed(String file, LoadException failure) {
    return new FileSummary(file, null, null, LoadCounts.NONE, List.of(), failure.getMessage());
  }

  public static FileSummary of(
      String file, ReadSettings reading, LoadCounts counts, List<String> notes) {
    List<String> warnings = new ArrayList<>(notes);
    Findings findings = counts.findings();
    findings
        .misfits()
        .forEach(
            (column, misfits) ->
                warnings.add(
                    "the column '%s' is mostly numbers, but has %s such as '%s'"
                        .formatted(
                            column, count(misfits.count(), "other value"), misfits.example())));
    if (findings.wideRows() > 0) {
      warnings.add(
          count(findings.wideRows(), "row")
              + " had more cells than the header; those are named by their position, as in column5");
    }
    if (findings.nonDataRows() > 0) {
      warnings.add(
          count(findings.nonDataRows(), "row")
              + " held units, totals or a note, and only _message is kept");
    }
    if (counts.undecodable() > 0) {
      warnings.add(
          count(counts.undecodable(), "byte")
              + " could not be read as text and became U+FFFD; if the file is in another encoding,"
              + " such as windows-1252 or GBK, load it again with --encoding and --replace");
    }
    if (counts.unparsed() > 0) {
      warnings.add(
          count(counts.unparsed(), "record") + " could not be parsed, and only _message is kept");
    }
    if (counts.timeless() > 0) {
      warnings.add(
          count(counts.timeless(), "record")
              + " had no readable time and took that of a neighbour, or else the file's;"
              + " see --time-format and --time-field");
    }
    return new FileSummary(
        file,
        reading.datatype(),
        timingOf(reading.syntax()),
        counts,
        warnings.stream().map(warning -> file + ": " + warning).toList(),
        null);
  }

  private static String timingOf(Syntax syntax) {
    TimeRule rule = syntax.time();
    if (rule == null) {
      return "no time found";
    }
    WordPosition position = rule.position();
    String place =
        syntax.envelope() != null
            ? "the " + syntax.envelope().name().toLowerCase(Locale.ROOT) + " envelope"
            : position == null
                ? (rule.fields().size() == 1 ? "the field " : "the fields ")
                    + String.join(", ", rule.fields())
                : position.word() == WordPosition.ANY_WORD
                    ? "the text"
                    : "word " + (Math.max(0, position.word()) + 1);
    return "time from "
        + place
        + ", format "
        + rule.format()
        + (rule.firstYear() == 0 ? "" : " from the year " + rule.firstYear())
        + (rule.firstDay() == null ? "" : " from " + LocalDate.ofEpochDay(rule.firstDay()))
        + ", zone "
        + (syntax.zone().equals("Z") ? "UTC" : syntax.zone())
        + " unless written";
  }

  /** Error messages for the refused records and the failure. Empty if the whole file was loaded. */
  public List<String> errors() {
    List<String> errors = new ArrayList<>();
    RejectedRecords refusals = counts.refusals();
    refusals.first().forEach(reason -> errors.add(file + ": refused " + reason.text()));
    long unnamed = refusals.count() - refusals.first().size();
    if (unnamed > 0) {
      errors.add(file + ": refused " + count(unnamed, "more record"));
    }
    if (failure != null) {
      errors.add(failure);
    }
    return errors;
  }

  public FileSummary withCounts(LoadCounts other) {
    return new FileSummary(file, kind, timing, other, warnings, failure);
  }

  public FileSummary withWarning(String warning) {
    return new FileSummary(
        file,
        kind,
        timing,
        counts,
        Stream.concat(warnings.stream(), Stream.of(file + ": " + warning)).toList(),
        failure);
  }

  public FileSummary withFailure(LoadException cause) {
    return new FileSummary(file, kind, timing, counts, warnings, cause.getMessage());
  }
}
