package io.egret.cli;

import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "start", description = "Start the embedded store, unless it is running.")
final class StartCommand extends Subcommand {
  @Override
  boolean run() throws IOException {
    target().embedded().start(err());
    return StatusCommand.print(target().embedded(), out());
  }
}
