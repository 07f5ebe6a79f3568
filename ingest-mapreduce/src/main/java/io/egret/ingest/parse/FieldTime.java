package io.egret.ingest.parse;

import io.egret.extract.FieldMap;
import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeFormat.Evidence;
import io.egret.timestamp.TimeFormats;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a record's timestamp among its fields. It tries the field that was detected for the file,
 * then those with a usual name such as {@code time}, then any other whose name allows it. A bare
 * number counts only in the first two cases.
 */
public final class FieldTime implements TimeFinder {

  /** Columns that hold the time of day for a date in another. */
  private static final List<String> CLOCK_NAMES =
      List.of("time", "zeit", "uhrzeit", "heure", "hora", "tijd", "时间");

  private final TimeFormat[] likelyFormats;
  private final TimeFormat[] clearFormats;
  private final @Nullable String field;
  private final boolean onlyField;
  private final ValueReader reader = new ValueReader();
  private final @Nullable String[] usualValues = new String[TimeNames.USUAL.size()];
  private final @Nullable TimeParts parts;

  /** Whether a field with a usual name goes first, in the records that have one. */
  private final boolean yields;

  FieldTime(@Nullable TimeRule rule) {
    parts = rule == null || rule.parts() == null ? null : new TimeParts(rule.parts());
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
    yields = !onlyField && field != null && parts == null && TimeNames.tier(field) > 0;
  }

  @Override
  public boolean find(RawRecord record, Map<String, String> fields, ParsedTimestamp timestamp) {
    return find(fields, timestamp);
  }

  boolean find(Map<String, String> fields, ParsedTimestamp timestamp) {
    boolean found =
        (yields && findByName(fields, timestamp) && timestamp.hasClock())
            || (field != null
                ? loadField(fields) && readsLoaded(likelyFormats, timestamp)
                : parts != null && parts.readDate(fields, timestamp))
            || (!onlyField && (findByName(fields, timestamp) || findAnywhere(fields, timestamp)));
    if (found && !timestamp.hasClock() && parts != null) {
      parts.addClock(fields, timestamp);
    } else if (found && !timestamp.hasClock()) {
      fields.forEach(
          (name, value) -> {
            if (CLOCK_NAMES.contains(name.toLowerCase(Locale.ROOT))) {
              reader.addClock(value, timestamp);
            }
          });
    }
    return found;
  }

  private boolean findByName(Map<String, String> fields, ParsedTimestamp timestamp) {
    Arrays.fill(usualValues, null);
    for (Map.Entry<String, String> entry : fields.entrySet()) {
      int rank = TimeNames.rank(entry.getKey());
      if (rank >= 0 && (usualValues[rank] == null || entry.getKey().equals(field))) {
        usualValues[rank] = entry.getValue();
      }
    }
    for (String value : usualValues) {
      if (reads(value, likelyFormats, timestamp)) {
        return true;
      }
    }
    return false;
  }

  private boolean findAnywhere(Map<String, String> fields, ParsedTimestamp timestamp) {
    for (Map.Entry<String, String> each : fields.entrySet()) {
      if (reads(each.getValue(), clearFormats, timestamp)
          && !TimeNames.isNeverTheTime(each.getKey())) {
        return true;
      }
    }
    return false;
  }

  private boolean reads(@Nullable String value, TimeFormat[] formats, ParsedTimestamp timestamp) {
    return value != null && reader.load(value) && readsLoaded(formats, timestamp);
  }

  /** Nearly every record has its time there, so it is read without making a string. */
  private boolean loadField(Map<String, String> fields) {
    if (fields instanceof FieldMap undecoded) {
      FieldMap.Field found = undecoded.find(field);
      return found != null && reader.load(found);
    }
    String value = fields.get(field);
    return value != null && reader.load(value);
  }

  private boolean readsLoaded(TimeFormat[] formats, ParsedTimestamp timestamp) {
    for (TimeFormat format : formats) {
      if (reader.reads(format, timestamp)) {
        return true;
      }
    }
    return false;
  }
}
