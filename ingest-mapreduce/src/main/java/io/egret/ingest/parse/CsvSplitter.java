package io.egret.ingest.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.event.EventLimits;
import io.egret.extract.Cells;
import io.egret.ingest.parse.Syntax.Table;
import io.egret.text.ByteSearch;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts out CSV rows, which run on over line ends inside quotes. Where a quote turns out to be a
 * stray one, only its own line is given up as malformed, and the lines after it are rows again.
 */
final class CsvSplitter implements Splitter {
  /** Bounds the lines that are kept in case they must be read again. */
  private static final int MAX_LINES = 100_000;

  private final Lines lines;
  private final Table table;
  private final byte[] header;
  private final RawRecord row = new RawRecord();

  /** The lines of a row whose quote is still open, each with its line end after its first line. */
  private final List<RawRecord> open = new ArrayList<>();

  private final Deque<RawRecord> toReadAgain = new ArrayDeque<>();
  private int openBytes;

  private enum LineEnd {
    CLOSED,
    IN_QUOTES,
    /** Text follows a closing quote. */
    BROKEN
  }

  CsvSplitter(Lines lines, Table table) {
    this.lines = lines;
    this.table = table;
    this.header = table.header().getBytes(UTF_8);
  }

  @Override
  public @Nullable RawRecord next() throws IOException {
    RawRecord next = nextRow();
    while (next != null && (next.start < table.bodyStart() || isEmpty(next) || isHeader(next))) {
      next = nextRow();
    }
    return next;
  }

  private @Nullable RawRecord nextRow() throws IOException {
    while (!toReadAgain.isEmpty() || lines.next()) {
      boolean isFresh = toReadAgain.isEmpty();
      RawRecord line = isFresh ? lines.line : toReadAgain.remove();
      LineEnd end = endOf(line, !open.isEmpty());
      if (open.isEmpty() && end != LineEnd.IN_QUOTES) {
        line.length = line.firstLineLength;
        return line;
      }
      open.add(isFresh ? copyWithLineEnd(line) : line);
      openBytes += line.length;
      if (end == LineEnd.BROKEN
          || openBytes > EventLimits.MAX_VALUE_BYTES
          || open.size() > MAX_LINES) {
        return giveUpFirstLine();
      }
      if (end == LineEnd.CLOSED) {
        return joinOpenLines();
      }
    }
    return open.isEmpty() || !lines.hasEnded() ? null : lastRow();
  }

  /** At the file's end, an open quote is a stray one if a whole row has come after it. */
  private RawRecord lastRow() {
    List<String> cells = new ArrayList<>();
    for (RawRecord line : open.subList(1, open.size())) {
      CsvFields.cut(line, table.delimiter(), cells);
      if (cells.size() >= table.columns().size()) {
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
    open.subList(1, open.size()).forEach(line -> row.append(line.bytes, 0, line.length));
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
    RawRecord copy = new RawRecord();
    copy.beginWith(line);
    lines.appendLineEnd(copy);
    return copy;
  }

  private LineEnd endOf(RawRecord line, boolean startsInQuotes) {
    byte[] text = line.bytes;
    int end = line.firstLineLength;
    char delimiter = table.delimiter();
    int at = 0;
    for (boolean continues = startsInQuotes; at <= end; at++, continues = false) {
      at = Cells.afterPadding(text, at, end, delimiter);
      if (continues || (at < end && text[at] == '"')) {
        int closer = Cells.closingQuote(text, continues ? at : at + 1, end);
        if (closer == end) {
          return LineEnd.IN_QUOTES;
        }
        at = Cells.afterPadding(text, closer + 1, end, delimiter);
        if (at < end && text[at] != delimiter) {
          return LineEnd.BROKEN;
        }
      }
      at = ByteSearch.indexOf(text, at, end, delimiter);
    }
    return LineEnd.CLOSED;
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

  private boolean isHeader(RawRecord record) {
    return Arrays.equals(record.bytes, 0, record.length, header, 0, header.length);
  }
}
