package io.egret.interop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** An embedded store in a folder of its own, and the programs that a test starts beside it. */
final class Egret implements AutoCloseable {
  private static final Path SCRIPTS = Path.of("../scripts").toAbsolutePath();
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  private final Path folder;
  private final List<Process> started = new ArrayList<>();

  /** How curl reaches the server. */
  private String curl = "curl -sS --fail-with-body";

  private String url;

  Egret(Path folder) throws IOException {
    this.folder = folder;
    // Maven has just packaged what the launcher would build.
    Files.write(Path.of("../cli/target/built"), new byte[0]);
  }

  Egret start(String options, String curlOptions) throws Exception {
    run("egret start --syslog-port " + freePort() + " " + options);
    url = status("http").replaceFirst("/v1/.*", "");
    curl += " " + curlOptions;
    return this;
  }

  String url() {
    return url;
  }

  String status(String name) throws Exception {
    return run("egret status | sed -n 's/^" + name + ": *//p'").strip();
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** Starts a command, which is killed at the end if it still runs. Its output goes to a file. */
  Process launch(String command, Path output) throws IOException {
    ProcessBuilder shell = new ProcessBuilder("bash", "-ec", command).directory(folder.toFile());
    shell
        .environment()
        .merge("PATH", SCRIPTS.toString(), (path, scripts) -> scripts + ":" + path + ":/usr/sbin");
    shell.environment().put("EGRET_DATA", folder.resolve("store").toString());
    shell.environment().remove("EGRET_CLUSTER");
    List.of("JAVA", "SERVICE", "STORE")
        .forEach(
            jvm ->
                shell
                    .environment()
                    .put(
                        "EGRET_" + jvm + "_OPTS",
                        "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m"));
    Process process = shell.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    process.getOutputStream().close();
    started.add(process);
    return process;
  }

  Process launch(String command) throws IOException {
    return launch(
        "exec " + command, Files.createTempFile(folder, command.split(" ", 2)[0], ".out"));
  }

  /** The output of a command that must succeed. */
  String run(String command) throws Exception {
    Path output = Files.createTempFile(folder, "out", null);
    int status = launch(command, output).waitFor();
    assertThat(status).as("%s: %s", command, Files.readString(output)).isZero();
    return Files.readString(output);
  }

  /** Waits until a query gives these rows, as CSV. */
  void awaitRows(String sql, String... rows) throws Exception {
    write("query.json", "{\"sql\":\"" + sql.replace("\"", "\\\"") + "\"}");
    Instant end = Instant.now().plus(TIMEOUT);
    List<String> found;
    do {
      Thread.sleep(200);
      found =
          run(curl
                  + " -H 'Accept: text/csv' --data-binary @query.json "
                  + url
                  + "/v1/sql 2>&1 || true")
              .lines()
              .toList();
    } while (!found.stream().skip(1).toList().equals(List.of(rows)) && Instant.now().isBefore(end));
    assertThat(found.stream().skip(1)).as("%s gave %s", sql, found).containsExactly(rows);
  }

  /** The services' process, which the store starts again if it is killed. */
  ProcessHandle server() throws Exception {
    return ProcessHandle.of(Long.parseLong(status("services").replaceAll("pid (\\d+).*", "$1")))
        .orElseThrow();
  }

  static int freePort() throws IOException {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return probe.getLocalPort();
    }
  }

  @Override
  public void close() throws Exception {
    List.copyOf(started).forEach(Process::destroyForcibly);
    run("egret stop");
  }
}
