package io.egret.cli;

import io.egret.cli.folder.InstallPaths;
import io.egret.cli.terminal.Terminal;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "hbase-shell",
    description =
        "Open the HBase shell on the store, with the egret_ helpers loaded. The first use fetches it with Maven.")
final class HBaseShellCommand extends Subcommand {
  @Parameters(
      paramLabel = "SCRIPT",
      description = "Ruby files to run instead. Commands may also come on standard input.")
  private List<Path> scripts = new ArrayList<>();

  @Override
  boolean run() throws IOException, InterruptedException {
    target().configuration(err());
    Path jars = fetched();
    List<String> command = InstallPaths.java("EGRET_SHELL_OPTS");
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=256m", "-XX:+UseSerialGC"));
    command.add(
        "-Dlog4j.configuration=" + InstallPaths.script("hbase-shell/log4j.properties").toUri());
    // The shell's jars clash with this HBase's, so they share nothing but the settings.
    command.addAll(
        List.of(
            "-cp",
            target().configurationFolder() + File.pathSeparator + jars + File.separator + "*"));
    // As an argument of the shell, the helper would be echoed line by line.
    command.addAll(List.of("org.jruby.Main", "-r", InstallPaths.script("egret.rb").toString()));
    command.add("classpath:/jar-bootstrap.rb");
    if (!Terminal.isPresent() || !scripts.isEmpty()) {
      command.add("--noninteractive");
    }
    ProcessBuilder shell = new ProcessBuilder(command).inheritIO();
    if (scripts.isEmpty()) {
      return shell.start().waitFor() == 0;
    }
    Process process = shell.redirectInput(ProcessBuilder.Redirect.PIPE).start();
    try (OutputStream input = process.getOutputStream()) {
      for (Path script : scripts) {
        Files.copy(script, input);
        input.write('\n');
      }
    }
    return process.waitFor() == 0;
  }

  private Path fetched() throws IOException, InterruptedException {
    target().dataFolder().create();
    Path pom = InstallPaths.script("hbase-shell/pom.xml");
    Path jars =
        target()
            .dataFolder()
            .root()
            .resolve("hbase-shell-" + HexFormat.of().toHexDigits(Files.readString(pom).hashCode()));
    if (Files.isDirectory(jars)) {
      return jars;
    }
    err().println("Fetching the HBase shell with Maven");
    Path draft = Files.createTempDirectory(jars.getParent(), "fetching");
    Path log = target().dataFolder().log().resolveSibling("hbase-shell.log");
    // Maven writes beside the POM, and the package's folder may be read-only.
    Files.copy(pom, draft.resolve("pom.xml"));
    ProcessBuilder maven =
        new ProcessBuilder(
            "mvn", "--batch-mode", "dependency:copy-dependencies", "-DoutputDirectory=.");
    maven.directory(draft.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
    try {
      Process process = maven.start();
      process.getOutputStream().close();
      if (process.waitFor() != 0) {
        throw new IOException("see " + log);
      }
      return Files.move(draft, jars, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      FileUtil.fullyDelete(draft.toFile());
      throw new IOException("Cannot fetch the HBase shell, which needs mvn on the PATH", e);
    }
  }
}
