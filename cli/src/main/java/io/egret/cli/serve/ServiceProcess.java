package io.egret.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.cli.folder.CrashReports;
import io.egret.cli.folder.DataFolder;
import io.egret.cli.folder.InstallPaths;
import io.egret.server.Endpoints;
import io.egret.server.ServerOptions;
import io.egret.server.Services;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A handle on the services' JVM, held by the process that started it. That JVM exits when its
 * standard input closes, so it never outlives its parent.
 */
public record ServiceProcess(Process process, Endpoints endpoints) implements Closeable {
  private static final int STOP_SECONDS = 20;

  /** Returns once the services listen: on these ports, or on others if these are taken. */
  public static ServiceProcess start(Path configuration, DataFolder folder, ServerOptions options)
      throws IOException {
    List<String> command = InstallPaths.java("EGRET_SERVICE_OPTS");
    command.addAll(new CrashReports(folder).jvmOptions());
    command.add("-Duser.timezone=UTC");
    command.addAll(
        List.of(
            "-cp",
            InstallPaths.classPathAfter(
                Stream.concat(InstallPaths.avaticaJars().stream(), Stream.of(configuration))
                    .toArray(Path[]::new))));
    command.addAll(
        List.of(
            Services.class.getName(),
            configuration.toString(),
            folder.root().toString(),
            folder.serviceLog().toString()));
    command.addAll(options.toArguments());
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    BufferedReader output = process.inputReader(UTF_8);
    String answer = nextAnswer(output);
    if (answer == null || !answer.startsWith(Services.READY)) {
      process.destroy();
      throw new IOException(
          answer == null
              ? "The query server did not start; see " + folder.serviceLog()
              : answer.substring(Services.FAILED.length()));
    }
    // A JVM stands still while it cannot write a thread dump or a warning to its full pipe.
    Thread relay = new Thread(() -> output.lines().forEach(System.err::println), "egret-relay");
    relay.setDaemon(true);
    relay.start();
    return new ServiceProcess(process, Endpoints.parse(answer.substring(Services.READY.length())));
  }

  /** Passes on what the JVM itself prints, such as the lines of {@code -Xlog}. */
  private static @Nullable String nextAnswer(BufferedReader output) throws IOException {
    String line = output.readLine();
    while (line != null && !line.startsWith(Services.READY) && !line.startsWith(Services.FAILED)) {
      System.err.println(line);
      line = output.readLine();
    }
    return line;
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process
        .onExit()
        .completeOnTimeout(process, STOP_SECONDS, TimeUnit.SECONDS)
        .join()
        .destroyForcibly();
  }
}
