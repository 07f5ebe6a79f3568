package io.egret.ingest.parse;

import io.egret.timestamp.Stamp;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeFormat.Evidence;
import io.egret.timestamp.TimeFormats;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the time among a record's fields: in those with a usual name, then in the one that the file
 * settled on, then in any. A mere number counts only in the first two.
 */
public final class FieldTime implements TimeFinder {
  /** In order of preference. */
  public static final List<String> USUAL_NAMES =
      List.of("_time", "@timestamp", "timestamp", "time", "ts", "date");

  /** Columns that hold the time of day for a date in another. */
  private static final List<String> CLOCK_NAMES =
      List.of("time", "zeit", "uhrzeit", "heure", "hora", "tijd", "时间");

  private final TimeFormat[] likelyFormats;
  private final TimeFormat[] clearFormats;
  private final @Nullable String field;
  private final boolean onlyField;
  private final ValueReader reader = new ValueReader();
  private final @Nullable String[] usualValues = new String[USUAL_NAMES.size()];

  FieldTime(@Nullable TimeRule rule) {
    Stream<TimeFormat> settled =
        rule == null ? Stream.of() : Stream.of(TimeFormats.parse(rule.format()));
    boolean onlyFormat = rule != null && rule.onlyFormat();
    Stream<TimeFormat> others =
        TimeFormats.DETECTED.stream()
            .filter(format -> !onlyFormat && format.evidence() != Evidence.AMBIGUOUS);
    likelyFormats = Stream.concat(settled, others).distinct().toArray(TimeFormat[]::new);
    clearFormats =
        Arrays.stream(likelyFormats)
            .filter(format -> format.evidence() != Evidence.WEAK)
            .toArray(TimeFormat[]::new);
    field = rule == null ? null : rule.field();
    onlyField = rule != null && rule.onlyField();
  }

  /** A name's place among the {@link #USUAL_NAMES} in any letter case, or -1. */
  public static int rank(String name) {
    return indexIgnoringCase(USUAL_NAMES, name);
  }

  @Override
  public boolean find(RawRecord record, Map<String, String> fields, Stamp stamp) {
    boolean found =
        (!onlyField && findByName(fields, stamp))
            || (field != null && reads(fields.get(field), likelyFormats, stamp))
            || (!onlyField && findAnywhere(fields, stamp));
    if (found && !stamp.hasClock()) {
      fields.forEach(
          (name, value) -> {
            if (indexIgnoringCase(CLOCK_NAMES, name) >= 0) {
              reader.addClock(value, stamp);
            }
          });
    }
    return found;
  }

  private boolean findByName(Map<String, String> fields, Stamp stamp) {
    Arrays.fill(usualValues, null);
    for (Map.Entry<String, String> entry : fields.entrySet()) {
      int rank = rank(entry.getKey());
      if (rank >= 0 && (usualValues[rank] == null || entry.getKey().equals(field))) {
        usualValues[rank] = entry.getValue();
      }
    }
    for (String value : usualValues) {
      if (reads(value, likelyFormats, stamp)) {
        return true;
      }
    }
    return false;
  }

  private boolean findAnywhere(Map<String, String> fields, Stamp stamp) {
    for (String value : fields.values()) {
      if (reads(value, clearFormats, stamp)) {
        return true;
      }
    }
    return false;
  }

  private boolean reads(@Nullable String value, TimeFormat[] formats, Stamp stamp) {
    if (value != null && reader.load(value)) {
      for (TimeFormat format : formats) {
        if (reader.reads(format, stamp)) {
          return true;
        }
      }
    }
    return false;
  }

  private static int indexIgnoringCase(List<String> names, String name) {
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).length() == name.length() && names.get(i).equalsIgnoreCase(name)) {
        return i;
      }
    }
    return -1;
  }
}
