package io.egret.cli;

/** Tells a person at a terminal from a pipe or a file. */
final class Terminal {
  private Terminal() {}

  /** Whether both standard input and standard output are one. */
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal is not in Java 17.
  static boolean isPresent() {
    return System.console() != null;
  }
}
