package io.egret.ingest.parse;

import io.egret.event.EventLimits;
import io.egret.timestamp.ParsedTimestamp;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Splits a container's log into events. Separately for stdout and stderr, it joins the parts of a
 * long line and then the lines of a stack trace. So records may overlap in the file, and are
 * returned in the order in which they end. When no more input is available, each open event is
 * returned as it stands, and is returned again if it grows.
 */
final class EnvelopeSplitter implements RecordSplitter {
  /** The length of {@code 2024-06-04T08:00:00}. */
  private static final int TO_THE_SECOND = 19;

  private static final byte[] LINE_END = {'\n'};

  private static final class Stream {
    RawRecord event = new RawRecord();

    /** Line ends, which belong to the event only if more text follows. */
    final RawRecord gap = new RawRecord();

    boolean isMidLine;
    boolean hasInnerTime;
    boolean handedOut = true;
  }

  private final Lines lines;
  private final EnvelopeLine line;
  private final Map<String, Stream> streams = new TreeMap<>();
  private final BiPredicate<RawRecord, RawRecord> startsEvent = EventStarts.ofAnyText();
  private final LineTime innerTime = new LineTime(null);
  private final ParsedTimestamp timestamp = new ParsedTimestamp();
  private RawRecord spare = new RawRecord();

  EnvelopeSplitter(Lines lines, Syntax.Envelope envelope) {
    this.lines = lines;
    this.line = new EnvelopeLine(envelope);
  }

  @Override
  public @Nullable RawRecord next() throws IOException {
    while (lines.next()) {
      if (!lines.line.isBlank()) {
        line.read(lines.line);
        RawRecord finished =
            add(streams.computeIfAbsent(line.stream(), name -> new Stream()), line.text);
        if (finished != null) {
          return finished;
        }
      }
    }
    for (Stream stream : streams.values()) {
      if (!stream.handedOut) {
        stream.handedOut = true;
        return stream.event;
      }
    }
    return null;
  }

  /** Returns the event that this line shows to be complete, if it has not been handed out. */
  private @Nullable RawRecord add(Stream stream, RawRecord text) {
    RawRecord finished = null;
    if (text.isBlank() && !(stream.isMidLine && text.length > 0)) {
      stream.gap.append(
          text.bytes, 0, stream.gap.length > EventLimits.MAX_VALUE_BYTES ? 0 : text.length);
    } else if (stream.event.length > 0 && (stream.isMidLine || continues(stream, text))) {
      boolean isFirstLine =
          stream.isMidLine && !stream.event.hasSeveralLines() && stream.gap.length == 0;
      stream.event.extend(stream.gap, text);
      stream.event.firstLineLength =
          isFirstLine ? stream.event.length : stream.event.firstLineLength;
      stream.event.grown |= stream.handedOut;
      stream.handedOut = false;
      stream.gap.length = 0;
    } else {
      RawRecord before = stream.event;
      finished = stream.handedOut ? null : before;
      stream.event = spare;
      spare = before;
      stream.event.beginWith(text);
      stream.hasInnerTime =
          !text.isOneObject() && innerTime.find(text.bytes, text.length, timestamp);
      stream.handedOut = false;
      stream.gap.length = 0;
    }
    stream.isMidLine = line.isPartial && stream.gap.length == 0;
    stream.gap.append(
        LINE_END, 0, line.isPartial || stream.gap.length > EventLimits.MAX_VALUE_BYTES ? 0 : 1);
    return finished;
  }

  /**
   * Beside known traces, a line without a time continues one that has a time and came in the same
   * second.
   */
  private boolean continues(Stream stream, RawRecord text) {
    String began = stream.event.envelopeTime;
    return !startsEvent.test(stream.event, text)
        || (stream.hasInnerTime
            && began != null
            && text.envelopeTime != null
            && began.regionMatches(0, text.envelopeTime, 0, TO_THE_SECOND)
            && !text.isOneObject()
            && !innerTime.find(text.bytes, text.length, timestamp));
  }
}
