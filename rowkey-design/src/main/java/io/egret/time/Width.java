package io.egret.time;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A positive length of time as a user writes it: {@code 5m}, {@code 1mo}. */
public record Width(long count, Unit unit) {
  private static final Pattern TEXT = Pattern.compile("\\s*(\\d{1,18})\\s*([A-Za-z]+)\\s*");
  private static final long DAY = 86_400 * Micros.PER_SECOND;
  private static final long LONGEST = 10_000 * Unit.YEAR.micros;

  /** The units, each with its symbol. */
  public enum Unit {
    MICROSECOND("us", 1),
    MILLISECOND("ms", 1_000),
    SECOND("s", Micros.PER_SECOND),
    MINUTE("m", 60 * Micros.PER_SECOND),
    HOUR("h", 3_600 * Micros.PER_SECOND),
    DAY("d", Width.DAY),
    WEEK("w", 7 * Width.DAY),
    MONTH("mo", 31 * Width.DAY),
    YEAR("y", 366 * Width.DAY);

    private final String symbol;
    private final long micros;

    Unit(String symbol, long micros) {
      this.symbol = symbol;
      this.micros = micros;
    }

    public static Unit of(String symbol) {
      return Arrays.stream(values())
          .filter(unit -> unit.symbol.equals(symbol.toLowerCase(Locale.ROOT)))
          .findFirst()
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      "'" + symbol + "' is no unit of time; use us, ms, s, m, h, d, w, mo or y"));
    }
  }

  public Width {
    if (count <= 0 || count > LONGEST / unit.micros) {
      throw new IllegalArgumentException(
          "A width must be above zero and at most 10,000 years, such as 5m; found "
              + count
              + unit.symbol);
    }
  }

  public static Width parse(String text) {
    Matcher matcher = TEXT.matcher(text);
    if (!matcher.matches()) {
      throw new IllegalArgumentException("'" + text + "' is no width; write one like 5m or 1d");
    }
    return new Width(Long.parseLong(matcher.group(1)), Unit.of(matcher.group(2)));
  }

  /** The length in microseconds, with days of 24 hours, and months and years at their longest. */
  public long nominalMicros() {
    return count * unit.micros;
  }

  @Override
  public String toString() {
    return count + unit.symbol;
  }
}
