package io.egret.cli;

import io.egret.cli.serve.Endpoints;
import io.egret.cli.serve.ServiceProcess;
import io.egret.store.Store;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description =
        "Run the query server, HTTP ingest and the upkeep for a real cluster, until Ctrl-C.")
final class ServeCommand extends Subcommand {
  @Option(
      names = "--listen",
      paramLabel = "ADDRESS",
      description = "Default: 127.0.0.1. Any other needs a user, or Kerberos.")
  private String listen = Endpoints.DEFAULT.host();

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The query server's (default: 8765; 0 takes any).")
  private int sqlPort = Endpoints.DEFAULT.sqlPort();

  @Option(
      names = "--http-port",
      paramLabel = "PORT",
      description = "That of HTTP ingest (default: 8766; 0 takes any).")
  private int httpPort = Endpoints.DEFAULT.httpPort();

  @Override
  boolean run() throws IOException {
    if (target().cluster().isEmpty()) {
      throw wrongUsage(
          "Name a cluster with --cluster; the embedded store runs these services itself");
    }
    Store.requireReachable(target().configuration(err()));
    target().dataFolder().create();
    try (ServiceProcess services =
        ServiceProcess.start(
            target().configurationFolder(),
            target().dataFolder(),
            new Endpoints(listen, sqlPort, httpPort))) {
      requirePort(sqlPort, services.endpoints().sqlPort());
      requirePort(httpPort, services.endpoints().httpPort());
      StatusCommand.print(services.endpoints(), out());
      out().flush();
      services.process().onExit().join();
    }
    throw new IOException("The services have ended; see " + target().dataFolder().serviceLog());
  }

  private static void requirePort(int wanted, int got) throws IOException {
    if (wanted != 0 && wanted != got) {
      throw new IOException("The port " + wanted + " is taken");
    }
  }
}
