package io.egret.cli;

import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "stop", description = "Stop the embedded store.")
final class StopCommand extends Subcommand {
  @Override
  boolean run() throws IOException {
    err().println(target().embedded().stop() ? "Stopped." : "The store is not running.");
    return true;
  }
}
