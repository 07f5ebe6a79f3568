package io.egret.cli;

import io.egret.datatype.BuiltInDatatypes;

/**
 * Starts slow set-up on another core, before the main thread needs it. That thread does whatever is
 * left, so nothing waits for this or depends on it.
 */
final class Preload {
  private Preload() {}

  /** The first search for a missing resource opens every jar, which takes a tenth of a second. */
  static void jars() {
    start(() -> ClassLoader.getSystemResource("io/egret/absent"));
  }

  /** Compiles the patterns by which a load detects a file's datatype. */
  static void datatypes() {
    start(() -> BuiltInDatatypes.resolve("text"));
  }

  private static void start(Runnable work) {
    Thread thread = new Thread(work, "egret-preload");
    thread.setDaemon(true);
    thread.start();
  }
}
