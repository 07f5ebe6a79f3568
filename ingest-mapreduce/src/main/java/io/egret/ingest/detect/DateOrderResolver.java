package io.egret.ingest.detect;

import io.egret.ingest.parse.RecordScanner;
import io.egret.ingest.parse.Syntax;
import io.egret.ingest.parse.TimeFinder;
import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeFormats;
import io.egret.timestamp.TimestampResolver;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * Decides the order of day, month and year in dates such as {@code 03/04/24}, by reading the file
 * until only one candidate format still fits.
 */
final class DateOrderResolver {
  /**
   * If a file with the year last is misread as year first, its days lie years apart, so a short
   * span confirms Spark's format.
   */
  private static final long LONGEST_SPARK_LOG = TimeUnit.DAYS.toMicros(300);

  private static final int SHOWN_CHARACTERS = 60;

  private final Syntax syntax;
  private final ParsedTimestamp timestamp = new ParsedTimestamp();
  private final TimestampResolver resolver = new TimestampResolver(ZoneOffset.UTC, 0, () -> "");
  private List<Candidate> left;
  private String example = "";

  private record Candidate(TimeFormat format, TimeFinder finder, LongSummaryStatistics times) {}

  DateOrderResolver(Syntax syntax, TimeGuess guess) {
    this.syntax = syntax;
    this.left =
        guess.candidates().stream()
            .map(
                format ->
                    new Candidate(
                        format,
                        TimeFinder.of(syntax.withTime(guess.rule().withFormat(format).strictly())),
                        new LongSummaryStatistics()))
            .toList();
  }

  TimeFormat winner(Detection.Pass pass) throws IOException {
    pass.run(
        syntax
            .withTime(null)
            .withGrouping(syntax.shape() == Syntax.Shape.TEXT ? null : syntax.grouping()),
        this::eliminate);
    if (left.size() == 1 || isSparkLog(left.get(0))) {
      return left.get(0).format();
    }
    throw new IOException(
        "its dates can be read in more than one way (%s); give --time-format %s, or a pattern like dd/MM/yyyy"
            .formatted(
                example,
                left.stream()
                    .map(candidate -> candidate.format().name())
                    .collect(Collectors.joining(" or "))));
  }

  private boolean eliminate(RecordScanner scanner) {
    List<Candidate> reading = left.stream().filter(candidate -> reads(candidate, scanner)).toList();
    if (!reading.isEmpty()) {
      left = reading;
      if (example.isEmpty()) {
        String line = scanner.message().lines().findFirst().orElse("");
        example =
            "line "
                + scanner.record().lineNumber()
                + ": "
                + line.substring(0, Math.min(line.length(), SHOWN_CHARACTERS));
      }
    }
    return left.size() > 1;
  }

  private boolean reads(Candidate candidate, RecordScanner scanner) {
    boolean reads = candidate.finder().find(scanner.record(), scanner.fields(), timestamp);
    if (reads) {
      candidate.times().accept(resolver.resolve(timestamp));
    }
    return reads;
  }

  private boolean isSparkLog(Candidate candidate) {
    return candidate.format().equals(TimeFormats.SPARK)
        && syntax.shape() != Syntax.Shape.CSV
        && candidate.times().getMax() - candidate.times().getMin() < LONGEST_SPARK_LOG;
  }
}
