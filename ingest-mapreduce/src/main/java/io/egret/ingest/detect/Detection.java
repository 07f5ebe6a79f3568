package io.egret.ingest.detect;

import static java.util.Objects.requireNonNull;

import io.egret.ingest.parse.NumberColumns;
import io.egret.ingest.parse.RecordScanner;
import io.egret.ingest.parse.Syntax;
import io.egret.ingest.parse.TimeFinder;
import io.egret.ingest.parse.TimeRule;
import io.egret.time.Micros;
import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimestampResolver;
import io.egret.timestamp.YearTracker;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What was detected from a file's sample. The year, the order of day and month, and the decimal
 * mark may still need a pass over the whole file, which {@link #settle} makes.
 */
public final class Detection {
  /** How far a log's clock may run ahead of the file system's. */
  private static final long SLACK_SECONDS = 300;

  private final Syntax syntax;
  private final String datatype;
  private final byte[] firstEvent;
  private final @Nullable TimeGuess guess;
  private final @Nullable NumberEvidence numbers;
  private final List<String> warnings;

  /** One reading of a file from its start. */
  public interface Pass {
    /** Shows the visitor each record until it says to stop. */
    void run(Syntax syntax, Visitor visitor) throws IOException;
  }

  /** Looks at a record, and says whether to go on. */
  public interface Visitor {
    boolean visit(RecordScanner scanner);

    /** Visits until it is told to stop, and says whether it came to the end. */
    default boolean visitAll(RecordScanner scanner) throws IOException {
      while (scanner.next()) {
        if (!visit(scanner)) {
          return false;
        }
      }
      return true;
    }
  }

  Detection(
      Syntax syntax,
      String datatype,
      byte[] firstEvent,
      @Nullable TimeGuess guess,
      @Nullable NumberEvidence numbers,
      List<String> warnings) {
    this.numbers = numbers;
    this.syntax = syntax;
    this.datatype = datatype;
    this.firstEvent = firstEvent;
    this.guess = guess;
    this.warnings = List.copyOf(warnings);
  }

  /** The syntax so far. It can split records, but its time rule is not final. */
  public Syntax draft() {
    return syntax;
  }

  /** The name of the built-in datatype that fits. */
  public String datatype() {
    return datatype;
  }

  /** The first line of the first event, which the stream id hashes. */
  public byte[] firstEvent() {
    return firstEvent.clone();
  }

  /** For a file that is read by this syntax. */
  public List<String> warnings(Syntax settled) {
    List<String> all = new ArrayList<>(warnings);
    NumberColumns written = settled.table() == null ? null : settled.table().numbers();
    for (String column : written == null ? List.<String>of() : written.ambiguous()) {
      boolean hasPoint = requireNonNull(written).marksOf(List.of(column))[0] == '.';
      all.add(
          ("the numbers of '%s' are ambiguous, since a mark before three digits may group thousands. They are read with a decimal %s;"
                  + " give --decimal point or --decimal comma")
              .formatted(column, hasPoint ? "point" : "comma"));
    }
    return all;
  }

  public boolean hasTimes() {
    return guess != null;
  }

  /**
   * Whether this syntax should replace the one that was detected when the file was shorter: it must
   * correct it and lose nothing.
   */
  public boolean improvesOn(Syntax earlier) {
    TimeRule before = earlier.time();
    if (earlier.grouping() == null) {
      // What release 1 has loaded keeps its rules, unless it had only a banner.
      return before == null && guess != null && guess.hasDate();
    }
    if (syntax.shape() != earlier.shape() || syntax.envelope() != earlier.envelope()) {
      return syntax.shape() != Syntax.Shape.TEXT || syntax.envelope() != null;
    }
    if (!Objects.equals(syntax.table(), earlier.table())) {
      return hasTimes() || before == null;
    }
    return guess != null && (before == null || !guess.admits(before));
  }

  /**
   * Returns the final syntax. The file is read only if the sample left something undecided.
   *
   * @param modified the time by which a file without years ends, unless its first year is given
   * @throws IOException if the file leaves open which of day and month comes first
   */
  public Syntax settle(Pass pass, long modified, OptionalInt firstYear) throws IOException {
    Syntax settled = settleNumbers(pass);
    if (guess == null) {
      return settled;
    }
    TimeRule rule = guess.rule();
    if (guess.candidates().size() > 1) {
      rule = rule.withFormat(new DateOrderResolver(syntax, guess).winner(pass));
    }
    if (!guess.hasDate()) {
      rule = rule.withFirstDay(guessDay(pass, modified));
    } else if (!guess.hasYear()) {
      rule =
          rule.withFirstYear(
              firstYear.isPresent()
                  ? firstYear.getAsInt()
                  : guessYear(syntax.withTime(rule), pass, modified));
    }
    return settled.withTime(rule);
  }

  /** The time of the first record that has one, for a banner before it. */
  public static long firstTime(Syntax settled, Pass pass, long otherwise) throws IOException {
    long[] first = {TimestampResolver.NO_TIME};
    if (settled.time() != null) {
      TimeFinder finder = TimeFinder.of(settled);
      TimestampResolver resolver = settled.timestampResolver(() -> "");
      ParsedTimestamp timestamp = new ParsedTimestamp();
      pass.run(
          settled,
          scanner -> {
            first[0] =
                finder.find(scanner.record(), scanner.fields(), timestamp)
                    ? resolver.resolve(timestamp)
                    : TimestampResolver.NO_TIME;
            return first[0] == TimestampResolver.NO_TIME;
          });
    }
    return first[0] == TimestampResolver.NO_TIME ? otherwise : first[0];
  }

  /** Decides ambiguous decimal marks by reading further, if the sample could not. */
  private Syntax settleNumbers(Pass pass) throws IOException {
    Syntax.Table table = syntax.table();
    NumberEvidence evidence = numbers;
    if (table == null || evidence == null || evidence.decide().ambiguous().isEmpty()) {
      return syntax;
    }
    long[] rows = {0};
    pass.run(
        syntax.withTable(table.withNumbers(null)),
        scanner -> {
          evidence.add(scanner.fields());
          return ++rows[0] % Sample.MAX_RECORDS != 0 || !evidence.decide().ambiguous().isEmpty();
        });
    return syntax.withTable(table.withNumbers(evidence.decide()));
  }

  /**
   * Dates a file that has only times of day: the latest first day that puts its last time no later
   * than its modification time.
   */
  private long guessDay(Pass pass, long modified) throws IOException {
    TimeFinder finder = TimeFinder.of(syntax);
    ParsedTimestamp timestamp = new ParsedTimestamp();
    TimestampResolver resolver = new TimestampResolver(ZoneOffset.UTC, 0, () -> "");
    resolver.startOn(0);
    long[] last = {0};
    pass.run(
        syntax,
        scanner -> {
          if (finder.find(scanner.record(), scanner.fields(), timestamp) && !timestamp.hasDate()) {
            last[0] = resolver.resolve(timestamp);
          }
          return true;
        });
    long offset =
        ZoneId.of(syntax.zone()).getRules().getOffset(Micros.toInstant(modified)).getTotalSeconds();
    return Math.floorDiv(
        modified + (offset + SLACK_SECONDS) * Micros.PER_SECOND - last[0], Micros.PER_DAY);
  }

  private static int guessYear(Syntax syntax, Pass pass, long modified) throws IOException {
    TimeFinder finder = TimeFinder.of(syntax);
    ParsedTimestamp timestamp = new ParsedTimestamp();
    YearTracker years = new YearTracker();
    pass.run(
        syntax,
        scanner -> {
          if (finder.find(scanner.record(), scanner.fields(), timestamp)
              && timestamp.hasDate()
              && !timestamp.hasYear()) {
            years.advance(timestamp);
          }
          return true;
        });
    return years.firstYear(modified, ZoneId.of(syntax.zone()));
  }
}
