package io.egret.cli;

import io.egret.cli.serve.Endpoints;
import io.egret.cli.users.UserFile;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "start", description = "Start the embedded store, unless it is running.")
final class StartCommand extends Subcommand {
  @Option(
      names = "--listen",
      paramLabel = "ADDRESS",
      description =
          "Where the query server and HTTP ingest listen (default: 127.0.0.1). Any other needs a user.")
  private @Nullable String listen;

  @Override
  boolean run() throws IOException {
    Endpoints wanted = listen == null ? Endpoints.DEFAULT : Endpoints.DEFAULT.on(listen);
    wanted.requireLogin(new UserFile(target().dataFolder().root()));
    String host = target().embedded().start(err(), wanted.host()).endpoints().host();
    if (listen != null && !listen.equals(host)) {
      throw new IOException("The store is running, and listens on " + host + "; stop it first");
    }
    return StatusCommand.print(target().embedded(), out());
  }
}
