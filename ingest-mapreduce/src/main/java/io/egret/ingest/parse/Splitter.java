package io.egret.ingest.parse;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Cuts input into records, leaving out the blank ones. */
interface Splitter {
  /** The next record, good until the next call, or null when the input has run dry. */
  @Nullable RawRecord next() throws IOException;

  static Splitter perLine(Lines lines) {
    return () -> {
      while (lines.next()) {
        if (!lines.line.isBlank()) {
          return lines.line;
        }
      }
      return null;
    };
  }
}
