package io.egret.ingest.parse;

import io.egret.event.EventLimits;
import io.egret.extract.FieldMap;
import io.egret.ingest.parse.CsvQuotes.LineEnd;
import io.egret.ingest.parse.Syntax.Table;
import io.egret.timestamp.ParsedTimestamp;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Splits input into CSV rows, which may span lines inside quotes. If a quote turns out to be a
 * stray one, only its own line is malformed, and the lines after it are read again as rows.
 *
 * <p>A quote that is still open after 8 MB is a stray one if most lines after it look like rows.
 * Otherwise its row is oversized, and is skipped to where the quote closes.
 */
final class CsvSplitter implements RecordSplitter {
  /** Bounds the lines that are kept in case they must be read again. */
  private static final int MAX_LINES = 100_000;

  private final Lines lines;
  private final Table table;

  private final @Nullable TimeRule time;
  private final RawRecord row = new RawRecord();

  /** The lines of a row whose quote is still open, each with its line end after its first line. */
  private final List<RawRecord> open = new ArrayList<>();

  private final Deque<RawRecord> toReadAgain = new ArrayDeque<>();
  private int openBytes;

  /** The quotes of the oversized lines that may be read again, by offset. */
  private final Map<Long, CsvQuotes> oversized = new HashMap<>();

  private CsvQuotes nextOversized;

  /** The cells in a row. While the columns are being detected, the first row says. */
  private int width;

  CsvSplitter(Input input, Table table, @Nullable TimeRule time) {
    this.lines = new Lines(input);
    this.table = table;

    this.time = time;
    this.width = table.columns().size();
    this.nextOversized = new CsvQuotes(table.delimiter());
    input.onOversized((text, from, to) -> nextOversized.accept(text, from, to));
  }

  @Override
  public @Nullable RawRecord next() throws IOException {
    RawRecord next = nextRow();
    while (next != null
        && next.refusal == null
        && (next.start < table.bodyStart() || isEmpty(next))) {
      next = nextRow();
    }
    if (next != null && width == 0 && next.refusal == null) {
      width = cellsIn(next);
    }
    return next;
  }

  @Override
  public boolean isSkipping() {
    return !open.isEmpty() && open.get(0).refusal != null;
  }

  private @Nullable RawRecord nextRow() throws IOException {
    while (!toReadAgain.isEmpty() || lines.next()) {
      boolean isFresh = toReadAgain.isEmpty();
      RawRecord line = isFresh ? lines.line : toReadAgain.remove();
      if (isFresh) {
        keepQuotesIfOversized(line);
      }
      LineEnd end = endOf(line, !open.isEmpty());
      if (open.isEmpty() && end != LineEnd.IN_QUOTES) {
        line.length = line.firstLineLength;
        return line;
      }
      open.add(isFresh ? copyWithLineEnd(line) : line);
      openBytes += line.length;
      if (end == LineEnd.CLOSED) {
        return joinOpenLines();
      }
      boolean isPastLimit = openBytes > EventLimits.MAX_VALUE_BYTES || open.size() > MAX_LINES;
      if (end == LineEnd.BROKEN || (isPastLimit && openLinesAreMostlyRows())) {
        return giveUpFirstLine();
      }
      if (isPastLimit) {
        dropOpenLines();
      }
    }
    return open.isEmpty() || !lines.hasEnded() ? null : lastRow();
  }

  private boolean openLinesAreMostlyRows() {
    CsvFields parser = new CsvFields(table, null);
    TimeFinder finder = new FieldTime(time == null ? null : time.strictly());
    FieldMap fields = new FieldMap();
    ParsedTimestamp timestamp = new ParsedTimestamp();
    int lead = 0;
    for (RawRecord held : open.subList(1, open.size())) {
      row.beginWith(held);
      row.length = held.firstLineLength;
      if (!isEmpty(row)) {
        fields.clear();
        parser.parse(row, fields);
        lead += cellsIn(row) == width || finder.find(row, fields, timestamp) ? 1 : -1;
      }
    }
    // With no row before it to compare with, a stray quote is the guess that loses nothing.
    return lead > 0 || width == 0;
  }

  /** Replaces the buffered lines with one refused record. The quote stays open. */
  private void dropOpenLines() {
    RawRecord first = open.get(0);
    if (open.size() > MAX_LINES) {
      first.refuse("a row has over " + MAX_LINES + " lines");
    } else {
      first.refuseAsTooLong("");
    }
    first.after = open.get(open.size() - 1).after;
    first.unfinished = open.get(open.size() - 1).unfinished;
    clearOpenLines();
    open.add(first);
    if (toReadAgain.isEmpty()) {
      oversized.clear();
    }
  }

  /** At the file's end, an open quote is a stray one if a whole row has come after it. */
  private RawRecord lastRow() {
    for (RawRecord line : open.subList(1, open.size())) {
      if (cellsIn(line) >= table.columns().size()) {
        return giveUpFirstLine();
      }
    }
    joinOpenLines();
    row.unfinished = true;
    row.malformed = true;
    return row;
  }

  private RawRecord joinOpenLines() {
    RawRecord last = open.get(open.size() - 1);
    last.length = last.firstLineLength;
    row.beginWith(open.get(0));
    for (RawRecord line : open.subList(1, open.size())) {
      if (line.refusal != null) {
        row.refuse(line.refusal);
      } else if (row.refusal == null) {
        row.append(line.bytes, 0, line.length);
      }
    }
    row.after = last.after;
    row.unfinished = last.unfinished;
    clearOpenLines();
    return row;
  }

  private RawRecord giveUpFirstLine() {
    for (int i = open.size() - 1; i > 0; i--) {
      toReadAgain.addFirst(open.get(i));
    }
    RawRecord first = open.get(0);
    first.length = first.firstLineLength;
    first.malformed = true;
    clearOpenLines();
    return first;
  }

  private void clearOpenLines() {
    open.clear();
    openBytes = 0;
  }

  private RawRecord copyWithLineEnd(RawRecord line) {
    RawRecord copy = new RawRecord(line.length + 2);
    copy.beginWith(line);
    lines.appendLineEnd(copy);
    return copy;
  }

  private void keepQuotesIfOversized(RawRecord line) {
    if (line.refusal != null) {
      if (open.isEmpty()) {
        oversized.clear();
      }
      oversized.put(line.start, nextOversized);
      nextOversized = new CsvQuotes(table.delimiter());
    }
  }

  private LineEnd endOf(RawRecord line, boolean startsInQuotes) {
    CsvQuotes quotes = line.refusal == null ? null : oversized.get(line.start);
    return quotes == null
        ? CsvQuotes.endOf(line, table.delimiter(), startsInQuotes)
        : quotes.end(startsInQuotes);
  }

  private int cellsIn(RawRecord line) {
    return CsvFields.cellsOf(line, table.delimiter()).size();
  }

  private boolean isEmpty(RawRecord record) {
    for (int i = 0; i < record.length; i++) {
      byte character = record.bytes[i];
      if (character != table.delimiter() && character != '"' && !WordPosition.isSpace(character)) {
        return false;
      }
    }
    return true;
  }
}
