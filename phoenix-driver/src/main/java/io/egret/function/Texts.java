package io.egret.function;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hbase.util.Bytes;

/** Values as text, and times from text. */
public final class Texts {
  private static final int DATE_LENGTH = "2024-06-04".length();
  private static final DateTimeFormatter ISO_TIME =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendLiteral('T')
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .optionalEnd()
          .appendPattern("[ ][XXXXX][XXXX][X]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private Texts() {}

  /** Numbers of ordinary size have no exponent, and times are ISO 8601 with the zone's offset. */
  public static String of(Object value, ZoneId zone) {
    if (value instanceof Instant time) {
      return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atZone(zone));
    }
    if (value instanceof Double number && Math.abs(number) >= 1e-9 && Math.abs(number) < 1e21) {
      BigDecimal digits = BigDecimal.valueOf(number).stripTrailingZeros();
      return digits.setScale(Math.max(1, digits.scale())).toPlainString();
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value instanceof byte[] bytes ? Bytes.toHex(bytes) : value.toString();
  }

  /** Reads an ISO date with an optional time and offset. */
  public static Optional<Instant> toTime(String text, ZoneId zone) {

    StringBuilder iso = new StringBuilder(text.strip());
    if (iso.length() > DATE_LENGTH && iso.charAt(DATE_LENGTH) == ' ') {
      iso.setCharAt(DATE_LENGTH, 'T');
    }
    try {
      TemporalAccessor parsed = ISO_TIME.parse(iso);
      LocalTime time =
          Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
      ZoneId offset = Objects.requireNonNullElse(parsed.query(TemporalQueries.offset()), zone);
      return Optional.of(
          LocalDate.from(parsed)
              .atTime(time)
              .atZone(offset)
              .toInstant()
              .truncatedTo(ChronoUnit.MICROS));
    } catch (DateTimeException notATime) {
      return Optional.empty();
    }
  }

  public static Optional<Boolean> toBoolean(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "1" -> Optional.of(true);
      case "false", "0" -> Optional.of(false);
      default -> Optional.empty();
    };
  }
}
