package io.egret.ingest.detect;

import static java.util.Objects.requireNonNull;

import io.egret.datatype.Datatype;
import io.egret.datatype.DatatypeOption;
import io.egret.ingest.parse.RecordScanner;
import io.egret.ingest.parse.Syntax;
import io.egret.ingest.parse.TimeNames;
import io.egret.ingest.parse.TimeParts.Part;
import io.egret.ingest.parse.TimeRule;
import io.egret.ingest.parse.ValueReader;
import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeFormat.Evidence;
import io.egret.timestamp.TimeFormats;
import io.egret.value.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the field that holds the time in records with fields, and its format. */
final class FieldTimes {
  private static final int NAMES_IN_A_MESSAGE = 20;

  /** Bounds the memory, since a sample of one long line may have millions of fields. */
  private static final int MAX_SAMPLED_FIELDS = 200_000;

  /** A spreadsheet's numbers for 1990 and 2060. */
  private static final int FIRST_DAY_NUMBER = 32_874;

  private static final int LAST_DAY_NUMBER = 58_441;
  private static final Pattern DURATION =
      Pattern.compile("(?i)dur|dauer|elapsed|length|pace|took|hours");

  private final Map<String, Map<Part, String>> clocks = new HashMap<>();
  private final List<Map<String, String>> records;
  private final List<TimeFormat> formats;
  private final boolean formatIsGiven;
  private final List<String> names;
  private final Map<Map.Entry<String, TimeFormat>, FormatMatches<String>> matches =
      new LinkedHashMap<>();
  private final ValueReader reader = new ValueReader();
  private final ParsedTimestamp timestamp = new ParsedTimestamp();

  private FieldTimes(List<Map<String, String>> records, Datatype rules) {
    this.records = records;
    this.formats = FormatMatches.formatsToTry(rules);
    this.formatIsGiven = rules.get(DatatypeOption.TIME_FORMAT).isPresent();
    this.names = records.stream().flatMap(fields -> fields.keySet().stream()).distinct().toList();
  }

  static @Nullable TimeGuess guess(Sample sample, Syntax untimed, Datatype rules)
      throws IOException {
    List<Map<String, String>> records = sample.scan(untimed, FieldTimes::acceptedRecords);
    if (records.isEmpty()) {
      return null;
    }
    FieldTimes times = new FieldTimes(records, rules);
    Optional<String> given = rules.get(DatatypeOption.TIME_FIELD);
    return given.isPresent() ? times.guessIn(given.get()) : times.guess(null);
  }

  private static List<Map<String, String>> acceptedRecords(RecordScanner scanner)
      throws IOException {
    List<Map<String, String>> records = new ArrayList<>();
    int fields = 0;
    while (records.size() < Sample.MAX_RECORDS && fields < MAX_SAMPLED_FIELDS && scanner.next()) {
      if (scanner.record().refusal() == null && !scanner.fields().isEmpty()) {
        records.add(new LinkedHashMap<>(scanner.fields()));
        fields += scanner.fields().size();
      }
    }
    return records;
  }

  private @Nullable TimeGuess guessIn(String given) throws IOException {
    String field =
        names.contains(given)
            ? given
            : names.stream().filter(given::equalsIgnoreCase).findFirst().orElse(null);
    if (field == null) {
      throw new IOException(
          "its first records have no field '%s' for --time-field; they have %s"
              .formatted(given, names.stream().limit(NAMES_IN_A_MESSAGE).toList()));
    }
    TimeGuess guess = guess(field);
    if (guess == null && !formatIsGiven) {
      throw new IOException(
          "the field '" + field + "' does not read as a time; give --time-format");
    }
    return guess;
  }

  private @Nullable TimeGuess guess(@Nullable String onlyField) {
    for (int record = 0; record < records.size(); record++) {
      for (Map.Entry<String, String> field : records.get(record).entrySet()) {
        if ((onlyField == null || onlyField.equals(field.getKey()))
            && reader.load(field.getValue())) {
          tryFormats(record, field.getKey(), onlyField != null);
        }
      }
    }
    FormatMatches<String> best =
        matches.values().stream()
            .filter(match -> onlyField != null || isUsual(match.location) || mayBeTheTime(match))
            .min(
                Comparator.<FormatMatches<String>, Boolean>comparing(match -> !isMajority(match))
                    .thenComparingInt(
                        match ->
                            isWeak(match.format) && !TimeNames.namesATime(match.location)
                                ? Integer.MAX_VALUE
                                : TimeNames.tier(match.location))
                    .thenComparing(match -> !match.hasClock && clockFor(match.location).isEmpty())
                    .thenComparingInt(
                        match ->
                            isUsual(match.location)
                                ? TimeNames.rank(match.location)
                                : Integer.MAX_VALUE)
                    .thenComparing(match -> !isUsual(match.location) && isWeak(match.format))
                    .thenComparingLong(
                        match ->
                            match.location.chars().filter(character -> character == '.').count())
                    .thenComparingInt(match -> names.indexOf(match.location))
                    .thenComparingInt(match -> -match.count()))
            .orElse(null);
    if (onlyField == null
        && !formatIsGiven
        && (best == null
            || TimeNames.tier(best.location) > 1
            || !isMajority(best)
            || (isWeak(best.format) && !TimeNames.namesATime(best.location)))) {
      Optional<TimeGuess> other = inSeveralColumns().or(this::inDayNumbers);
      if (other.isPresent()) {
        return other.get();
      }
    }
    if (best == null) {
      return onlyField == null || formatIsGiven
          ? null
          : inDayNumbers().filter(guess -> onlyField.equals(guess.rule().field())).orElse(null);
    }
    return new TimeGuess(
        TimeRule.inFields(
            best.format,
            formatIsGiven,
            best.location,
            onlyField != null,
            best.hasClock ? Map.of() : clockFor(best.location)),
        best.tiesAmong(matches.values()),
        best.hasYear);
  }

  /**
   * Whether a field may be the event's time. A bare number must be named like a time, or else come
   * first or ascend and not be named like an amount.
   */
  private boolean mayBeTheTime(FormatMatches<String> match) {
    if (TimeNames.isNeverTheTime(match.location)) {
      return false;
    }
    return !isWeak(match.format)
        || formatIsGiven
        || (isMajority(match)
            && (TimeNames.namesATime(match.location)
                || (!TimeNames.namesAnAmount(match.location)
                    && (names.indexOf(match.location) == 0 || ascends(match.location)))));
  }

  private boolean ascends(String field) {
    List<String> values =
        records.stream().flatMap(fields -> Stream.ofNullable(fields.get(field))).toList();
    return values.size() > 2
        && values.equals(values.stream().sorted().toList())
        && !values.get(0).equals(values.get(values.size() - 1));
  }

  private Optional<TimeGuess> inSeveralColumns() {
    Map<Part, String> parts = new EnumMap<>(Part.class);
    if (!addPart(Part.YEAR, parts)
        || !(addPart(Part.MONTH, parts) || addPart(Part.DAY_OF_YEAR, parts))) {
      return Optional.empty();
    }
    Part day = parts.containsKey(Part.MONTH) ? Part.DAY : Part.DAY_OF_YEAR;
    if (addPart(day, parts)) {
      addClock(requireNonNull(parts.get(day)), parts);
    }
    TimeFormat iso = TimeFormats.parse("iso");
    return Optional.of(
        new TimeGuess(TimeRule.inFields(iso, false, null, false, parts), List.of(iso), true));
  }

  private Optional<TimeGuess> inDayNumbers() {
    return names.stream()
        .filter(name -> TimeNames.namesATime(name) && !TimeNames.isNeverTheTime(name))
        .filter(
            name ->
                mostly(name, FieldTimes::isDayNumber)
                    && records.stream()
                        .map(fields -> fields.get(name))
                        .allMatch(value -> isDayNumber(value) || Values.number(value) == null))
        .findFirst()
        .map(
            name ->
                new TimeGuess(
                    TimeRule.inFields(TimeFormats.EXCEL, false, name, false, Map.of()),
                    List.of(TimeFormats.EXCEL),
                    true));
  }

  private static boolean isDayNumber(@Nullable String value) {
    Number day = Values.number(value);
    return day != null
        && day.doubleValue() >= FIRST_DAY_NUMBER
        && day.doubleValue() < LAST_DAY_NUMBER;
  }

  /** The fields that hold the time of day for a date in this one. */
  private Map<Part, String> clockFor(String date) {
    return clocks.computeIfAbsent(
        date,
        any -> {
          Map<Part, String> parts = new EnumMap<>(Part.class);
          addClock(date, parts);
          return parts;
        });
  }

  /**
   * Finds the time-of-day columns for a date. A value such as 08:30 must follow the date or be
   * named like a time, since elsewhere it may be a duration.
   */
  private void addClock(String date, Map<Part, String> parts) {
    int position = names.indexOf(date);
    IntStream.range(0, names.size())
        .boxed()
        .sorted(
            Comparator.comparingInt(
                other -> other > position ? other - position : names.size() + position - other))
        .filter(
            other ->
                TimeNames.namesATime(names.get(other))
                    || Part.HOUR.isNamed(names.get(other))
                    || (other == position + 1 && !DURATION.matcher(names.get(other)).find()))
        .map(names::get)
        .filter(name -> mostly(name, Part.CLOCK::takes))
        .findFirst()
        .ifPresent(name -> parts.put(Part.CLOCK, name));
    if (!parts.containsKey(Part.CLOCK)
        && addPart(Part.HOUR, parts)
        && addPart(Part.MINUTE, parts)) {
      addPart(Part.SECOND, parts);
    }
  }

  private boolean addPart(Part part, Map<Part, String> parts) {
    names.stream()
        .filter(
            name -> part.isNamed(name) && !parts.containsValue(name) && mostly(name, part::takes))
        .findFirst()
        .ifPresent(name -> parts.put(part, name));
    return parts.containsKey(part);
  }

  private boolean mostly(String field, Predicate<@Nullable String> test) {
    return 2 * records.stream().filter(fields -> test.test(fields.get(field))).count()
        > records.size();
  }

  private void tryFormats(int record, String name, boolean isNamed) {
    for (TimeFormat format : formats) {
      if (reader.reads(format, timestamp)
          && (isNamed || formatIsGiven || isUsual(name) || isCredible(format))) {
        matches
            .computeIfAbsent(Map.entry(name, format), key -> new FormatMatches<>(name, format))
            .add(record, timestamp);
      }
    }
  }

  private boolean isCredible(TimeFormat format) {
    return !isWeak(format)
        || (format.equals(TimeFormats.EPOCH)
            ? timestamp.isRecentEpoch()
            : timestamp.isRecentYear());
  }

  private boolean isMajority(FormatMatches<String> match) {
    return 2 * match.count() > records.size();
  }

  private static boolean isUsual(String name) {
    return TimeNames.rank(name) >= 0;
  }

  private static boolean isWeak(TimeFormat format) {
    return format.evidence() == Evidence.WEAK;
  }
}
