package io.egret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Runs shell commands in a folder, with {@code egret} as the launcher of this checkout. */
record Shell(Path folder) {
  private static final Path SCRIPTS = Path.of("../scripts").toAbsolutePath();

  record Outcome(int status, String out, String err) {}

  Process start(String command, Path out, Path err) throws IOException {
    // Maven has just packaged what the launcher would build.
    Files.write(Path.of("target/built"), new byte[0]);
    ProcessBuilder shell = new ProcessBuilder("bash", "-c", command).directory(folder.toFile());
    shell.environment().merge("PATH", SCRIPTS.toString(), (path, scripts) -> scripts + ":" + path);
    shell.environment().put("EGRET_DATA", folder.resolve("my store").toString());
    // No process here runs long enough to repay the optimising compiler.
    String quickStart = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m";
    shell.environment().put("EGRET_JAVA_OPTS", quickStart);
    shell.environment().put("EGRET_SERVICE_OPTS", quickStart);
    shell
        .environment()
        .put(
            "EGRET_STORE_OPTS",
            quickStart + " -Degret.archive.roots=file://" + folder.resolve("shared"));
    shell.environment().put("LC_ALL", "C");
    shell.environment().remove("EGRET_CLUSTER");
    Process process = shell.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    process.getOutputStream().close();
    return process;
  }

  Outcome run(String command) throws IOException, InterruptedException {
    Path script = Files.writeString(Files.createTempFile(folder, "command", ".sh"), command);
    Path out = Files.createTempFile(folder, "out", null);
    Path err = Files.createTempFile(folder, "err", null);
    Process process = start("exec bash -e " + script.getFileName(), out, err);
    if (!process.waitFor(10, TimeUnit.MINUTES)) {
      process.destroyForcibly();
    }
    return new Outcome(process.waitFor(), Files.readString(out), Files.readString(err));
  }

  /** The standard output of a command that must succeed. */
  String output(String command) throws IOException, InterruptedException {
    Outcome outcome = run(command);
    assertThat(outcome.status()).as("%s: %s", command, outcome.err()).isZero();
    return outcome.out();
  }
}
