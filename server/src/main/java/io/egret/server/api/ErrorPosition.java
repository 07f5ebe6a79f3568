package io.egret.server.api;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The position of an error in its statement. Both numbers start at 1, and a column counts code
 * points.
 */
record ErrorPosition(int line, int column) {
  private static final Pattern LOCATION =
      Pattern.compile("\\(line (\\d{1,9}), column (\\d{1,9})\\)");

  /** A syntax error ends with a line of the statement and, below it, a caret. */
  private static final Pattern EXCERPT = Pattern.compile("(?d)\n.*\n *\\^\\z");

  /**
   * Finds the position in an error message. It takes the last match, since the driver appends it
   * after any text that it quotes from the user.
   */
  static Optional<ErrorPosition> in(String message) {
    return LOCATION
        .matcher(EXCERPT.matcher(message).replaceFirst(""))
        .results()
        .reduce((earlier, later) -> later)
        .map(
            location ->
                new ErrorPosition(
                    Integer.parseInt(location.group(1)), Integer.parseInt(location.group(2))));
  }
}
