package io.egret.benchmarks.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs shell commands in a folder. Closing kills those that still run. */
final class Programs implements AutoCloseable {
  static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

  final Map<String, String> environment = new HashMap<>();

  private final Path folder;
  private final List<Process> started = new ArrayList<>();

  /** A running {@code egret serve}, and the lines that it has printed. */
  record Server(Process process, List<String> status) {
    String line(String name) {
      return status.stream()
          .filter(line -> line.startsWith(name + ":"))
          .findAny()
          .orElseThrow()
          .substring(name.length() + 1)
          .strip();
    }
  }

  Programs(Path folder) throws IOException {
    this.folder = folder;
    // Maven has just packaged what the launcher would build.
    Files.write(CHECKOUT.resolve("cli/target/built"), new byte[0]);
    environment.put(
        "PATH", CHECKOUT.resolve("scripts") + ":" + System.getenv("PATH") + ":/usr/sbin");
    environment.put("EGRET_DATA", folder.resolve("data").toString());
    environment.put("EGRET_CLUSTER", folder.resolve("cluster").toString());
    useJavaOptions("");
  }

  void useJavaOptions(String options) {
    for (String jvm : List.of("JAVA", "SERVICE")) {
      environment.put(
          "EGRET_" + jvm + "_OPTS",
          "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m " + options);
    }
  }

  Process start(String command, Path output) throws IOException {
    ProcessBuilder shell = new ProcessBuilder("bash", "-ec", command).directory(folder.toFile());
    shell.environment().putAll(environment);
    Process process = shell.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    process.getOutputStream().close();
    started.add(process);
    return process;
  }

  /** Starts a command that execs {@code egret serve}, on free ports. */
  Server serve(String command) throws IOException, InterruptedException {
    Path output = Files.createTempFile(folder, "serve", null);
    Process process = start(command + " --port 0 --http-port 0", output);
    while (!Files.readString(output).contains("http:  ")) {
      assertThat(process.isAlive()).as(Files.readString(output)).isTrue();
      Thread.sleep(100);
    }
    return new Server(process, Files.readAllLines(output));
  }

  String output(String command) throws IOException, InterruptedException {
    return run(command, 0);
  }

  String failure(String command) throws IOException, InterruptedException {
    String output = run(command, 1);
    assertThat(output).doesNotContain("\tat ");
    return output;
  }

  @Override
  public void close() {
    for (Process process : started) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  String run(String command, int expected) throws IOException, InterruptedException {
    Path output = Files.createTempFile(folder, "out", null);
    System.out.println(LocalTime.now(ZoneOffset.UTC) + " " + command);
    int status = start(command, output).waitFor();
    assertThat(status).as("%s: %s", command, Files.readString(output)).isEqualTo(expected);
    return Files.readString(output);
  }
}
