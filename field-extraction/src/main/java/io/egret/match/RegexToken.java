package io.egret.match;

/** One piece of a regular expression, as {@link RegexScanner} cuts it. */
sealed interface RegexToken {
  /**
   * Matches one character: a literal, a dot or a class.
   *
   * @param text an expression by itself
   * @param flags the letters of the flags that are on here
   */
  record Atom(String text, String flags) implements RegexToken {}

  /** Matches no character, as {@code ^} and {@code \b} do. */
  record Anchor(String text, String flags) implements RegexToken {}

  /** Applies to the atom, anchor or group before it. */
  record Repeat(int least, int most, boolean lazy) implements RegexToken {
    static final int UNBOUNDED = Integer.MAX_VALUE;
  }

  enum Mark implements RegexToken {
    OPEN_CAPTURE,
    OPEN,
    CLOSE,
    BAR
  }
}
