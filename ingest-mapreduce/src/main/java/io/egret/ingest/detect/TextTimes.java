package io.egret.ingest.detect;

import static io.egret.ingest.parse.WordPosition.isSpace;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.datatype.Datatype;
import io.egret.datatype.DatatypeOption;
import io.egret.ingest.parse.ContinuationLines;
import io.egret.ingest.parse.LineTime;
import io.egret.ingest.parse.Syntax;
import io.egret.ingest.parse.TimeRule;
import io.egret.ingest.parse.WordPosition;
import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeFormat.Evidence;
import io.egret.timestamp.TimeFormats;
import io.egret.timestamp.TimeStarts;
import java.io.IOException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the format and the word position of a text file's timestamps. */
final class TextTimes {
  private static final int SEARCHED_BYTES = 256;

  /** After one of these, a time is a part of a name, such as that of a file. */
  private static final String JOINERS = "._-/";

  /** How many times as many lines a time of day must fit as a full time does, to win. */
  private static final int TIME_OF_DAY_LEAD = 5;

  private static final int TIME_OF_DAY_WORDS = 4;

  private final List<byte[]> lines;
  private final List<TimeFormat> formats;
  private final boolean formatIsGiven;
  private final Map<Map.Entry<WordPosition, TimeFormat>, FormatMatches<WordPosition>> matches =
      new LinkedHashMap<>();
  private final BitSet unindented = new BitSet();
  private final BitSet couldStart = new BitSet();

  /** The lines with a full time near their start, at whatever word. */
  private final BitSet timed = new BitSet();

  private final ParsedTimestamp timestamp = new ParsedTimestamp();

  private TextTimes(List<byte[]> lines, Datatype rules) {
    this.lines = lines;
    this.formats =
        rules
            .get(DatatypeOption.TIME_FORMAT)
            .map(List::of)
            .orElseGet(
                () ->
                    Stream.concat(TimeFormats.DETECTED.stream(), Stream.of(TimeFormats.TIME_OF_DAY))
                        .toList());
    this.formatIsGiven = rules.get(DatatypeOption.TIME_FORMAT).isPresent();
  }

  static @Nullable TimeGuess guess(Sample sample, Syntax untimed, Datatype rules)
      throws IOException {
    return new TextTimes(sample.map(untimed, scanner -> scanner.record().firstLine()), rules)
        .guess();
  }

  private @Nullable TimeGuess guess() {
    LineTime nearStart = new LineTime(null);
    for (int line = 0; line < lines.size(); line++) {
      search(line);
      timed.set(line, nearStart.find(lines.get(line), lines.get(line).length, timestamp));
      unindented.set(line, !isIndented(line));
      couldStart.set(
          line,
          !isIndented(line) && !isIndented(line - 1) && !isIndented(line + 1) && !continues(line));
    }
    int mostDated =
        matches.values().stream()
            .filter(match -> !isTimeOfDay(match) && counts(match))
            .mapToInt(FormatMatches::count)
            .max()
            .orElse(0);
    List<FormatMatches<WordPosition>> ofDay =
        matches.values().stream()
            .filter(
                match ->
                    isTimeOfDay(match)
                        && counts(match)
                        && match.count() > TIME_OF_DAY_LEAD * mostDated)
            .toList();
    List<FormatMatches<WordPosition>> counting =
        ofDay.isEmpty()
            ? matches.values().stream()
                .filter(match -> !isTimeOfDay(match) && counts(match))
                .toList()
            : ofDay;
    int most = counting.stream().mapToInt(FormatMatches::count).max().orElse(0);
    return counting.stream()
        .filter(
            match ->
                10 * match.count() >= 9 * most
                    || (match.location.word() == 0 && match.location.needsClock()))
        .min(
            Comparator.<FormatMatches<WordPosition>, Boolean>comparing(
                    match -> !match.location.needsClock())
                .thenComparing(match -> JOINERS.indexOf(match.location.lead()) >= 0)
                .thenComparingInt(match -> match.location.word())
                .thenComparingInt(match -> -match.count())
                .thenComparingLong(match -> -match.bytesRead))
        .map(
            best ->
                new TimeGuess(
                    TimeRule.inText(best.format, formatIsGiven, best.location),
                    best.tiesAmong(counting),
                    best.hasYear))
        .orElse(null);
  }

  /**
   * Whether a format matches enough lines to be the file's. Normally it must match most lines that
   * could start an event. But a long message has many lines that look like any other, so a full
   * date and time needs fewer matches if it opens the file or several lines. A bare date or number
   * gets no such allowance.
   */
  private boolean counts(FormatMatches<WordPosition> match) {
    boolean isTelling =
        match.location.needsClock()
            && (match.format.evidence() != Evidence.WEAK || isTimeOfDay(match));
    BitSet candidates = (BitSet) (isTelling ? couldStart : unindented).clone();
    candidates.or(match.records);
    int count = match.count();
    int all = candidates.cardinality();
    if (formatIsGiven || 2 * count > all) {
      return true;
    }
    boolean opensFile = match.records.get(0) && (count > 1 || 2 * count == all);
    boolean opensLines = match.location.word() == 0 && (count > 1 ? 10 : 2) * count >= all;
    candidates.or(timed);
    boolean isAmongTimed =
        match.records.intersects(timed) && 2 * timed.cardinality() > candidates.cardinality();
    return isTelling
        && (isTimeOfDay(match)
            ? count > 1 && opensFile && opensLines
            : opensFile || opensLines || isAmongTimed);
  }

  private static boolean isTimeOfDay(FormatMatches<WordPosition> match) {
    return match.format.equals(TimeFormats.TIME_OF_DAY);
  }

  private void search(int line) {
    byte[] text = lines.get(line);
    int word = -1;
    int searchFrom = 0;
    for (int at = 0; at < Math.min(text.length, SEARCHED_BYTES); at++) {
      boolean startsWord = !isSpace(text[at]) && (at == 0 || isSpace(text[at - 1]));
      word += startsWord ? 1 : 0;
      if (at >= searchFrom
          && !isSpace(text[at])
          && (startsWord || !Character.isLetterOrDigit(text[at - 1]))) {
        int position = word == 0 && isIndented(line) ? WordPosition.INDENTED : word;
        searchFrom =
            tryFormats(
                line,
                WordPosition.afterColours(text, at, text.length),
                position,
                startsWord ? 0 : text[at - 1]);
      }
    }
  }

  /** Returns the index after the longest timestamp here, within which no other can start. */
  private int tryFormats(int line, int at, int word, byte lead) {
    byte[] text = lines.get(line);
    if (!formatIsGiven && !TimeStarts.mayStartAt(text, at, text.length)) {
      return at;
    }
    int furthest = at;
    for (TimeFormat format : formats) {
      int end = format.read(text, at, text.length, timestamp);
      if (end != TimeFormat.NO_MATCH
          && (formatIsGiven || isCredible(format, text, at, end, word))) {
        // A list of proxies or a user's name may come before an access log's time.
        boolean floats = lead == '[' && word > 0 && format.equals(TimeFormats.ACCESS);
        WordPosition position =
            new WordPosition(floats ? WordPosition.ANY_WORD : word, lead, timestamp.hasClock());
        FormatMatches<WordPosition> match =
            matches.computeIfAbsent(
                Map.entry(position, format), key -> new FormatMatches<>(position, format));
        match.add(line, timestamp);
        match.bytesRead += end - at;
        furthest = Math.max(furthest, end);
      }
    }
    return furthest;
  }

  /**
   * Whether a match is believable. In text, a number is a time only if it is a recent epoch time
   * that is in the first word or has a fraction.
   */
  private boolean isCredible(TimeFormat format, byte[] text, int from, int to, int word) {
    if (format.evidence() != Evidence.WEAK) {
      return true;
    }
    boolean endsWord = to == text.length || !Character.isLetter(text[to]);
    if (format.equals(TimeFormats.TIME_OF_DAY)) {
      // A hardware address has such parts too.
      return endsWord
          && word < TIME_OF_DAY_WORDS
          && (from == 0 || text[from - 1] != ':')
          && (to == text.length
              || text[to] != ':'
              || to + 1 == text.length
              || isSpace(text[to + 1]));
    }
    boolean hasFraction = new String(text, from, to - from, UTF_8).contains(".");
    return format.equals(TimeFormats.EPOCH)
        && timestamp.isRecentEpoch()
        && endsWord
        && (word == 0 || hasFraction);
  }

  private boolean isIndented(int line) {
    return line >= 0 && line < lines.size() && isSpace(lines.get(line)[0]);
  }

  private boolean continues(int line) {
    byte[] text = lines.get(line);
    return ContinuationLines.continues(text, text.length);
  }
}
