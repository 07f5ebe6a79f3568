package io.egret.ingest.parse;

import com.google.re2j.Pattern;
import io.egret.timestamp.ParsedTimestamp;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Builds the predicates that say whether a line starts a new event. Each takes the event so far,
 * and the next line.
 */
final class EventStarts {
  private EventStarts() {}

  /** The predicate for a syntax, or null if every line starts an event. */
  static @Nullable BiPredicate<RawRecord, RawRecord> of(Syntax syntax) {
    Syntax.Grouping grouping = syntax.grouping();
    BiPredicate<RawRecord, RawRecord> starts = withoutHeading(syntax, grouping);
    if (starts == null || grouping == null || grouping.heading() == null) {
      return starts;
    }
    Pattern heading = Pattern.compile(grouping.heading());
    return starts.and(
        (event, line) -> event.hasSeveralLines() || !finds(heading, event) || finds(heading, line));
  }

  /**
   * The predicate for lines that may have no time, as in a container's log or between lines of
   * JSON.
   */
  static BiPredicate<RawRecord, RawRecord> ofAnyText() {
    LineTime time = new LineTime(null);
    ParsedTimestamp timestamp = new ParsedTimestamp();
    return (event, line) ->
        event.isOneObject()
            || line.isOneObject()
            || !ContinuationLines.continues(event, line)
            || time.find(line.bytes, line.length, timestamp);
  }

  private static @Nullable BiPredicate<RawRecord, RawRecord> withoutHeading(
      Syntax syntax, Syntax.@Nullable Grouping grouping) {
    if (syntax.firstLine() != null) {
      Pattern firstLine = Pattern.compile(syntax.firstLine());
      return (event, line) -> finds(firstLine, line);
    }
    if (syntax.time() == null || syntax.shape() == Syntax.Shape.JSON_LINES) {
      return grouping != null && grouping.joinsTraces() ? ofAnyText() : null;
    }
    TimeFinder finder = TimeFinder.of(syntax);
    boolean isText = syntax.shape() == Syntax.Shape.TEXT;
    return (event, line) -> {
      if (syntax.shape() == Syntax.Shape.LOGFMT && LogfmtFields.startsWithPair(line)) {
        return true;
      }
      boolean hasTime = finder.find(line, Map.of(), line.timestamp);
      // Only text can reuse this timestamp. In other shapes a field's time takes precedence.
      line.hasTimestamp = hasTime && isText;
      return hasTime || (grouping != null && ContinuationLines.hasPriority(line));
    };
  }

  private static boolean finds(Pattern pattern, RawRecord line) {
    return pattern.matcher(line.text(0, line.length)).find();
  }
}
