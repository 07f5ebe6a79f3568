package io.egret.ingest.parse;

import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeFormats;
import java.time.LocalDate;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Assembles a timestamp from several fields, such as a year, a month and a day. */
public final class TimeParts {
  /** The names are part of a stored format. */
  public enum Part {
    YEAR("year|yr|yyyy|yy|jahr|ann[eé]e|a[nñ]o|年", "\\d{4}|\\d\\d"),
    MONTH("month|mon|mo|mm|monat|mois|mes|月", "0?[1-9]|1[0-2]|\\p{Alpha}{3,9}"),
    DAY("day|dd|dy|tag|jour|d[ií]a|日", "[0-3]?\\d"),
    DAY_OF_YEAR("doy|yday|jday|day_?of_?year|julian_?day", "[0-3]?\\d?\\d"),
    /** A whole time of day, in a field of any name. */
    CLOCK(
        ".*",
        "[0-2]?\\d:[0-5]\\d(:[0-6]\\d([.,:]\\d+)?)?( ?[AaPp][Mm])?( ?(Z|UTC|[-+]\\d\\d:?\\d\\d))?"),
    HOUR(
        "hour|hr|hh|hhmm|stunde|heure|hora|uhrzeit|时", "[01]?\\d|2[0-4]|([01]?\\d|2[0-4])[0-5]\\d"),
    MINUTE("minute|min|mi|mn|mm|分", "[0-5]?\\d"),
    SECOND("second|sec|ss|秒", "[0-6]?\\d(\\.\\d+)?");

    private final Pattern names;
    private final Pattern values;

    Part(String names, String values) {
      this.names = Pattern.compile("(?iu)#?(" + names + ")");
      this.values = Pattern.compile(values);
    }

    public boolean isNamed(String field) {
      return names.matcher(field).matches();
    }

    public boolean takes(@Nullable String value) {
      return value != null && values.matcher(value).matches();
    }
  }

  private static final TimeFormat NUMBERED = TimeFormats.parse("iso");
  private static final TimeFormat NAMED = TimeFormats.parse("english");

  private final Map<Part, String> parts;
  private final ValueReader reader = new ValueReader();

  TimeParts(Map<Part, String> parts) {
    this.parts = parts;
  }

  boolean readDate(Map<String, String> fields, ParsedTimestamp timestamp) {
    String written = valueOf(Part.YEAR, fields, "");
    String year =
        written.length() != 2 ? written : (written.compareTo("69") < 0 ? "20" : "19") + written;
    String ordinal = valueOf(Part.DAY_OF_YEAR, fields, "");
    if (Part.DAY_OF_YEAR.takes(ordinal) && Part.YEAR.takes(year)) {
      LocalDate date =
          LocalDate.of(Integer.parseInt(year), 1, 1).plusDays(Integer.parseInt(ordinal) - 1L);
      return reader.load(date.toString()) && reader.reads(NUMBERED, timestamp);
    }
    String month = valueOf(Part.MONTH, fields, "");
    String day = valueOf(Part.DAY, fields, "1");
    return (reader.load(year + "-" + month + "-" + day) && reader.reads(NUMBERED, timestamp))
        || (reader.load(month + " " + day + " " + year) && reader.reads(NAMED, timestamp));
  }

  void addClock(Map<String, String> fields, ParsedTimestamp timestamp) {
    String hour = valueOf(Part.HOUR, fields, "");
    // As a number, half past midnight in a column of HHmm is 30.
    boolean hasMinutes =
        hour.length() > 2
            || (Part.HOUR.takes(hour) && "hhmm".equalsIgnoreCase(parts.get(Part.HOUR)));
    String digits = hasMinutes ? "0000".substring(Math.min(4, hour.length())) + hour : hour;
    reader.addClock(
        valueOf(
            Part.CLOCK,
            fields,
            hasMinutes
                ? digits.substring(0, 2) + ":" + digits.substring(2)
                : hour
                    + ":"
                    + valueOf(Part.MINUTE, fields, "0")
                    + ":"
                    + valueOf(Part.SECOND, fields, "0")),
        timestamp);
  }

  private String valueOf(Part part, Map<String, String> fields, String otherwise) {
    String field = parts.get(part);
    return field == null ? otherwise : fields.getOrDefault(field, "");
  }
}
