package io.egret.cli;

import io.egret.cli.sql.ThinClient;
import io.egret.datatype.BuiltInDatatypes;
import io.egret.sql.Scripts;

/**
 * Does slow set-up on another core, before the main thread needs it. That thread does whatever is
 * left, so nothing depends on this.
 */
final class Preload {
  private Preload() {}

  static void startFor(String subcommand) {
    Thread thread = new Thread(() -> run(subcommand), "egret-preload");
    thread.setDaemon(true);
    thread.start();
  }

  private static void run(String subcommand) {
    // The first search for a missing resource opens every jar.
    ClassLoader.getSystemResource("io/egret/absent");
    if (subcommand.equals("sql")) {
      Scripts.split("SELECT 1");
      ThinClient.preload();
    } else if (subcommand.equals("load")) {
      BuiltInDatatypes.resolve("text");
    }
  }
}
