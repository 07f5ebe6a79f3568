package io.egret.ingest.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.egret.extract.Severity;
import io.egret.text.ByteSearch;
import io.egret.timestamp.ParsedTimestamp;
import io.egret.timestamp.TimeFormat;
import io.egret.timestamp.TimeFormat.Evidence;
import io.egret.timestamp.TimeFormats;
import io.egret.timestamp.TimeStarts;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a full timestamp near the start of a line, in any format, but not one that is merely
 * mentioned in prose. Only what log layouts put first may precede it: a level, bracketed names,
 * addresses and numbers. Not thread-safe.
 */
public final class LineTime {
  private static final int SEARCHED_BYTES = 200;

  /** Other words before the time. Beside a level they may be a thread's name. */
  private static final int PLAIN_WORDS = 1;

  private static final int PLAIN_WORDS_BESIDE_LEVEL = 4;
  private static final String LEADS = "[(<>|,;";
  private static final Pattern TIME_KEY =
      Pattern.compile("(?i)(?:^|[{, ])\"?(?:@?timestamp|time|ts|@?t)\"?(?:=|: ?)\"?");

  private final @Nullable TimeFormat own;
  private final List<TimeFormat> others;
  private final int ownWords;

  /** The rule is that of the line's file. */
  public LineTime(@Nullable TimeRule rule) {
    boolean onlyOwn = rule != null && rule.onlyFormat();
    TimeFormat settled = rule == null ? null : TimeFormats.parse(rule.format());
    this.own =
        settled == null || (settled.evidence() == Evidence.WEAK && !onlyOwn) ? null : settled;
    this.others =
        TimeFormats.DETECTED.stream()
            .filter(format -> !onlyOwn && format.evidence() == Evidence.CLEAR)
            .toList();
    WordPosition position = rule == null ? null : rule.position();
    this.ownWords =
        position == null || position.word() <= 0 ? PLAIN_WORDS : PLAIN_WORDS_BESIDE_LEVEL;
  }

  public boolean find(byte[] text, int end, ParsedTimestamp timestamp) {
    if (end == 0 || ContinuationLines.isIndented(text, end)) {
      return false;
    }
    int searched = Math.min(end, SEARCHED_BYTES);
    int plainWords = 0;
    int depth = 0;
    boolean hasLevel = false;
    for (int at = 0, stop; at < searched && plainWords <= PLAIN_WORDS_BESIDE_LEVEL; at = stop + 1) {
      boolean isPlain = depth == 0;
      for (stop = at; stop < searched && !WordPosition.isSpace(text[stop]); stop++) {
        if ((stop == at || LEADS.indexOf(text[stop - 1]) >= 0)
            && readsAt(text, stop, end, hasLevel ? 0 : plainWords, timestamp)) {
          return !ContinuationLines.continues(text, end);
        }
        depth = Math.max(0, depth + (text[stop] == '[' ? 1 : text[stop] == ']' ? -1 : 0));
        isPlain &= text[stop] != '[' && (text[stop] < '0' || text[stop] > '9');
      }
      if (stop > at && Severity.inText(text, at, stop) != null) {
        hasLevel = true;
      } else if (isPlain && stop > at + 1) {
        // After a label, as in "Date: ...", the time is some other one.
        plainWords += text[stop - 1] == ':' ? PLAIN_WORDS_BESIDE_LEVEL + 1 : 1;
      }
    }
    return findByKey(text, searched, end, timestamp);
  }

  /** Finds the time by its key, for a line of JSON or logfmt in a text file. */
  private boolean findByKey(byte[] text, int searched, int end, ParsedTimestamp timestamp) {
    int equals = ByteSearch.indexOfEither(text, 0, searched, '=', ' ');
    if (text[0] != '{' && (equals == searched || text[equals] != '=')) {
      return false;
    }
    Matcher key = TIME_KEY.matcher(new String(text, 0, searched, ISO_8859_1));
    return key.find()
        && (readsAt(text, key.end(), end, 0, timestamp)
            || (TimeFormats.EPOCH.read(text, key.end(), end, timestamp) != TimeFormat.NO_MATCH
                && timestamp.isRecentEpoch()));
  }

  private boolean readsAt(
      byte[] text, int from, int end, int plainWords, ParsedTimestamp timestamp) {
    int at = WordPosition.afterColours(text, from, end);
    if (own != null && plainWords <= ownWords && reads(own, text, at, end, timestamp)) {
      return true;
    }
    boolean mayStart = at < end && text[at] <= 'Z' && TimeStarts.mayStartAt(text, at, end);
    for (int i = 0; mayStart && plainWords <= PLAIN_WORDS && i < others.size(); i++) {
      if (reads(others.get(i), text, at, end, timestamp)) {
        return true;
      }
    }
    return false;
  }

  private static boolean reads(
      TimeFormat format, byte[] text, int at, int end, ParsedTimestamp timestamp) {
    return format.read(text, at, end, timestamp) != TimeFormat.NO_MATCH && timestamp.hasClock();
  }
}
