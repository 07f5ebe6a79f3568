package io.egret.timestamp;

/** Reads one piece of a timestamp from UTF-8, without allocating. */
interface TimeElement {
  int NO_MATCH = -1;

  /** Returns the index after the piece, or {@link #NO_MATCH}. */
  int read(byte[] text, int at, int end, ParsedTimestamp timestamp);
}
