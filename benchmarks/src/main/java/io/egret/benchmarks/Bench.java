package io.egret.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.egret.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hbase.HBaseConfiguration;

/** A new embedded store and a folder for data. Closing stops the one and deletes both. */
record Bench(Path checkout, Path folder) implements AutoCloseable {
  static Bench start(Path checkout) throws IOException {
    Bench bench =
        new Bench(checkout, Files.createTempDirectory(checkout.resolve("target"), "bench"));
    bench.egret("", "start");
    return bench;
  }

  static void report(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  static double secondsSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e9;
  }

  static long count(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      rows.next();
      return rows.getLong(1);
    }
  }

  /** Starts the command, with these options for its JVM. */
  Process launch(String javaOptions, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(checkout.resolve("scripts/egret").toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    process.environment().put("EGRET_DATA", folder.resolve("store").toString());
    process.environment().put("EGRET_JAVA_OPTS", javaOptions);
    process.environment().remove("EGRET_CLUSTER");
    return process.start();
  }

  /** Runs the command, which must succeed, and returns its output. */
  String egret(String javaOptions, String... arguments) throws IOException {
    Process process = launch(javaOptions, arguments);
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException("Failed: egret " + String.join(" ", arguments));
    }
    return output;
  }

  /** The value of a line of {@code egret status}. */
  String status(String name) throws IOException {
    return egret("", "status")
        .lines()
        .filter(line -> line.startsWith(name + ":"))
        .findFirst()
        .orElseThrow()
        .substring(name.length() + 1)
        .strip();
  }

  Connection jdbc() throws IOException, SQLException {
    return DriverManager.getConnection(status("jdbc"));
  }

  Configuration configuration() {
    Configuration configuration = HBaseConfiguration.create();
    configuration.addResource(
        new org.apache.hadoop.fs.Path(folder.resolve("store/conf/hbase-site.xml").toUri()));
    return configuration;
  }

  Store store() throws IOException {
    return Store.connect(configuration());
  }

  @Override
  public void close() throws IOException {
    egret("", "stop");
    FileUtil.fullyDelete(folder.toFile());
  }
}
