package io.egret.ingest.parse;

import io.egret.text.ByteSearch;

/**
 * Tracks the quotes of a CSV line, to tell whether it ends inside a quoted cell. An instance
 * handles a line that is too long to hold, a piece at a time, and tracks it both as the start of a
 * row and as the rest of a quoted cell.
 */
final class CsvQuotes {
  /** How a line ends. */
  enum LineEnd {
    CLOSED,
    IN_QUOTES,
    /** Text follows a closing quote. */
    BROKEN
  }

  private enum State {
    BEFORE_CELL,
    UNQUOTED,
    QUOTED,
    /** At a quote that closes the cell unless another follows. */
    AT_QUOTE,
    AFTER_QUOTES,
    BROKEN
  }

  private final char delimiter;
  private State asNewRow = State.BEFORE_CELL;
  private State asRestOfCell = State.QUOTED;

  CsvQuotes(char delimiter) {
    this.delimiter = delimiter;
  }

  static LineEnd endOf(RawRecord line, char delimiter, boolean startsInQuotes) {
    byte[] text = line.bytes;
    int end = line.firstLineLength;
    State state = startsInQuotes ? State.QUOTED : State.BEFORE_CELL;
    // Most lines have no quote at all.
    boolean hasQuote = ByteSearch.indexOf(text, 0, end, '"') < end;
    return endIn(hasQuote ? after(state, text, 0, end, delimiter) : state);
  }

  /** Takes the next piece of the line. A CR may be the start of its end, so it is left out. */
  void accept(byte[] text, int from, int to) {
    int start = from;
    while (start < to) {
      int end = ByteSearch.indexOf(text, start, to, '\r');
      asNewRow = after(asNewRow, text, start, end, delimiter);
      asRestOfCell = after(asRestOfCell, text, start, end, delimiter);
      start = end + 1;
    }
  }

  LineEnd end(boolean startsInQuotes) {
    return endIn(startsInQuotes ? asRestOfCell : asNewRow);
  }

  private static State after(State before, byte[] text, int from, int to, char delimiter) {
    State state = before;
    int at = from;
    while (at < to && state != State.BROKEN) {
      state = after(state, text[at++], delimiter);
      if (state == State.QUOTED || state == State.UNQUOTED) {
        at = ByteSearch.indexOf(text, at, to, state == State.QUOTED ? '"' : delimiter);
      }
    }
    return state;
  }

  private static State after(State state, int character, char delimiter) {
    if (character == delimiter && state != State.QUOTED && state != State.BROKEN) {
      return State.BEFORE_CELL;
    }
    boolean isQuote = character == '"';
    boolean isPadding = character == ' ' || character == '\t';
    return switch (state) {
      case BEFORE_CELL -> isQuote ? State.QUOTED : isPadding ? state : State.UNQUOTED;
      case QUOTED -> isQuote ? State.AT_QUOTE : state;
      case AT_QUOTE -> isQuote ? State.QUOTED : isPadding ? State.AFTER_QUOTES : State.BROKEN;
      case AFTER_QUOTES -> isPadding ? state : State.BROKEN;
      case UNQUOTED, BROKEN -> state;
    };
  }

  private static LineEnd endIn(State state) {
    return switch (state) {
      case QUOTED -> LineEnd.IN_QUOTES;
      case BROKEN -> LineEnd.BROKEN;
      default -> LineEnd.CLOSED;
    };
  }
}
