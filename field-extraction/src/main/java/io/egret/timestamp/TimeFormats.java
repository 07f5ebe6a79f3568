package io.egret.timestamp;

import static io.egret.timestamp.TimeFormat.Evidence.AMBIGUOUS;
import static io.egret.timestamp.TimeFormat.Evidence.CLEAR;
import static io.egret.timestamp.TimeFormat.Evidence.WEAK;

import io.egret.timestamp.TimeFormat.Evidence;
import java.util.List;
import java.util.stream.Stream;

/**
 * The built-in timestamp formats. Loaders store their names, so a name must never change its
 * meaning.
 */
public final class TimeFormats {
  private static final String FRACTION = "[{.S|,S|:L}]";
  private static final String ZONE = "[[ ]a][X| z[ z]]";
  private static final String CLOCK = "H:{m:s" + FRACTION + "|mm}" + ZONE;

  static final IsoElement ISO =
      new IsoElement(
          TimePattern.compile("yyyy-M-d[{T| |_|, }" + CLOCK + "]", true),
          TimePattern.compile(FRACTION + ZONE, true));

  static final TimeElement CLOCK_ALONE = TimePattern.compile(CLOCK, true);

  public static final TimeFormat ACCESS = of("access", CLEAR, "d/MMM/yyyy[{:| }" + CLOCK + "]");

  /** Year first. Spreadsheets write the same digits with the year last. */
  public static final TimeFormat SPARK = of("spark", AMBIGUOUS, "yy/MM/dd HH:mm:ss[{.|,}S]");

  /** A time of day, whose date comes from the records before it or from the file. */
  public static final TimeFormat TIME_OF_DAY = of("time_of_day", WEAK, "H:mm:ss[{.|,|:}S][[ ]a]");

  public static final TimeFormat EXCEL = new TimeFormat("excel", new SerialDayElement(), WEAK);

  public static final TimeFormat EPOCH = epoch("epoch", EpochElement.BY_LENGTH);

  /** Those that a file is tried against. Of two that read as much of it, the earlier wins. */
  public static final List<TimeFormat> DETECTED =
      List.of(
          new TimeFormat("iso", ISO, CLEAR),
          of("iso_basic", CLEAR, "yyyyMMdd{T| |-|_}{HHmmss[{.|,}S][X]|" + CLOCK + "}"),
          ACCESS,
          of("ctime", CLEAR, "[E ]MMM d " + CLOCK + " yyyy"),
          of("syslog", CLEAR, "[E ]MMM d H:m:s[.S]"),
          of("rfc1123", CLEAR, "[E[,] ]d{ MMM[,] yyyy|-MMM-{yyyy|yy}}[[,] " + CLOCK + "]"),
          of("glog", CLEAR, "{'I'|'W'|'E'|'F'}{yyyyMMdd|MMdd} HH:mm:ss[.S]"),
          of("english", CLEAR, "[E[,] ]MMM d[,] yyyy[[,][ 'at'] " + CLOCK + "]"),
          of("year_first", CLEAR, "yyyy{/M/|.M.}d[{ |-|T}[- ]" + CLOCK + "]"),
          of("dotted", CLEAR, "d.M.{yyyy[[,] " + CLOCK + "]|yy[,] " + CLOCK + "}"),
          of("chinese", CLEAR, "yyyy年M月d日[[ ]{" + CLOCK + "|H{时|時}m分[s秒]}]"),
          of("hadoop", CLEAR, "yyMMdd {HHmmss|H:mm:ss}"),
          of("db2", CLEAR, "yyyy-MM-dd-HH{.mm.ss|:mm:ss}[.S]"),
          of("logcat", CLEAR, "MM-dd HH:mm:ss.S"),
          SPARK,
          of("day_first", AMBIGUOUS, "d{/M/{yyyy|yy}|-M-yyyy}[[,] " + CLOCK + "]"),
          of("month_first", AMBIGUOUS, "M{/d/{yyyy|yy}|-d-yyyy}[[,] " + CLOCK + "]"),
          of("month_day", AMBIGUOUS, "MM{.|/}dd HH:mm:ss[{.|,}S]"),
          of("day_month", AMBIGUOUS, "dd{.MM[.]|/MM} HH:mm:ss[{.|,}S]"),
          EPOCH,
          of("digits", WEAK, "yyyyMMdd[HHmmss]"),
          of("month", WEAK, "yyyy-MM"),
          of("dotted_short", WEAK, "dd.MM.yy"));

  private static final List<TimeFormat> ON_REQUEST =
      List.of(
          epoch("epoch_s", 0),
          epoch("epoch_ms", 3),
          epoch("epoch_us", 6),
          epoch("epoch_ns", 9),
          EXCEL,
          TIME_OF_DAY);

  private TimeFormats() {}

  /**
   * The built-in format of this name, or else that of a pattern in Java's or strftime's letters.
   *
   * @throws IllegalArgumentException saying what is wrong with the pattern
   */
  public static TimeFormat parse(String text) {
    return Stream.concat(DETECTED.stream(), ON_REQUEST.stream())
        .filter(format -> format.name().equalsIgnoreCase(text))
        .findFirst()
        .orElseGet(() -> text.equals("%s") ? parse("epoch_s") : ofUser(text));
  }

  private static TimeFormat ofUser(String text) {
    String pattern = text.contains("%") ? Strftime.translate(text) : text;
    TimeElement element = TimePattern.compile(pattern, false);
    String letters = pattern.replaceAll("'[^']*'", "");
    if (!letters.contains("M") && (letters.contains("d") || !letters.matches(".*[yuY].*"))) {
      throw new IllegalArgumentException(
          "it has no month; write a pattern like dd/MM/yyyy HH:mm, where mm is the minute");
    }
    if (letters.contains("h") && !letters.contains("a")) {
      throw new IllegalArgumentException("hh needs an a for AM or PM; the hour of the day is HH");
    }
    return new TimeFormat(text, element, CLEAR);
  }

  private static TimeFormat of(String name, Evidence evidence, String pattern) {
    return new TimeFormat(name, TimePattern.compile(pattern, true), evidence);
  }

  private static TimeFormat epoch(String name, int unitDigits) {
    return new TimeFormat(name, new EpochElement(unitDigits), WEAK);
  }
}
